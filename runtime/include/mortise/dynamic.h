/* A world without its schema: the whole world, its entities and their values, and any field as text.
 *
 * These calls serve every schema, so an editor, a script binding or a server is compiled once. Each has the
 * contract of the generated call of the same name, unless it says otherwise. dynamic_query.h has queries, and
 * dynamic_features.h has hierarchies, transforms, pools, lists, relations, events, indexes and prefabs.
 *
 * An id that is out of range, or whose role does not suit the call, is reported as MRT_INVALID. A call on two
 * worlds of different schemas reports MRT_MISMATCH. */
#ifndef MORTISE_DYNAMIC_H
#define MORTISE_DYNAMIC_H

#include "json.h"
#include "reflect.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The world ---- */

/// Returns a new, empty world of the same schema as `model`, or NULL on failure. `desc` may be NULL. Its
/// capacity and string_bytes default to the model's. Nothing else is inherited: no callback, allocator or
/// hook. The code that created `model` must stay loaded while the new world is used, but need not be
/// for mrt_world_destroy, if the new world never had a hook.
MRTI_API MrtWorld *mrt_world_create_like(const MrtWorld *model, const MrtWorldDesc *desc);

/// Returns the buffer size that such a world needs, or zero if `desc` is invalid.
MRTI_API size_t mrt_world_size_like(const MrtWorld *model, const MrtWorldDesc *desc);

/// Calls the `removed` hooks of the remaining values, and frees the world. NULL is ignored.
MRTI_API void mrt_world_destroy(MrtWorld *w);

/// Destroys every entity, empties pools and queues, and resets the singletons.
MRTI_API MrtStatus mrt_world_clear(MrtWorld *w);

/// Destroys the entities that mrt_entity_destroy_later marked.
MRTI_API MrtStatus mrt_world_sweep(MrtWorld *w);

/// Sorts every packed component by entity index.
MRTI_API MrtStatus mrt_world_tidy(MrtWorld *w);

/// Renumbers the entities so that like ones sit together, and gives memory back. `desc` may be NULL.
MRTI_API MrtStatus mrt_world_compact(MrtWorld *w, const MrtCompactDesc *desc);

/// Returns a tick. Whatever is written after this call counts as changed since that tick.
MRTI_API MrtTick mrt_world_tick(MrtWorld *w);

/// Returns the most entities that can be alive at once.
MRTI_API size_t mrt_world_capacity(const MrtWorld *w);

/// Returns NULL if the world's invariants hold, or else a description of the problem.
MRTI_API const char *mrt_world_validate(const MrtWorld *w);

/* ---- Why a call failed ---- */

/// The latest failure since a capture began.
typedef struct MrtCapture {
    MrtStatus status;  ///< MRT_OK if there has been none.
    MrtEntity entity;  ///< As in MrtError.
    char message[512]; ///< One line of UTF-8, or "".
    struct {
        const MrtWorld *world;
        void (*on_error)(const MrtError *error, void *context);
        void (*on_loop)(const MrtLoop *loop, void *context);
        void *context;
    } outer; ///< Private.
} MrtCapture;

/// Records the world's failures in `capture`, instead of passing them to its on_error, until mrt_capture_end.
/// `capture` must not move meanwhile. Failures inside a parallel loop still go to on_error, and there this
/// call returns MRT_BUSY.
MRTI_API MrtStatus mrt_capture_begin(MrtWorld *w, MrtCapture *capture);

/// Gives failures back to on_error, and returns `capture->status`. Captures nest, and end in reverse order:
/// one that is not the latest is reported as MRT_INVALID, and goes on.
MRTI_API MrtStatus mrt_capture_end(MrtWorld *w, MrtCapture *capture);

/* ---- Copying, comparing, saving and loading ---- */

/// Returns whether two worlds have the same schema, so that one can be copied to the other.
MRTI_API bool mrt_world_same_schema(const MrtWorld *a, const MrtWorld *b);

/// Makes `dst` an exact copy of `src`. It keeps the callbacks of `dst`, and calls no hook.
MRTI_API MrtStatus mrt_world_copy(MrtWorld *dst, const MrtWorld *src);

/// Returns a hash of everything that a save contains.
MRTI_API uint64_t mrt_world_hash(const MrtWorld *w);

/// Returns whether the worlds differ, as those of two schemas always do. `difference` may be NULL.
MRTI_API bool mrt_world_differs(const MrtWorld *a, const MrtWorld *b, MrtDifference *difference);

/// These write a save to a file, return its size, and write it to memory.
MRTI_API MrtStatus mrt_world_save(const MrtWorld *w, const char *path);
MRTI_API size_t mrt_world_save_size(const MrtWorld *w);
MRTI_API MrtStatus mrt_world_save_memory(const MrtWorld *w, void *data, size_t size);

/// These replace the world with a saved one: from a file, from memory, or with options.
MRTI_API MrtStatus mrt_world_load(MrtWorld *w, const char *path);
MRTI_API MrtStatus mrt_world_load_memory(MrtWorld *w, const void *data, size_t size);
MRTI_API MrtStatus mrt_world_load_with(MrtWorld *w, const MrtLoadDesc *desc);

/// Like mrt_world_load_with, but first passes the loaded world to `migrate`.
MRTI_API MrtStatus mrt_world_migrate(MrtWorld *w, const MrtLoadDesc *desc,
                                     MrtStatus (*migrate)(MrtWorld *loaded, MrtMigration *migration));

/// These write a JSON scene, and add one to the world. A program that calls them links mortise-json.
MRTI_API MrtStatus mrt_world_save_json(const MrtWorld *w, const char *path);
MRTI_API MrtStatus mrt_world_save_json_with(const MrtWorld *w, const MrtJsonSaveDesc *desc);
MRTI_API MrtStatus mrt_world_load_json(MrtWorld *w, const char *path);
MRTI_API MrtStatus mrt_world_load_json_with(MrtWorld *w, const MrtJsonLoadDesc *desc);

/* ---- Sync and patches ---- */

/// Makes `dst` equal `src`, but touches only what differs. Unsaved fields and transient types stay.
MRTI_API MrtStatus mrt_world_sync(MrtWorld *dst, const MrtWorld *src);

/// Writes the difference between two worlds, and sets `size`. If that is more than `room`, it returns
/// MRT_FULL and reports no error.
MRTI_API MrtStatus mrt_world_make_patch(const MrtWorld *from, const MrtWorld *to, void *data, size_t room,
                                        size_t *size);

/// Turns a world that equals the patch's `from` into its `to`, in the way of a sync.
MRTI_API MrtStatus mrt_world_apply_patch(MrtWorld *w, const void *data, size_t size);

/// Returns whether a load, a sync or a patch is the cause of the hook that asks.
MRTI_API bool mrt_world_restoring(const MrtWorld *w);

/* ---- Types and singletons ---- */

/// Returns the description of a type. Ids count from 0, and one past the last returns NULL. Components, tags,
/// transforms and lists come first, and then singletons, pools, relations and events.
MRTI_API const MrtType *mrt_world_type(const MrtWorld *w, MrtId id);

/// Returns the id of the type with this name, or MRT_NO_ID.
MRTI_API MrtId mrt_world_find_type(const MrtWorld *w, const char *name);

/// Returns a singleton's value, to read or to write.
MRTI_API const void *mrt_world_singleton(const MrtWorld *w, MrtId id);
MRTI_API void *mrt_world_edit_singleton(MrtWorld *w, MrtId id);

/// Returns the pool value for a key, or NULL if the key is null or stale. `key` points to an element of
/// `field`, whose kind is MRT_KIND_KEY.
MRTI_API const void *mrt_world_pool_value(const MrtWorld *w, const MrtField *field, const void *key);

/* ---- Entities ---- */

/// Returns a new entity with no types, or MRT_NULL on failure.
MRTI_API MrtEntity mrt_entity_create(MrtWorld *w);

/// Creates `count` entities that have these types with default values, or none on failure. `out` may be NULL.
MRTI_API MrtStatus mrt_entity_spawn(MrtWorld *w, const MrtId *ids, size_t id_count, size_t count,
                                    MrtEntity *out);

/// Destroys the entity and its descendants in hierarchies that cascade: now, or in the next mrt_world_sweep.
MRTI_API MrtStatus mrt_entity_destroy(MrtWorld *w, MrtEntity e);
MRTI_API MrtStatus mrt_entity_destroy_later(MrtWorld *w, MrtEntity e);

/// Returns whether the handle is neither null nor stale.
MRTI_API bool mrt_entity_alive(const MrtWorld *w, MrtEntity e);

/// Returns the number of live entities.
MRTI_API size_t mrt_entity_count(const MrtWorld *w);

/// Returns the live entity that has this index, or MRT_NULL.
MRTI_API MrtEntity mrt_entity_at(const MrtWorld *w, uint32_t index);

/// Copies an entity of `src`, with all that would be destroyed with it, into `dst`, which may be `src`. The
/// second takes several roots.
MRTI_API MrtEntity mrt_entity_clone(MrtWorld *dst, const MrtWorld *src, MrtEntity e);
MRTI_API MrtStatus mrt_entity_clone_with(MrtWorld *dst, const MrtWorld *src, const MrtCloneDesc *desc);

/// Writes the entity's types, values and links as text. Like snprintf, it returns the length of the full
/// text.
MRTI_API size_t mrt_entity_dump(const MrtWorld *w, MrtEntity e, char *text, size_t size);

/* ---- An entity's components, tags, transforms and lists ---- */

/// Returns whether the entity has the type. For the second, a tag that it only inherits does not count.
MRTI_API bool mrt_entity_has(const MrtWorld *w, MrtEntity e, MrtId id);
MRTI_API bool mrt_entity_has_own(const MrtWorld *w, MrtEntity e, MrtId id);

/// Writes the first `room` ids for which mrt_entity_has_own holds, and returns how many there are in all.
MRTI_API size_t mrt_entity_types(const MrtWorld *w, MrtEntity e, MrtId *ids, size_t room);

/// Returns a component's value, a transform's local value or a list's MrtListView. Returns NULL if it is
/// missing, and for a tag.
MRTI_API const void *mrt_entity_get(const MrtWorld *w, MrtEntity e, MrtId id);

/// Like mrt_entity_get, but writable. A transform, a list or a component with an index is refused.
MRTI_API void *mrt_entity_edit(MrtWorld *w, MrtEntity e, MrtId id);

/// Adds the type with its default value, unless the entity already has it.
MRTI_API MrtStatus mrt_entity_add(MrtWorld *w, MrtEntity e, MrtId id);

/// Adds the type, or overwrites its value, with a copy of `value`. With NULL, it is mrt_entity_add.
MRTI_API MrtStatus mrt_entity_set(MrtWorld *w, MrtEntity e, MrtId id, const void *value);

/// Removes the type from the entity. Returns MRT_MISSING if the entity has none.
MRTI_API MrtStatus mrt_entity_remove(MrtWorld *w, MrtEntity e, MrtId id);

/// Returns whether the entity has the type, and its value was written since a tick. A type whose changes are
/// not tracked is reported as MRT_INVALID.
MRTI_API bool mrt_entity_changed(const MrtWorld *w, MrtEntity e, MrtId id, MrtTick since);

/* ---- Strings ---- */

/// Returns the number that identifies `text`: zero for NULL and "", and on failure. The first interns it.
MRTI_API MrtString mrt_string_intern(MrtWorld *w, const char *text);
MRTI_API MrtString mrt_string_find(const MrtWorld *w, const char *text);

/// Returns the text of a string, or "" if the number is not from this world.
MRTI_API const char *mrt_string_text(const MrtWorld *w, MrtString string);

/* ---- Fields as text ----
 *
 * A path names a live part of a value: "mass", "position.y", "items[3].count", or "[3].x" in a list. NULL or
 * "" is the whole value. No locale affects the text, and setting what was got changes nothing.
 *
 *     Numbers and bools    12   -0.5   1e-3   0xff   inf   nan   true
 *     Enums and flags      angry   ground|air   7
 *     Entities and keys    entity 3:1   Mesh 0:1   3:1   null
 *     Strings and text     As it is, with no quotes. Inside braces it is quoted as in C
 *     Structs and arrays   {.position = {0, 2.5, 0}, .name = "guard"}
 *
 * What braces leave out keeps its value, but a list or a counted array gets as many elements as they hold.
 * What a new count or tag makes live starts at its default. */

/// Writes a part of an entity's value. Like snprintf, it returns the length of the full text, and `text` may
/// be NULL if `size` is zero. On failure it reports why, writes "" and returns zero.
MRTI_API size_t mrt_entity_get_text(const MrtWorld *w, MrtEntity e, MrtId id, const char *path, char *text,
                                    size_t size);

/// Changes a part of a value that the entity has, by way of mrt_entity_set. So hooks are called, and the
/// unsaved fields of a type with hooks start from their defaults. Returns MRT_INVALID for a bad path or text.
MRTI_API MrtStatus mrt_entity_set_text(MrtWorld *w, MrtEntity e, MrtId id, const char *path,
                                       const char *text);

/// The same for a singleton.
MRTI_API size_t mrt_singleton_get_text(const MrtWorld *w, MrtId id, const char *path, char *text,
                                       size_t size);
MRTI_API MrtStatus mrt_singleton_set_text(MrtWorld *w, MrtId id, const char *path, const char *text);

/// The same for any value of one of the world's types, such as an event or a prefab's member. Setting one
/// only interns its strings and writes to `value`, and a list cannot be set this way.
MRTI_API size_t mrt_value_get_text(const MrtWorld *w, const MrtType *type, const void *value,
                                   const char *path, char *text, size_t size);
MRTI_API MrtStatus mrt_value_set_text(MrtWorld *w, const MrtType *type, void *value, const char *path,
                                      const char *text);

#ifdef __cplusplus
}
#endif

#endif
