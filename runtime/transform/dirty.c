#include "propagate.h"

/* ---- Extents ----
 *
 * A tree that was spawned together fills a run of indexes. When marking finds that, it notes
 * the run at the top, which is then `measured`, and later writes mark it by whole words without following a
 * link. Every entity in a noted run is `covered`. So a change of shape forgets the runs above it by climbing
 * only while entities are covered, a climb that the marking has paid for. */

static void forget_extents(MrtiTransform *t, uint32_t index)
{
    for (; index != MRTI_NONE && mrti_bitset_has(&t->covered, index); index = t->sources[index]) {
        mrti_bitset_remove(&t->covered, index);
        mrti_bitset_discard(&t->measured, index / 64, mrti_bit(index));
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

static MRTI_APART void mark_descendants(MrtiTransform *t, uint32_t top, MrtTick now)
{
    const MrtiNode *nodes = t->forest->nodes;
    uint32_t count = 1, lowest = top, highest = top;
    bool saw_all = true;
    for (uint32_t index = nodes[top].first_child; index != MRTI_NONE;) {
        bool hangs = mrti_transform_has(t, index) && t->sources[index] == nodes[index].parent;
        if (hangs && !is_marked(t, index, now)) {
            mark(t, index, now);
            count++;
            lowest = mrti_min(lowest, index);
            highest = index > highest ? index : highest;
            if (nodes[index].first_child != MRTI_NONE) {
                index = nodes[index].first_child;
                continue;
            }
        } else if (hangs) {
            saw_all = false;
        }
        index = mrti_after_subtree(t->forest, index, top);
    }
    if (saw_all && highest - lowest + 1 == count) {
        add_run(&t->covered, lowest, highest + 1);
        mrti_bitset_add(&t->measured, top);
        t->extents[top] = (MrtiExtent){lowest, highest + 1};
    }
}

void mrti_propagate_write(MrtiTransform *t, uint32_t index, MrtTick now)
{
    if (is_marked(t, index, now))
        return;
    t->any_dirty = true;
    if (!mrti_bitset_has(&t->forest->parents, index)) {
        // A read or a flush will soon need these, one at a time.
        MRTI_PREFETCH(&t->sources[index]);
        MRTI_PREFETCH(t->worlds + index * t->kind->world_size);
        mark(t, index, now);
    } else if (mrti_bitset_has(&t->measured, index)) {
        MrtiExtent run = t->extents[index];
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
    forget_extents(t, t->sources[index]);
    forget_extents(t, source);
    t->sources[index] = source;
    t->order_lengths[index / 64] = 0;
    if (source != MRTI_NONE && source > index)
        mrti_bitset_add(&t->ahead_of_source, index);
    else
        mrti_bitset_discard(&t->ahead_of_source, index / 64, mrti_bit(index));
}

bool mrti_propagate_hang(MrtiTransform *t, uint32_t index)
{
    uint32_t parent = mrti_bitset_has(&t->pinned, index) ? MRTI_NONE : mrti_node(t->forest, index).parent;
    uint32_t source = mrti_source_under(t, parent);
    if (source == t->sources[index])
        return false;
    set_source(t, index, source);
    return true;
}

void mrti_propagate_link(MrtiTransform *t, uint32_t index, MrtTick now)
{
    if (mrti_transform_has(t, index) && mrti_propagate_hang(t, index))
        mrti_propagate_write(t, index, now);
}

void mrti_propagate_add(MrtiTransform *t, uint32_t word, uint64_t bits)
{
    t->any_dirty = true;
    t->order_lengths[word] = 0;
    mrti_bitset_add_word(&t->dirty, word, bits);
    while (bits != 0)
        t->sources[word * 64 + mrti_pop_bit(&bits)] = MRTI_NONE;
}

void mrti_propagate_release(MrtiTransform *t, uint32_t index)
{
    set_source(t, index, MRTI_NONE);
}

void mrti_propagate_remove(MrtiTransform *t, uint32_t word, uint64_t bits)
{
    t->order_lengths[word] = 0;
    mrti_bitset_discard(&t->dirty, word, bits);
    mrti_bitset_discard(&t->pinned, word, bits);
    mrti_bitset_discard(&t->covered, word, bits);
    mrti_bitset_discard(&t->measured, word, bits);
    mrti_bitset_discard(&t->ahead_of_source, word, bits);
}
