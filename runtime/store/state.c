#include "store/state.h"

#include "base/guard.h"
#include "entity/spawn.h"
#include "extras/check/compare.h"
#include "extras/check/validate.h"
#include "extras/copy/clone.h"
#include "extras/copy/copy.h"
#include "extras/save/writer.h"
#include "handles/state.h"
#include "mortise/internal/transform.h"
#include "store/packed_state.h"

/* ---- Copying ---- */

static MrtStatus prepare_stores_copy(const MrtiCopy *copy)
{
    MRTI_EACH_STORE (to, copy->dst) {
        const MrtiStore *from = mrti_same_store(copy->src, copy->dst, to);
        MrtStatus status = mrti_copy_check_capacity(copy, to->type->name, from->count, to->capacity);
        if (status == MRT_OK)
            status = mrti_copy_check_capacity(copy, to->type->name, from->used, to->slot_capacity);
        if (status == MRT_OK && to->type->role == MRT_ROLE_POOL)
            status = mrti_handles_prepare_copy(copy, to->type->name, to->handles, from->handles);
        if (status != MRT_OK)
            return status;
    }
    return MRT_OK;
}

void mrti_copy_store(MrtiStore *dst, const MrtiStore *src, MrtiLimits limits)
{
    mrti_copy_bitset(&dst->present, &src->present, limits);
    if (src->flags & MRTI_DIRECT)
        mrti_copy_members(dst->values, src->values, src->size, &src->present, limits.src);
    if (src->flags & MRTI_PACKED)
        mrti_copy_packed(dst, src, limits);
    dst->count = src->count;
}

static void copy_stores(const MrtiCopy *copy)
{
    MRTI_EACH_ID_STORE (to, copy->dst)
        mrti_copy_store(to, mrti_same_store(copy->src, copy->dst, to), copy->entities);
    MRTI_EACH_SINGLETON (to, copy->dst)
        memcpy(to->values, mrti_same_store(copy->src, copy->dst, to)->values, to->size);
    MRTI_EACH_POOL (to, copy->dst) {
        const MrtiStore *from = mrti_same_store(copy->src, copy->dst, to);
        mrti_copy_store(to, from, (MrtiLimits){to->handles->limit, from->handles->limit});
        mrti_handles_copy(to->handles, from->handles);
    }
}

/* ---- Writing ---- */

static void write_store(MrtiWriter *out, const MrtiStore *store)
{
    uint32_t limit = store->handles->limit;
    mrti_write_set(out, &store->present, limit);
    if (store->transform) // The format puts these here.
        mrti_write_set(out, &store->transform->pinned, limit);
    if (store->flags & MRTI_PACKED)
        mrti_write_slots(out, store);
    if (store->count != 0 && mrti_has_values(store))
        mrti_write_values(out, store);
}

static void write_every_store(MrtiWriter *out, const MrtiWorld *w, const void *item)
{
    (void)item;
    MRTI_EACH_ID_STORE (store, w)
        if (!store->type->transient && !store->arena) // A list has a section of its own.
            write_store(out, store);
    MRTI_EACH_SINGLETON (store, w)
        if (!store->type->transient)
            mrti_write_array(out, store->type, store->values, 1);
    MRTI_EACH_POOL (pool, w) {
        mrti_handles_write(out, pool->handles);
        write_store(out, pool);
    }
}

static void write_stores(MrtiWriter *out, const MrtiWorld *w)
{
    mrti_write_section(out, MRTI_SECTION_VALUES, "", write_every_store, w, NULL);
}

/* ---- Comparing ---- */

static bool stored_values_differ(MrtiComparing *c, const MrtiStore *a, uint32_t index)
{
    return mrti_values_differ(c, a->type, mrti_store_value(a, index),
                              mrti_store_value(mrti_same_store(c->b, c->a, a), index));
}

static bool types_differ(MrtiComparing *c, uint32_t index)
{
    MRTI_EACH_ID_STORE (a, c->a) {
        if (a->type->transient)
            continue;
        bool first_has = mrti_bitset_has(&a->present, index);
        if (mrti_only_one_has(&a->present, &mrti_same_store(c->b, c->a, a)->present, index))
            return mrti_found_difference(
                c, a->type->name, first_has ? "only the first world has it" : "only the second world has it");
        if (first_has && mrti_has_values(a) && stored_values_differ(c, a, index))
            return true;
    }
    return false;
}

static bool stores_differ(MrtiComparing *c)
{
    MRTI_EACH_SINGLETON (a, c->a)
        if (!a->type->transient && stored_values_differ(c, a, 0))
            return true;
    MRTI_EACH_POOL (a, c->a) {
        const MrtiHandles *b = mrti_same_store(c->b, c->a, a)->handles;
        for (uint32_t index = 0; index < a->handles->limit || index < b->limit; index++) {
            uint32_t generation = mrti_living_generation(a->handles, index);
            if (generation != mrti_living_generation(b, index))
                return mrti_found_difference(c, a->type->name, "a key is valid in only one world");
            if (generation != 0 && stored_values_differ(c, a, index))
                return true;
        }
    }
    MRTI_EACH_STORE (a, c->a)
        if ((a->flags & MRTI_PACKED) && !a->type->transient &&
            mrti_slots_differ(a, mrti_same_store(c->b, c->a, a)))
            return mrti_found_difference(c, a->type->name, "its values are packed in another order");
    return false;
}

/* ---- Validating ---- */

static const char *check_ticks(const MrtiWorld *w, const MrtiStore *store)
{
    const MrtiTicks *ticks = &store->ticks;
    MRTI_EACH_MEMBER (index, &store->present, store->handles->limit) {
        MrtTick own = ticks->of_index[index], word = ticks->of_word[index / 64];
        MRTI_REQUIRE((own != 0 || w->replaced_at != 0) && own <= word &&
                         word <= ticks->of_summary[index / 64 / 64] && word <= w->tick,
                     "a change tick is out of order");
    }
    return NULL;
}

static const char *check_store(const MrtiWorld *w, const MrtiStore *store)
{
    uint32_t count;
    MRTI_PASS_ON(mrti_validate_set(store->handles, &store->present, &count));
    MRTI_REQUIRE(store->count == count && count <= store->capacity, "a type's count is wrong");
    for (uint32_t word = 0; word < store->handles->limit / 64; word++)
        MRTI_REQUIRE(((*mrti_occupancy(store, word) & mrti_bit(store->id)) != 0) ==
                         (store->present.words[word] != 0),
                     "a word's mask of types is wrong");
    if (store->flags & MRTI_PACKED)
        MRTI_PASS_ON(mrti_validate_slots(store));
    if (store->flags & MRTI_TRACKED)
        MRTI_PASS_ON(check_ticks(w, store));
    if ((store->flags & MRTI_HOOKED) && mrti_may(w, MRTI_WHOLE_WORLD))
        for (uint32_t index = 0; index < store->handles->limit; index++)
            MRTI_REQUIRE(store->phases[index] == MRTI_HOOK_IDLE, "a hook was left unfinished");
    return NULL;
}

static const char *validate_stores(const MrtiWorld *w)
{
    MRTI_EACH_ID_STORE (store, w)
        MRTI_PASS_ON(check_store(w, store));
    MRTI_EACH_POOL (pool, w) {
        MRTI_PASS_ON(mrti_handles_validate(pool->handles));
        MRTI_PASS_ON(check_store(w, pool));
        MRTI_REQUIRE(pool->count == pool->handles->count, "a pool has a key without a value");
    }
    return NULL;
}

/* ---- Cloning ---- */

static MrtStatus check_room_for_clones(MrtiCloning *c)
{
    MRTI_EACH_ID_STORE (to, c->dst) {
        const MrtiStore *from = mrti_same_store(c->src, c->dst, to);
        size_t count = 0;
        for (uint32_t i = 0; c->count > to->capacity - to->count && i < c->count; i++)
            count += mrti_bitset_has(&from->present, c->originals[i]);
        if (mrti_check_value_room(c->dst, to, count) != MRT_OK)
            return MRT_FULL;
    }
    return MRT_OK;
}

static void clone_values(MrtiCloning *c)
{
    for (uint32_t i = 0; i < c->count; i++)
        MRTI_EACH_STORE_OF (from, c->src, c->originals[i])
            if (mrti_has_values(from))
                mrti_clone_value(c, from->type,
                                 mrti_store_value(mrti_same_store(c->dst, c->src, from), c->clones[i]),
                                 mrti_store_value(from, c->originals[i]));
}

MRTI_DEFINE_STATE_PART(store, prepare_stores_copy, copy_stores, write_stores, types_differ, stores_differ,
                       validate_stores, NULL, check_room_for_clones, clone_values)
