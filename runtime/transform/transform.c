/* The calls that every kind of transform has. A new local value is drafted beside the old one, so that a call
 * that fails has changed nothing. */
#include "transform/transform.h"

#include "base/bytes.h"
#include "base/report.h"
#include "entity/destroy.h"
#include "hierarchy/links.h"
#include "store/hooks.h"
#include "transform/kinds.h"

enum { FLAGS = MRTI_DIRECT | MRTI_TRACKED | MRTI_EXTENDED };

MrtStatus mrti_transform_refuse(const MrtiWorld *w, const MrtiTransform *t, MrtEntity e, MrtStatus status)
{
    const char *name = t->store->type->name;
    if (status == MRT_INVALID)
        return mrti_report(&w->desc, status, e,
                           "cannot write %s: a local value holds no shear, NaN, infinity or zero rotation",
                           name);
    if (status == MRT_SINGULAR)
        return mrti_report(&w->desc, status, e, "cannot write %s: a zero scale above it has no inverse",
                           name);
    return mrti_refuse(w, status, e, "write", name);
}

static MrtStatus check_readable(const MrtiWorld *w, const MrtiTransform *t, MrtEntity e)
{
    if (mrti_holds(&w->entities, t->store, e))
        return MRT_OK;
    return mrti_refuse(w, mrti_why_absent(&w->entities, e), e, "read", t->store->type->name);
}

static void relink_children(MrtiWorld *w, MrtiTransform *t, uint32_t index)
{
    const MrtiNode *nodes = t->forest->nodes;
    for (uint32_t child = mrti_node(t->forest, index).first_child; child != MRTI_NONE;
         child = nodes[child].next)
        mrti_transform_relink(t, child, w->tick);
}

// Gives the entity the default value. It leaves the `added` hooks to the caller.
MRTI_INLINE void insert_default(MrtiWorld *w, MrtiTransform *t, MrtEntity e)
{
    mrti_store_insert(w, t->store, mrti_one_index(e.index), e.generation, FLAGS);
    mrti_copy_value(mrti_local_at(t, e.index), t->store->defaults, t->store->size);
    mrti_transform_relink(t, e.index, w->tick);
    relink_children(w, t, e.index);
}

MrtStatus mrti_transform_add(MrtiWorld *w, MrtId id, MrtEntity e)
{
    MrtiTransform *t = mrti_transform(w, id);
    MrtStatus status = mrti_may_add(w, t->store, e, MRTI_DIRECT);
    if (status != MRT_OK || mrti_transform_has(t, e.index))
        return status;
    insert_default(w, t, e);
    return MRT_OK;
}

MrtStatus mrti_transform_remove(MrtiWorld *w, MrtId id, MrtEntity e)
{
    MrtiTransform *t = mrti_transform(w, id);
    if (!mrti_has(w, id, e) || !mrti_may(w, MRTI_RESTRUCTURE) || mrti_dying(w, e.index) ||
        mrti_being_removed(t->store, e.index))
        return mrti_store_remove(w, t->store, e); // It returns the right status, and removes nothing.
    if (mrti_hooks_run_removed(w, t->store, e.index)) {
        mrti_transform_clear_source(t, e.index);
        mrti_store_erase(t->store, mrti_one_index(e.index), FLAGS | (t->store->flags & MRTI_HOOKED));
        relink_children(w, t, e.index);
    }
    if (t->store->flags & MRTI_HOOKED)
        mrti_finish_destroys(w);
    return MRT_OK;
}

// Marking takes an entity with this tick for one whose subtree has it too, if it is dirty or has a cached
// range.
void mrti_transform_stamp(MrtiTransform *t, uint32_t index, MrtTick now)
{
    if (t->store->ticks.of_index[index] == now)
        return;
    if (mrti_bitset_has(&t->dirty, index))
        mrti_transform_resolve(t, index);
    mrti_bitset_discard(&t->has_cached_range, index / 64, mrti_bit(index));
    mrti_stamp(&t->store->ticks, index, now);
}

const void *mrti_transform_local(const MrtiWorld *w, MrtId id, MrtEntity e)
{
    const MrtiTransform *t = mrti_transform(w, id);
    return check_readable(w, t, e) == MRT_OK ? mrti_local_at(t, e.index) : t->store->defaults;
}

const void *mrti_transform_world(MrtiWorld *w, MrtId id, MrtEntity e, MrtStatus *status)
{
    MrtiTransform *t = mrti_transform(w, id);
    MrtStatus found = check_readable(w, t, e);
    if (status)
        *status = found;
    return found == MRT_OK ? mrti_source_value(t, e.index) : t->kind->world_identity;
}

MrtStatus mrti_transform_peek(const MrtiWorld *w, MrtId id, MrtEntity e, void *world)
{
    const MrtiTransform *t = mrti_transform(w, id);
    MrtStatus status = check_readable(w, t, e);
    if (status != MRT_OK)
        return status;
    if (mrti_bitset_has(&t->dirty, e.index))
        return mrti_refuse(w, MRT_STALE, e, "peek at", t->store->type->name);
    memcpy(world, t->worlds + e.index * t->kind->world_size, t->kind->world_size);
    return MRT_OK;
}

static MrtStatus accept_draft(const MrtiWorld *w, MrtiTransform *t, MrtEntity e)
{
    return !t->kind->accept || t->kind->accept(t->draft) ? MRT_OK
                                                         : mrti_transform_refuse(w, t, e, MRT_INVALID);
}

MrtStatus mrti_transform_commit(MrtiWorld *w, MrtiTransform *t, MrtEntity e)
{
    MrtStatus status = accept_draft(w, t, e);
    if (status == MRT_OK) {
        memcpy(mrti_local_at(t, e.index), t->draft, t->store->size);
        mrti_transform_mark(t, e.index, w->tick);
    }
    return status;
}

// mrti_transform_check_write has passed.
MRTI_INLINE MrtStatus write_local(MrtiWorld *w, MrtiTransform *t, MrtEntity e, const void *local)
{
    if (t->kind->is_normal && t->kind->is_normal(local) && local != mrti_local_at(t, e.index)) {
        mrti_copy_value(mrti_local_at(t, e.index), local, t->store->size);
        mrti_transform_mark(t, e.index, w->tick);
        return MRT_OK;
    }
    memcpy(t->draft, local, t->store->size);
    return mrti_transform_commit(w, t, e);
}

MrtStatus mrti_transform_set_local(MrtiWorld *w, MrtId id, MrtEntity e, const void *local)
{
    MrtiTransform *t = mrti_transform(w, id);
    MrtStatus status = mrti_transform_check_write(w, t, e);
    return status == MRT_OK ? write_local(w, t, e, local) : status;
}

MrtStatus mrti_transform_set(MrtiWorld *w, MrtId id, MrtEntity e, const void *value)
{
    // The value is tried first, so that one that is refused does not leave the transform added.
    MrtiTransform *t = mrti_transform(w, id);
    if (value && mrti_may(w, MRTI_RESTRUCTURE) && t->kind->accept &&
        !t->kind->accept(memcpy(t->draft, value, t->store->size)))
        return mrti_refuse(w, MRT_INVALID, e, "set", t->store->type->name);
    MrtStatus status = mrti_may_add(w, t->store, e, MRTI_DIRECT);
    bool is_new = status == MRT_OK && !mrti_transform_has(t, e.index);
    if (is_new)
        insert_default(w, t, e);
    if (status == MRT_OK && value)
        status = mrti_transform_set_local(w, id, e, value);
    if (is_new && (t->store->flags & MRTI_HOOKED)) {
        t->store->phases[e.index] = MRTI_HOOK_ADDED_PENDING;
        mrti_hooks_run_added(w, t->store, e.index);
        mrti_finish_destroys(w);
    }
    return status;
}

MrtStatus mrti_transform_set_locals(MrtiWorld *w, MrtId id, const MrtEntity *entities, const void *locals,
                                    size_t count)
{
    MrtiTransform *t = mrti_transform(w, id);
    const unsigned char *values = locals;
    MrtStatus status = MRT_OK;
    for (size_t i = 0; status == MRT_OK && i < count; i++) {
        const void *local = values + i * t->store->size;
        status = mrti_transform_check_write(w, t, entities[i]);
        if (status == MRT_OK && t->kind->is_normal && !t->kind->is_normal(local)) {
            memcpy(t->draft, local, t->store->size);
            status = accept_draft(w, t, entities[i]);
        }
    }
    for (size_t i = 0; status == MRT_OK && i < count; i++)
        status = write_local(w, t, entities[i], values + i * t->store->size);
    return status;
}

// Writes the local value that results in `world` once the entity has this source. If that is another than it
// has now, `world` is its present world value.
static MrtStatus set_local_from_world(MrtiWorld *w, MrtiTransform *t, MrtEntity e, uint32_t source,
                                      const void *world)
{
    const void *old_parent = source != t->sources[e.index] ? mrti_source_value(t, t->sources[e.index]) : NULL;
    const void *parent = mrti_source_value(t, source);
    memcpy(t->draft, mrti_local_at(t, e.index), t->store->size);
    MrtStatus status = t->is_builtin && old_parent && parent
                           ? mrti_change_parent(t->kind, t->draft, old_parent, parent, world)
                           : t->kind->world_to_local(t->kind, t->draft, parent, world);
    return status == MRT_OK ? mrti_transform_commit(w, t, e) : mrti_transform_refuse(w, t, e, status);
}

static MrtStatus keep_world(MrtiWorld *w, MrtiTransform *t, MrtEntity e, uint32_t new_source)
{
    return new_source == t->sources[e.index]
               ? MRT_OK
               : set_local_from_world(w, t, e, new_source, mrti_source_value(t, e.index));
}

MrtStatus mrti_transform_set_world(MrtiWorld *w, MrtId id, MrtEntity e, const void *world)
{
    MrtiTransform *t = mrti_transform(w, id);
    MrtStatus status = mrti_transform_check_write(w, t, e);
    return status == MRT_OK ? set_local_from_world(w, t, e, t->sources[e.index], world) : status;
}

MrtStatus mrti_transform_reparent(MrtiWorld *w, MrtId id, MrtEntity child, MrtEntity parent)
{
    MrtiTransform *t = mrti_transform(w, id);
    MrtiLink link = {0};
    MrtStatus status = mrti_transform_check_write(w, t, child);
    if (status == MRT_OK)
        status = mrti_link_plan(w, t->forest, child, parent, &link);
    if (status == MRT_OK && link.changes && !mrti_bitset_has(&t->pinned, child.index))
        status = keep_world(w, t, child, link.closes_cycle ? MRTI_NONE : mrti_source_under(t, link.parent));
    if (status == MRT_OK)
        mrti_link_apply(w, &link);
    return status;
}

MrtStatus mrti_transform_set_pinned(MrtiWorld *w, MrtId id, MrtEntity e, bool pinned)
{
    MrtiTransform *t = mrti_transform(w, id);
    MrtStatus status = mrti_transform_check_write(w, t, e);
    if (status == MRT_OK)
        status = keep_world(w, t, e,
                            pinned ? MRTI_NONE : mrti_source_under(t, mrti_node(t->forest, e.index).parent));
    if (status != MRT_OK)
        return status;
    if (pinned)
        mrti_bitset_add(&t->pinned, e.index);
    else
        mrti_bitset_remove(&t->pinned, e.index);
    mrti_transform_relink(t, e.index, w->tick);
    return MRT_OK;
}

bool mrti_transform_pinned(const MrtiWorld *w, MrtId id, MrtEntity e)
{
    return mrti_has(w, id, e) && mrti_bitset_has(&mrti_transform(w, id)->pinned, e.index);
}
