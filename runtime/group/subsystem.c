/* Linking the tags of each group, and keeping a second one from an entity. */
#include "base/subsystem.h"

#include "base/report.h"
#include "group/group.h"
#include "store/hooks.h"

// An `added` hook that was still pending may put a third tag in the place of the one that goes.
static MrtStatus remove_others(MrtiWorld *w, MrtiStore *tag, MrtEntity e)
{
    MrtStatus status = MRT_OK;
    for (MrtiStore *other; status == MRT_OK && (other = mrti_other_in_group(tag, e.index));) {
        if (mrti_being_removed(other, e.index))
            return mrti_report(&w->desc, MRT_BUSY, e,
                               "cannot add %s: %s, of the same group, is being removed", tag->type->name,
                               other->type->name);
        if (mrti_hooks_run_removed(w, other, e.index))
            mrti_store_erase_any(other, mrti_one_index(e.index));
        status = mrti_check_add(w, tag, e); // A hook may have destroyed the entity.
    }
    return status;
}

static MrtStatus check_group_mask(const MrtiWorld *w, const MrtiStore *tag, const uint64_t *mask)
{
    for (const MrtiStore *other = tag; (other = mrti_later_in_group(other));)
        if (mrti_mask_has(mask, w->schema->id_count, (MrtId)other->id))
            return mrti_report(&w->desc, MRT_INVALID, MRT_NULL,
                               "cannot spawn with both %s and %s: they are in the group %s", tag->type->name,
                               other->type->name, tag->type->group);
    return MRT_OK;
}

// The rings are in the stores, so there is nothing to place.
static void lay_out_groups(MrtiLayout *layout, MrtiWorld *w)
{
    (void)layout, (void)w;
}

static void join_group(MrtiWorld *w, MrtiStore *tag)
{
    tag->next_in_group = tag;
    for (MrtiStore *last = tag; last != mrti_store(w, 0);) {
        const char *group = (--last)->type->group;
        if (group && mrti_group_ended_by(last) && strcmp(group, tag->type->group) == 0) {
            tag->next_in_group = last->next_in_group;
            last->next_in_group = tag;
            return;
        }
    }
}

static void init_groups(MrtiWorld *w)
{
    static const MrtiGroupCalls calls = {remove_others, check_group_mask};
    w->groups = &calls;
    MRTI_EACH_ID_STORE (store, w) {
        if (store->type->group) {
            join_group(w, store);
            w->fast_spawn_mask[store->id / 64] &= ~mrti_bit(store->id);
        }
    }
}

MRTI_DEFINE_SUBSYSTEM(group, lay_out_groups, init_groups, NULL, NULL, NULL)
