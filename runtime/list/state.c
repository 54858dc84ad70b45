/* Lists as a value. Their stores have dealt with who has one, and have copied each MrtiList as it is. */
#include <stdio.h>

#include "base/report.h"
#include "extras/check/compare.h"
#include "extras/check/validate.h"
#include "extras/copy/clone.h"
#include "extras/copy/copy.h"
#include "extras/save/writer.h"
#include "list/arena.h"

/* ---- Copying ---- */

static MrtStatus prepare_lists_copy(const MrtiCopy *copy)
{
    MRTI_EACH_LIST (to, copy->dst) {
        uint32_t live = mrti_same_store(copy->src, copy->dst, to)->arena->live;
        MrtStatus status = mrti_copy_check_capacity(copy, to->type->name, live, to->arena->capacity);
        if (status == MRT_OK)
            status = mrti_copy_commit(copy, &to->arena->committed, live);
        if (status != MRT_OK)
            return status;
    }
    return MRT_OK;
}

static void copy_lists(const MrtiCopy *copy)
{
    MRTI_EACH_LIST (to, copy->dst) {
        mrti_arena_forget_blocks(to->arena, copy->entities.dst);
        mrti_arena_adopt(copy->dst, to, false);
        mrti_arena_trim(copy->dst, to->arena, mrti_arena_length(to->arena, to->arena->live));
    }
}

/* ---- Writing ---- */

static void write_list_section(MrtiWriter *out, const MrtiWorld *w, const void *item)
{
    const MrtiStore *store = item;
    if (store->count == 0)
        return;
    mrti_write_set(out, &store->present, w->entities.limit);
    MRTI_EACH_MEMBER (index, &store->present, w->entities.limit) {
        const MrtiList *list = mrti_list_at(store, index);
        mrti_write_u32(out, (uint32_t)list->count);
        mrti_write_array(out, store->type->element, list->values, list->count);
    }
}

static void write_lists(MrtiWriter *out, const MrtiWorld *w)
{
    MRTI_EACH_LIST (store, w)
        if (!store->type->transient)
            mrti_write_section(out, MRTI_SECTION_LIST, store->type->name, write_list_section, w, store);
}

/* ---- Comparing ---- */

static bool list_differs(MrtiComparing *c, const MrtiStore *a, const MrtiStore *b, uint32_t index)
{
    size_t count = mrti_list_at(a, index)->count, other_count = mrti_list_at(b, index)->count;
    if (count != other_count) {
        char detail[80];
        (void)snprintf(detail, sizeof detail, "%zu element%s against %zu", count, mrti_plural(count),
                       other_count);
        return mrti_found_difference(c, a->type->name, detail);
    }
    for (size_t i = 0; i < count; i++)
        if (mrti_elements_differ(c, a->type, i, mrti_element_at(a, index, i), mrti_element_at(b, index, i)))
            return true;
    return false;
}

static bool lists_differ(MrtiComparing *c, uint32_t index)
{
    MRTI_EACH_LIST (a, c->a)
        if (!a->type->transient && mrti_bitset_has(&a->present, index) &&
            list_differs(c, a, mrti_same_store(c->b, c->a, a), index))
            return true;
    return false;
}

/* ---- Validating ---- */

static const char *check_arena(const MrtiWorld *w, const MrtiStore *store)
{
    const MrtiArena *arena = store->arena;
    uint32_t owner_count;
    MRTI_PASS_ON(mrti_validate_set(&w->entities, &arena->owners, &owner_count));
    uint64_t live = 0, taken = 0;
    for (uint32_t index = 0; index < w->entities.limit; index++) {
        bool has = mrti_bitset_has(&store->present, index);
        MrtiList list = mrti_list_or_empty(has ? mrti_list_at(store, index) : NULL);
        uint32_t room = arena->rooms[index];
        MRTI_REQUIRE(mrti_bitset_has(&arena->owners, index) == (room != 0) && (has || room == 0),
                     "a list's block has the wrong owner");
        uint64_t offset = (uintptr_t)list.values - (uintptr_t)arena->elements;
        MRTI_REQUIRE(list.count <= room && (room == 0 || (offset % arena->size == 0 &&
                                                          offset / arena->size + room <= arena->top)),
                     "a list lies outside its block");
        live += list.count;
        taken += room;
    }
    MRTI_REQUIRE(live == arena->live && live <= arena->capacity && taken <= arena->top &&
                     owner_count == arena->owner_count,
                 "the totals of a list type are wrong");
    return NULL;
}

static const char *validate_lists(const MrtiWorld *w)
{
    MRTI_EACH_LIST (store, w)
        MRTI_PASS_ON(check_arena(w, store));
    return NULL;
}

/* ---- Cloning ---- */

static MrtStatus reserve_for_clones(MrtiCloning *c)
{
    MRTI_EACH_LIST (to, c->dst) {
        const MrtiStore *from = mrti_same_store(c->src, c->dst, to);
        size_t count = 0;
        for (uint32_t i = 0; i < c->count; i++)
            if (mrti_bitset_has(&from->present, c->originals[i]))
                count += mrti_list_at(from, c->originals[i])->count;
        MrtStatus status = mrti_arena_reserve(c->dst, to->arena, count);
        if (status == MRT_FULL)
            return mrti_report(&c->dst->desc, status, MRT_NULL,
                               "cannot add %zu element%s to %s: its lists together have room for %lu more",
                               count, mrti_plural(count), to->type->name,
                               (unsigned long)(to->arena->capacity - to->arena->live));
        if (status != MRT_OK)
            return mrti_refuse(c->dst, status, MRT_NULL, "add elements to", to->type->name);
    }
    return MRT_OK;
}

static void clone_list(const MrtiCloning *c, MrtiStore *to, uint32_t clone, MrtiList original)
{
    *mrti_list_at(to, clone) = (MrtiList){NULL, 0};
    mrti_arena_assign(c->dst, to, clone, (uint32_t)original.count,
                      (MrtListView){original.values, original.count});
    for (size_t i = 0; i < original.count; i++)
        mrti_clone_value(c, to->type->element, mrti_element_at(to, clone, i), mrti_element_at(to, clone, i));
}

static void clone_lists(MrtiCloning *c)
{
    MRTI_EACH_LIST (to, c->dst) {
        const MrtiStore *from = mrti_same_store(c->src, c->dst, to);
        for (uint32_t i = 0; i < c->count; i++)
            if (mrti_bitset_has(&from->present, c->originals[i]))
                clone_list(c, to, c->clones[i], *mrti_list_at(from, c->originals[i]));
    }
}

MRTI_DEFINE_STATE_PART(list, prepare_lists_copy, copy_lists, write_lists, lists_differ, NULL, validate_lists,
                       NULL, reserve_for_clones, clone_lists)
