/* A world without its schema: hierarchies, transforms, pools, lists, relations, events, indexes and prefabs.
 * See dynamic.h. */
#ifndef MORTISE_DYNAMIC_FEATURES_H
#define MORTISE_DYNAMIC_FEATURES_H

#include "reflect.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A loop over children, a pool, links or the holders of a key, with the rules of the generated loop. It is a
/// plain value. One whose `begin` failed is empty.
typedef struct MrtIter {
    MrtEntity entity;  ///< The child, the pool's key, the link's other end, or the holder.
    const void *value; ///< That of the key, the link or the holder. NULL if there is none.
    struct {
        bool (*step)(struct MrtIter *it);
        MrtId id;
        uint64_t position[12];
    } cursor; ///< Private.
} MrtIter;

/// for (MrtIter it = mrt_pool_begin(w, id); mrt_iter_next(&it);) ...
MRTI_API bool mrt_iter_next(MrtIter *it);

/* ---- Hierarchies. `h` is a hierarchy's number, from 0 in order of declaration. ---- */

/// Returns the description of a hierarchy, or NULL past the last.
MRTI_API const MrtHierarchy *mrt_world_hierarchy(const MrtWorld *w, int h);

/// Returns the number of the hierarchy with this name, or -1.
MRTI_API int mrt_world_find_hierarchy(const MrtWorld *w, const char *name);

/// Makes `child` the last child of `parent`, or a root if that is MRT_NULL. Local transforms are kept.
MRTI_API MrtStatus mrt_hierarchy_set_parent(MrtWorld *w, int h, MrtEntity child, MrtEntity parent);

/// Likewise, but inserts `child` just before `sibling`. Returns MRT_INVALID if `sibling` is a root.
MRTI_API MrtStatus mrt_hierarchy_insert_before(MrtWorld *w, int h, MrtEntity child, MrtEntity sibling);

/// These return a relative, or MRT_NULL. A dead entity is reported. A root has no siblings: a query with
/// `roots_only` lists the roots.
MRTI_API MrtEntity mrt_hierarchy_parent(const MrtWorld *w, int h, MrtEntity e);
MRTI_API MrtEntity mrt_hierarchy_suspended_parent(const MrtWorld *w, int h, MrtEntity e);
MRTI_API MrtEntity mrt_hierarchy_first_child(const MrtWorld *w, int h, MrtEntity e);
MRTI_API MrtEntity mrt_hierarchy_last_child(const MrtWorld *w, int h, MrtEntity e);
MRTI_API MrtEntity mrt_hierarchy_next_sibling(const MrtWorld *w, int h, MrtEntity e);
MRTI_API MrtEntity mrt_hierarchy_prev_sibling(const MrtWorld *w, int h, MrtEntity e);
MRTI_API MrtEntity mrt_hierarchy_root(const MrtWorld *w, int h, MrtEntity e);

/// Returns the number of direct children, in constant time.
MRTI_API size_t mrt_hierarchy_child_count(const MrtWorld *w, int h, MrtEntity e);

/// These return the number of an entity's ancestors, and whether `ancestor` is one, in O(depth) time.
MRTI_API size_t mrt_hierarchy_depth(const MrtWorld *w, int h, MrtEntity e);
MRTI_API bool mrt_hierarchy_is_ancestor(const MrtWorld *w, int h, MrtEntity ancestor, MrtEntity e);

/// These begin a loop over an entity's children, and over it and its descendants, parents first.
MRTI_API MrtIter mrt_hierarchy_children(const MrtWorld *w, int h, MrtEntity parent);
MRTI_API MrtIter mrt_hierarchy_walk(const MrtWorld *w, int h, MrtEntity top);

/// Like mrt_entity_dump, but for an entity and its descendants.
MRTI_API size_t mrt_hierarchy_dump(const MrtWorld *w, int h, MrtEntity top, char *text, size_t size);

/* ---- Transforms. mrt_entity_get and mrt_entity_set reach the local value. ---- */

/// Returns the number of the transform's hierarchy, or -1.
MRTI_API int mrt_transform_hierarchy(const MrtWorld *w, MrtId id);

/// Returns the description of its world values. That is the transform's own, except for an affine kind.
MRTI_API const MrtType *mrt_transform_world_type(const MrtWorld *w, MrtId id);

/// Returns the world value, which it composes if need be, or NULL on failure.
MRTI_API const void *mrt_transform_world(MrtWorld *w, MrtEntity e, MrtId id);

/// Sets the local value that results in this world value. This and the next two return MRT_INVALID if they
/// need an inverse, and the transform is of a struct that has no `invert`.
MRTI_API MrtStatus mrt_transform_set_world(MrtWorld *w, MrtEntity e, MrtId id, const void *world);

/// Like mrt_hierarchy_set_parent, but keeps the world value.
MRTI_API MrtStatus mrt_transform_reparent(MrtWorld *w, MrtEntity child, MrtId id, MrtEntity parent);

/// Makes the entity ignore its ancestors' transforms, or follow them again. Its world value is kept.
MRTI_API MrtStatus mrt_transform_set_pinned(MrtWorld *w, MrtEntity e, MrtId id, bool pinned);

/// Returns whether the entity has the transform, and is pinned.
MRTI_API bool mrt_transform_pinned(const MrtWorld *w, MrtEntity e, MrtId id);

/* ---- Pools ---- */

/// A key of any pool, laid out as a field of MRT_KIND_KEY is. MRT_NULL is the null key.
typedef MrtEntity MrtKey;

/// Stores a copy of `value`, or the defaults if that is NULL. Returns its key, or MRT_NULL on failure.
MRTI_API MrtKey mrt_pool_insert(MrtWorld *w, MrtId id, const void *value);

/// Returns the key's value, to read or to write, or NULL if the key is null or stale.
MRTI_API const void *mrt_pool_get(const MrtWorld *w, MrtId id, MrtKey key);
MRTI_API void *mrt_pool_edit(MrtWorld *w, MrtId id, MrtKey key);

/// These overwrite the key's value, with the defaults if `value` is NULL, and remove it.
MRTI_API MrtStatus mrt_pool_set(MrtWorld *w, MrtId id, MrtKey key, const void *value);
MRTI_API MrtStatus mrt_pool_erase(MrtWorld *w, MrtId id, MrtKey key);

/// These begin a loop over the values in the index order of their keys. The second passes over the first
/// `skipped`, up to 64 at a time.
MRTI_API MrtIter mrt_pool_begin(const MrtWorld *w, MrtId id);
MRTI_API MrtIter mrt_pool_begin_after(const MrtWorld *w, MrtId id, size_t skipped);

/// As mrt_entity_get_text and mrt_entity_set_text.
MRTI_API size_t mrt_pool_get_text(const MrtWorld *w, MrtId id, MrtKey key, const char *path, char *text,
                                  size_t size);
MRTI_API MrtStatus mrt_pool_set_text(MrtWorld *w, MrtId id, MrtKey key, const char *path, const char *text);

/* ---- Lists. mrt_entity_get and mrt_entity_set reach the whole list, as an MrtListView. ---- */

/// Returns the element at an index, to read or to write. NULL if there is none.
MRTI_API const void *mrt_list_get(const MrtWorld *w, MrtEntity e, MrtId id, size_t i);
MRTI_API void *mrt_list_edit(MrtWorld *w, MrtEntity e, MrtId id, size_t i);

/// These append a copy of an element, and insert one before index `i`. `value` may be NULL for the default,
/// and may lie in a list.
MRTI_API MrtStatus mrt_list_push(MrtWorld *w, MrtEntity e, MrtId id, const void *value);
MRTI_API MrtStatus mrt_list_insert(MrtWorld *w, MrtEntity e, MrtId id, size_t i, const void *value);

/// Removes the element at an index, and keeps the order of the rest.
MRTI_API MrtStatus mrt_list_erase(MrtWorld *w, MrtEntity e, MrtId id, size_t i);

/// Drops the last elements, or appends default ones, until there are `count`.
MRTI_API MrtStatus mrt_list_resize(MrtWorld *w, MrtEntity e, MrtId id, size_t count);

/* ---- Relations ---- */

/// Links two entities. A link that exists keeps its value.
MRTI_API MrtStatus mrt_relation_link(MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to);

/// Links them if need be, and sets the link's value. With NULL, it is mrt_relation_link.
MRTI_API MrtStatus mrt_relation_set(MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to, const void *value);

/// Removes the link. Returns MRT_MISSING if there is none.
MRTI_API MrtStatus mrt_relation_unlink(MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to);

/// Returns whether there is such a link.
MRTI_API bool mrt_relation_has(const MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to);

/// Returns the link's value, to read or to write. NULL if there is no link, or the relation has no fields.
MRTI_API const void *mrt_relation_get(const MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to);
MRTI_API void *mrt_relation_edit(MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to);

/// Returns the other end of the oldest link from an entity, or MRT_NULL.
MRTI_API MrtEntity mrt_relation_target(const MrtWorld *w, MrtId id, MrtEntity from);

/// These return the number of links from an entity, and to one.
MRTI_API size_t mrt_relation_count_from(const MrtWorld *w, MrtId id, MrtEntity from);
MRTI_API size_t mrt_relation_count_to(const MrtWorld *w, MrtId id, MrtEntity to);

/// These begin a loop over those links, oldest first.
MRTI_API MrtIter mrt_relation_from(const MrtWorld *w, MrtId id, MrtEntity from);
MRTI_API MrtIter mrt_relation_to(const MrtWorld *w, MrtId id, MrtEntity to);

/// As mrt_entity_get_text and mrt_entity_set_text, for a link that exists.
MRTI_API size_t mrt_relation_get_text(const MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to,
                                      const char *path, char *text, size_t size);
MRTI_API MrtStatus mrt_relation_set_text(MrtWorld *w, MrtId id, MrtEntity from, MrtEntity to,
                                         const char *path, const char *text);

/* ---- Events ---- */

/// Returns the number of events in a queue.
MRTI_API size_t mrt_world_count_events(const MrtWorld *w, MrtId id);

/// Returns the event at a position, counted from the oldest. NULL past the end, and if it has no fields.
MRTI_API const void *mrt_world_get_event(const MrtWorld *w, MrtId id, size_t position);

/// Sends a copy of `value`, which may be NULL for the defaults.
MRTI_API MrtStatus mrt_world_send_event(MrtWorld *w, MrtId id, const void *value);

/// These remove the oldest `count` events, and all of them.
MRTI_API MrtStatus mrt_world_drop_events(MrtWorld *w, MrtId id, size_t count);
MRTI_API MrtStatus mrt_world_clear_events(MrtWorld *w, MrtId id);

/* ---- Indexes. `field` names a unique or indexed field of the component. `key` points to a value of that
 * field's type, or is the text itself for a `string` or a [text]. ---- */

/// Returns the first holder of a key, or MRT_NULL.
MRTI_API MrtEntity mrt_index_find(const MrtWorld *w, MrtId id, const char *field, const void *key);

/// Returns the number of holders.
MRTI_API size_t mrt_index_count(const MrtWorld *w, MrtId id, const char *field, const void *key);

/// Begins a loop over the holders, in the order in which they got the key.
MRTI_API MrtIter mrt_index_begin(const MrtWorld *w, MrtId id, const char *field, const void *key);

/* ---- Prefabs ---- */

/// Returns a prefab: by its number in the order of their names, or by its name or former name. NULL if there
/// is none.
MRTI_API const MrtPrefab *mrt_world_prefab(const MrtWorld *w, int number);
MRTI_API const MrtPrefab *mrt_world_find_prefab(const MrtWorld *w, const char *name);

/// Returns a new entity of the prefab with this name, with its default values, or MRT_NULL on failure.
MRTI_API MrtEntity mrt_entity_spawn_prefab(MrtWorld *w, const char *name);

/// Creates `count` entities of a prefab, or none on failure. `values` has `count` structs like the prefab's
/// `defaults`. It and `out` may be NULL.
MRTI_API MrtStatus mrt_prefab_spawn_many(MrtWorld *w, const char *name, const void *values, size_t count,
                                         MrtEntity *out);

#ifdef __cplusplus
}
#endif

#endif
