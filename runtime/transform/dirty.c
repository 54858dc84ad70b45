#include "transform/dirty.h"

#include "transform/chunk.h"

/* ---- Cached ranges ----
 *
 * A tree that was spawned together fills a run of indexes. When marking finds that, it caches the range at
 * the top, and later writes mark it by whole words without following a link. A change of shape drops the
 * ranges above it by climbing only while entities are in a cached range, a climb that the marking has paid
 * for. */

// A smaller tree is walked as quickly, and caching it would touch memory for nothing.
enum { MIN_CACHED = 4 };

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

// Whether a word has a mark or this stamp already is hard to predict, so this does not ask. No task marks.
MRTI_INLINE void mark(MrtiTransform *t, uint32_t index, MrtTick now)
{
    MrtiTicks ticks = t->store->ticks;
    uint32_t word = index / 64;
    t->dirty.words[word] |= mrti_bit(index);
    t->dirty.summary[word / 64] |= mrti_bit(word);
    ticks.of_index[index] = ticks.of_word[word] = ticks.of_summary[word / 64] = now;
}

// A breadth-first search over first children and next siblings, so that several nodes are fetched at once. It
// writes each link to the end of the queue and counts only those that exist, because a branch on them would
// mispredict. The top is not in the queue, which leaves room for that.
static MRTI_NOINLINE void mark_descendants(MrtiTransform *t, uint32_t top, MrtTick now)
{
    const MrtiNode *nodes = t->forest->nodes;
    uint32_t *queue = t->path, length = 1, count = 1, lowest = top, highest = top;
    bool saw_all = true;
    queue[0] = nodes[top].first_child;
    for (uint32_t next = 0; next < length; next++) {
        uint32_t index = queue[next];
        MrtiNode node = nodes[index];
        queue[length] = node.next;
        length += node.next != MRTI_NONE;
        if (!mrti_transform_has(t, index) || t->sources[index] != node.parent)
            continue;
        if (is_marked(t, index, now)) {
            saw_all = false;
            continue;
        }
        mark(t, index, now);
        count++;
        lowest = mrti_min(lowest, index);
        highest = mrti_max(highest, index);
        queue[length] = node.first_child;
        length += node.first_child != MRTI_NONE;
    }
    if (saw_all && count >= MIN_CACHED && highest - lowest + 1 == count) {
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
        // A read or a flush will soon need these.
        MRTI_PREFETCH(&t->sources[index]);
        mrti_prefetch_value(t->worlds, index, t->kind->world_size);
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
    mrti_forget_order(t, index);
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
    mrti_forget_order(t, word * 64);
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
    mrti_forget_order(t, word * 64);
    mrti_bitset_discard(&t->dirty, word, bits);
    mrti_bitset_discard(&t->pinned, word, bits);
    mrti_bitset_discard(&t->in_cached_range, word, bits);
    mrti_bitset_discard(&t->has_cached_range, word, bits);
}
