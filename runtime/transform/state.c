/* Transforms as a value. Their local values are in a store, which also writes their pins. */
#include "extras/check/compare.h"
#include "extras/check/validate.h"
#include "extras/copy/clone.h"
#include "extras/copy/copy.h"
#include "transform/chunk.h"
#include "transform/dirty.h"

// The caches come along, so that what did not move still costs nothing after a rollback.
static void copy_transform(MrtiTransform *dst, const MrtiTransform *src, MrtiLimits limits)
{
    const MrtiBitset *present = &src->store->present;
    mrti_copy_members(dst->worlds, src->worlds, src->kind->world_size, present, limits.src);
    mrti_copy_members(dst->sources, src->sources, sizeof *dst->sources, present, limits.src);
    mrti_copy_members(dst->cached_ranges, src->cached_ranges, sizeof *dst->cached_ranges,
                      &src->has_cached_range, limits.src);
    mrti_copy_bitset(&dst->dirty, &src->dirty, limits);
    mrti_copy_bitset(&dst->pinned, &src->pinned, limits);
    mrti_copy_bitset(&dst->has_cached_range, &src->has_cached_range, limits);
    mrti_copy_bitset(&dst->in_cached_range, &src->in_cached_range, limits);
    mrti_copy_prefix(dst->order_lengths, src->order_lengths, limits.dst / MRTI_CHUNK, limits.src / MRTI_CHUNK,
                     1);
    for (uint32_t chunk = 0; chunk < limits.src / MRTI_CHUNK; chunk++)
        if (src->order_lengths[chunk] != 0)
            dst->orders[chunk] = src->orders[chunk];
    dst->any_dirty = src->any_dirty;
}

static void copy_transforms(const MrtiCopy *copy)
{
    for (int i = 0; i < copy->src->schema->transform_count; i++)
        copy_transform(&copy->dst->transforms[i], &copy->src->transforms[i], copy->entities);
}

static bool pins_differ(MrtiComparing *c, uint32_t index)
{
    MRTI_EACH_TRANSFORM (t, c->a)
        if (mrti_only_one_has(&t->pinned, &c->b->transforms[t - c->a->transforms].pinned, index))
            return mrti_found_difference(c, t->store->type->name, "it is pinned in only one world");
    return false;
}

static const char *check_source(const MrtiWorld *w, const MrtiTransform *t, uint32_t index)
{
    uint32_t parent = mrti_bitset_has(&t->pinned, index) ? MRTI_NONE : mrti_node(t->forest, index).parent;
    uint32_t source = t->sources[index];
    MRTI_REQUIRE(source == mrti_source_under(t, parent), "a transform hangs from the wrong entity");
    MRTI_REQUIRE(!mrti_bitset_has(&t->has_cached_range, index) || mrti_bitset_has(&t->in_cached_range, index),
                 "a cached range leaves out its own top");
    if (source == MRTI_NONE)
        return NULL;
    const MrtTick *ticks = t->store->ticks.of_index;
    if (mrti_bitset_has(&t->dirty, source))
        MRTI_REQUIRE(mrti_bitset_has(&t->dirty, index) &&
                         (ticks[source] != w->tick || ticks[index] == w->tick),
                     "a write did not reach a child");
    MRTI_REQUIRE(!mrti_bitset_has(&t->has_cached_range, source) ||
                     (index >= t->cached_ranges[source].first && index < t->cached_ranges[source].end),
                 "a child lies outside its parent's cached range");
    return NULL;
}

static const char *check_order(const MrtiTransform *t, uint32_t chunk)
{
    const MrtiOrder *order = &t->orders[chunk];
    const uint64_t *present = mrti_chunk_words(t->store->present.words, chunk);
    uint64_t seen[MRTI_CHUNK_WORDS] = {0};
    for (uint32_t i = 0, base = chunk * MRTI_CHUNK; i < t->order_lengths[chunk]; i++) {
        uint32_t offset = order->offsets[i], source = t->sources[base + offset], up = source - base;
        bool outside = source != MRTI_NONE && up >= MRTI_CHUNK;
        MRTI_REQUIRE((up >= MRTI_CHUNK || mrti_has_bit(seen, up)) &&
                         mrti_has_bit(order->source_outside, offset) == outside &&
                         mrti_has_bit(order->source_later, offset) == (outside && source > base),
                     "a flush would compose in the wrong order");
        seen[offset / 64] |= mrti_bit(offset);
    }
    MRTI_REQUIRE(t->order_lengths[chunk] == 0 || memcmp(seen, present, sizeof seen) == 0,
                 "a flush would compose the wrong entities");
    return NULL;
}

static const char *check_transform(const MrtiWorld *w, const MrtiTransform *t)
{
    const MrtiBitset *subsets[] = {&t->pinned, &t->in_cached_range, &t->has_cached_range, &t->dirty};
    uint32_t count = 0;
    for (size_t i = 0; i < sizeof subsets / sizeof subsets[0]; i++) {
        MRTI_PASS_ON(mrti_validate_set(&w->entities, subsets[i], &count));
        MRTI_EACH_MEMBER (index, subsets[i], w->entities.limit)
            MRTI_REQUIRE(mrti_transform_has(t, index), "a removed transform left a mark behind");
    }
    MRTI_REQUIRE(count == 0 || t->any_dirty, "a flush would miss a dirty transform");
    MRTI_EACH_MEMBER (index, &t->store->present, w->entities.limit)
        MRTI_PASS_ON(check_source(w, t, index));
    for (uint32_t chunk = 0; chunk < w->entities.limit / MRTI_CHUNK; chunk++)
        MRTI_PASS_ON(check_order(t, chunk));
    return NULL;
}

static const char *validate_transforms(const MrtiWorld *w)
{
    MRTI_EACH_TRANSFORM (t, w)
        MRTI_PASS_ON(check_transform(w, t));
    return NULL;
}

static void clone_transforms(MrtiCloning *c)
{
    MRTI_EACH_TRANSFORM (t, c->dst) {
        for (uint32_t i = 0; i < c->count; i++)
            if (mrti_bitset_has(&c->src->transforms[t - c->dst->transforms].pinned, c->originals[i]))
                mrti_bitset_add(&t->pinned, c->clones[i]);
        for (uint32_t i = 0; i < c->count; i++)
            mrti_transform_relink(t, c->clones[i], c->dst->tick);
    }
}

MRTI_DEFINE_STATE_PART(transform, NULL, copy_transforms, NULL, pins_differ, NULL, validate_transforms, NULL,
                       NULL, clone_transforms)
