#include "transform/dirty.h"

/* ---- Cached ranges ----
 *
 * A tree that was spawned together fills a run of indexes. When marking finds that, it caches the range at
 * the top, and later writes mark it by whole words without following a link. A change of shape drops the
 * ranges above it by climbing only while entities are in a cached range, a climb that the marking has paid
 * for. */

static void drop_cached_ranges(MrtiTransform *t, uint32_t index)
{
    for (; index != MRTI_NONE && mrti_bitset_has(&t->in_cached_range, index); index = t->sources[index]) {
        mrti_bitset_remove(&t->in_cached_range, index);
        mrti_bitset_discard(&t->has_cached_range, index / 64, mrti_bit(index));
    }
}

static void add_run(MrtiBitset *set, uint32_t first, uint32_t end)
{
    for (; first < end; first = (first | 63) + 1) {
        uint64_t past_end = end <= (first | 63) ? mrti_bits_from(end) : 0;
        mrti_bitset_add_word(set, first / 64, mrti_bits_from(first) & ~past_end);
    }
}

/* ---- Marking ---- */

static bool is_marked(const MrtiTransform *t, uint32_t index, MrtTick now)
{
    return mrti_bitset_has(&t->dirty, index) && t->store->ticks.of_index[index] == now;
}

static void mark(MrtiTransform *t, uint32_t index, MrtTick now)
{
    mrti_bitset_add(&t->dirty, index);
    mrti_stamp(&t->store->ticks, index, now);
}

static MRTI_NOINLINE void mark_descendants(MrtiTransform *t, uint32_t top, MrtTick now)
{
    const MrtiNode *nodes = t->forest->nodes;
    uint32_t count = 1, lowest = top, highest = top;
    bool saw_all = true;
    for (uint32_t index = nodes[top].first_child; index != MRTI_NONE;) {
        bool depends = mrti_transform_has(t, index) && t->sources[index] == nodes[index].parent;
        if (depends && !is_marked(t, index, now)) {
            mark(t, index, now);
            count++;
            lowest = mrti_min(lowest, index);
            highest = mrti_max(highest, index);
            if (nodes[index].first_child != MRTI_NONE) {
                index = nodes[index].first_child;
                continue;
            }
        } else if (depends) {
            saw_all = false;
        }
        index = mrti_after_subtree(t->forest, index, top);
    }
    if (saw_all && highest - lowest + 1 == count) {
        add_run(&t->in_cached_range, lowest, highest + 1);
        mrti_bitset_add(&t->has_cached_range, top);
        t->cached_ranges[top] = (MrtiRange){lowest, highest + 1};
    }
}

void mrti_transform_mark(MrtiTransform *t, uint32_t index, MrtTick now)
{
    if (is_marked(t, index, now))
        return;
    t->any_dirty = true;
    if (!mrti_bitset_has(&t->forest->parents, index)) {
        // A read or a flush will soon need these, one at a time.
        MRTI_PREFETCH(&t->sources[index]);
        MRTI_PREFETCH(t->worlds + index * t->kind->world_size);
        mark(t, index, now);
    } else if (mrti_bitset_has(&t->has_cached_range, index)) {
        MrtiRange run = t->cached_ranges[index];
        add_run(&t->dirty, run.first, run.end);
        if (t->store->ticks.of_index[index] != now) // Otherwise the whole run has this stamp already.
            mrti_stamp_run(&t->store->ticks, run.first, run.end, now);
    } else {
        mark(t, index, now);
        mark_descendants(t, index, now);
    }
}

static void set_source(MrtiTransform *t, uint32_t index, uint32_t source)
{
    drop_cached_ranges(t, t->sources[index]);
    drop_cached_ranges(t, source);
    t->sources[index] = source;
    t->order_lengths[index / 64] = 0;
    if (source != MRTI_NONE && source > index)
        mrti_bitset_add(&t->ahead_of_source, index);
    else
        mrti_bitset_discard(&t->ahead_of_source, index / 64, mrti_bit(index));
}

bool mrti_transform_update_source(MrtiTransform *t, uint32_t index)
{
    uint32_t parent = mrti_bitset_has(&t->pinned, index) ? MRTI_NONE : mrti_node(t->forest, index).parent;
    uint32_t source = mrti_source_under(t, parent);
    if (source == t->sources[index])
        return false;
    set_source(t, index, source);
    return true;
}

void mrti_transform_relink(MrtiTransform *t, uint32_t index, MrtTick now)
{
    if (mrti_transform_has(t, index) && mrti_transform_update_source(t, index))
        mrti_transform_mark(t, index, now);
}

void mrti_transform_inserted(MrtiStore *store, uint32_t word, uint64_t bits)
{
    MrtiTransform *t = store->transform;
    t->any_dirty = true;
    t->order_lengths[word] = 0;
    mrti_bitset_add_word(&t->dirty, word, bits);
    while (bits != 0)
        t->sources[word * 64 + mrti_pop_bit(&bits)] = MRTI_NONE;
}

void mrti_transform_clear_source(MrtiTransform *t, uint32_t index)
{
    set_source(t, index, MRTI_NONE);
}

void mrti_transform_erasing(MrtiStore *store, uint32_t word, uint64_t bits)
{
    MrtiTransform *t = store->transform;
    t->order_lengths[word] = 0;
    mrti_bitset_discard(&t->dirty, word, bits);
    mrti_bitset_discard(&t->pinned, word, bits);
    mrti_bitset_discard(&t->in_cached_range, word, bits);
    mrti_bitset_discard(&t->has_cached_range, word, bits);
    mrti_bitset_discard(&t->ahead_of_source, word, bits);
}
