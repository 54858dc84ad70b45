/* Copying a world over another. Bitsets say which stretches of each array are in use, and only those move. */
#include "copy.h"

#include "../layout.h"
#include "../propagate.h"
#include "../report.h"
#include "mortise/internal/extras.h"

// The indexes in use in each world. Past its own limit an array may have no memory.
typedef struct Limits {
    uint32_t dst, src;
} Limits;

// Copies the source's elements, and zeroes what the destination had beyond them.
static void copy_prefix(void *dst, const void *src, size_t dst_count, size_t src_count, size_t size)
{
    if (src_count != 0)
        memcpy(dst, src, src_count * size);
    if (dst_count > src_count)
        memset((char *)dst + src_count * size, 0, (dst_count - src_count) * size);
}

static uint32_t words_in_group(uint32_t limit, uint32_t group)
{
    return limit / 64 > group * 64 ? mrti_min(64, limit / 64 - group * 64) : 0;
}

static void copy_bitset(MrtiBitset *dst, const MrtiBitset *src, Limits limits)
{
    for (uint32_t group = 0; group * 4096 < limits.dst || group * 4096 < limits.src; group++) {
        uint64_t summary = group * 4096 < limits.src ? src->summary[group] : 0;
        if ((summary | dst->summary[group]) == 0)
            continue;
        size_t first = (size_t)group * 64;
        copy_prefix(dst->words + first, src->words + first, words_in_group(limits.dst, group),
                    words_in_group(limits.src, group), sizeof *dst->words);
        dst->summary[group] = summary;
    }
}

// Copies the elements of an array by index that belong to a set's members. Starting a new piece costs more
// than copying a short gap.
static void copy_members(void *dst, const void *src, size_t size, const MrtiBitset *set, uint32_t limit)
{
    enum { SHORT_GAP = 2048 };
    size_t start = 0, end = 0;
    for (uint32_t word = mrti_bitset_next_word(set, 0, limit); word != MRTI_NONE;) {
        for (uint64_t bits = set->words[word]; bits != 0;) {
            size_t first = (size_t)word * 64 + mrti_lowest_bit(bits);
            if ((first - end) * size > SHORT_GAP || end == 0) {
                memcpy((char *)dst + start * size, (const char *)src + start * size, (end - start) * size);
                start = first;
            }
            uint64_t rest = size * 64 <= SHORT_GAP ? 0 : bits & (bits + mrti_bit((uint32_t)first));
            end = (size_t)word * 64 + mrti_highest_bit(bits ^ rest) + 1;
            bits = rest;
        }
        word++;
        if (word == limit / 64 || set->words[word] == 0)
            word = mrti_bitset_next_word(set, word, limit);
    }
    memcpy((char *)dst + start * size, (const char *)src + start * size, (end - start) * size);
}

static void copy_handles(MrtiHandles *dst, const MrtiHandles *src)
{
    Limits limits = {dst->limit, src->limit};
    size_t mask_size = src->mask_words * sizeof(uint64_t);
    mrti_handles_unindex(dst);
    for (uint32_t first = 0; first < limits.dst || first < limits.src; first += MRTI_BLOCK)
        copy_prefix(dst->generations + first, src->generations + first,
                    mrti_handles_block_reach(dst, first / MRTI_BLOCK),
                    mrti_handles_block_reach(src, first / MRTI_BLOCK), sizeof *dst->generations);
    copy_bitset(&dst->alive, &src->alive, limits);
    copy_prefix(dst->occupancy, src->occupancy, limits.dst / 64, limits.src / 64, mask_size);
    copy_prefix(dst->block_kinds, src->block_kinds, 0, limits.src / MRTI_BLOCK, 1);
    if (src->kind_capacity > 1) {
        memcpy(dst->kind_masks, src->kind_masks, src->kind_count * mask_size);
        memcpy(dst->kind_lookup, src->kind_lookup, MRTI_KIND_LOOKUP * sizeof *dst->kind_lookup);
    }
    dst->limit = src->limit;
    dst->count = src->count;
    dst->retired = src->retired;
    dst->kind_count = src->kind_count;
    mrti_handles_reindex(dst);
}

static void copy_store(MrtiStore *dst, const MrtiStore *src, Limits limits)
{
    copy_bitset(&dst->present, &src->present, limits);
    if (src->flags & MRTI_DIRECT)
        copy_members(dst->values, src->values, src->size, &src->present, limits.src);
    if (src->flags & MRTI_PACKED) {
        copy_prefix(dst->values, src->values, 0, src->used, src->size);
        copy_prefix(dst->owners, src->owners, 0, src->used, sizeof *dst->owners);
        copy_members(dst->slots, src->slots, sizeof *dst->slots, &src->present, limits.src);
    }
    dst->count = src->count;
    dst->used = src->used;
    dst->hole = src->hole;
}

static void copy_tree_order(MrtiWorld *dst, const MrtiWorld *src, MrtId id)
{
    const MrtiStore *from = mrti_store(src, id);
    mrti_store(dst, id)->tree_order = NULL;
    if (from->tree_order && mrti_in_tree_order(from, from->tree_order))
        mrti_note_tree_order(mrti_store(dst, id), dst->forests + (from->tree_order - src->forests));
}

static void copy_forest(MrtiForest *dst, const MrtiForest *src, Limits limits)
{
    copy_bitset(&dst->members, &src->members, limits);
    copy_bitset(&dst->parents, &src->parents, limits);
    copy_members(dst->nodes, src->nodes, sizeof *dst->nodes, &src->members, limits.src);
    if (src->wanted) {
        copy_bitset(&dst->ring, &src->ring, limits);
        copy_members(dst->wanted, src->wanted, sizeof *dst->wanted, &src->ring, limits.src);
    }
}

// The caches come along, so that what did not move still costs nothing after a rollback.
static void copy_transform(MrtiTransform *dst, const MrtiTransform *src, Limits limits)
{
    const MrtiBitset *present = &src->store->present;
    copy_members(dst->worlds, src->worlds, src->kind->world_size, present, limits.src);
    copy_members(dst->sources, src->sources, sizeof *dst->sources, present, limits.src);
    copy_members(dst->extents, src->extents, sizeof *dst->extents, &src->measured, limits.src);
    copy_bitset(&dst->dirty, &src->dirty, limits);
    copy_bitset(&dst->pinned, &src->pinned, limits);
    copy_bitset(&dst->ahead_of_source, &src->ahead_of_source, limits);
    copy_bitset(&dst->measured, &src->measured, limits);
    copy_bitset(&dst->covered, &src->covered, limits);
    copy_prefix(dst->order_lengths, src->order_lengths, 0, limits.src / 64, 1);
    MRTI_EACH_BIT (word, present->summary, limits.src / 64)
        memcpy(dst->orders + (size_t)word * 64, src->orders + (size_t)word * 64, 64);
    dst->any_dirty = src->any_dirty;
}

static void copy_strings(MrtiStrings *dst, const MrtiStrings *src)
{
    copy_prefix(dst->text, src->text, 0, src->used, 1);
    copy_prefix(dst->starts, src->starts, 0, src->count, sizeof *dst->starts);
    copy_prefix(dst->lookup, src->lookup, 0, src->lookup_size, sizeof *dst->lookup);
    dst->count = src->count;
    dst->used = src->used;
    dst->lookup_size = src->lookup_size;
    dst->seed = src->seed;
}

void mrti_copy_state(MrtiWorld *dst, const MrtiWorld *src)
{
    const MrtiSchema *schema = dst->schema;
    Limits limits = {dst->entities.limit, src->entities.limit};
    copy_handles(&dst->entities, &src->entities);
    for (MrtId position = 0; position < mrti_store_count(schema); position++) {
        MrtiStore *to = mrti_store(dst, position);
        const MrtiStore *from = mrti_store(src, position);
        if (position < schema->id_count) {
            copy_store(to, from, limits);
            copy_tree_order(dst, src, position);
        } else if (position < mrti_first_pool(schema)) {
            memcpy(to->values, from->values, from->size);
        } else {
            copy_store(to, from, (Limits){to->handles->limit, from->handles->limit});
            copy_handles(to->handles, from->handles);
        }
    }
    for (int h = 0; h < schema->hierarchy_count; h++)
        copy_forest(&dst->forests[h], &src->forests[h], limits);
    for (int i = 0; i < schema->transform_count; i++)
        copy_transform(&dst->transforms[i], &src->transforms[i], limits);
    copy_bitset(&dst->doomed, &src->doomed, limits);
    dst->any_doomed = src->any_doomed;
    copy_strings(&dst->strings, &src->strings);
    // The stamps of births and changes stay as they are: these two make all of them older than what follows.
    dst->history_start = ++dst->births;
    dst->replaced_at = dst->tick++;
}

static MrtStatus fit(const MrtiWorld *dst, const char *verb, const char *what, uint32_t needed,
                     uint32_t capacity)
{
    if (needed <= capacity)
        return MRT_OK;
    return mrti_report(&dst->desc, MRT_FULL, MRT_NULL,
                       "cannot %s a world: %s needs a capacity of %lu, and has %lu", verb, what,
                       (unsigned long)needed, (unsigned long)capacity);
}

static MrtStatus commit(MrtiWorld *dst, const char *verb, uint32_t *committed, uint32_t wanted)
{
    return mrti_layout_commit(dst, committed, wanted)
               ? MRT_OK
               : mrti_refuse(dst, MRT_NO_MEMORY, MRT_NULL, verb, "a world");
}

static MrtStatus fit_handles(MrtiWorld *dst, const char *verb, const char *what, MrtiHandles *to,
                             const MrtiHandles *from)
{
    uint32_t last = from->limit / MRTI_BLOCK - 1;
    uint32_t reach = from->limit != 0 ? last * MRTI_BLOCK + mrti_handles_block_reach(from, last) : 0;
    MrtStatus status = fit(dst, verb, what, reach, to->capacity);
    return status == MRT_OK ? commit(dst, verb, &to->committed, from->limit) : status;
}

MrtStatus mrti_copy_prepare(MrtiWorld *dst, const MrtiWorld *src, const char *verb)
{
    MrtStatus status = fit_handles(dst, verb, "the world", &dst->entities, &src->entities);
    for (MrtId position = 0; status == MRT_OK && position < mrti_store_count(dst->schema); position++) {
        const MrtiStore *to = mrti_store(dst, position), *from = mrti_store(src, position);
        status = fit(dst, verb, to->type->name, from->flags & MRTI_PACKED ? from->used : from->count,
                     to->capacity);
        if (status == MRT_OK && position >= mrti_first_pool(dst->schema))
            status = fit_handles(dst, verb, to->type->name, to->handles, from->handles);
    }
    if (status == MRT_OK)
        status = fit(dst, verb, "the string table", src->strings.used, dst->strings.capacity);
    return status == MRT_OK ? commit(dst, verb, &dst->strings.committed, src->strings.used) : status;
}

MrtStatus mrti_world_copy(MrtiWorld *dst, const MrtiWorld *src)
{
    if (dst->callbacks != 0 || src->callbacks != 0)
        return mrti_refuse(dst, MRT_BUSY, MRT_NULL, "copy", "a world");
    MrtStatus status = mrti_copy_prepare(dst, src, "copy");
    if (status == MRT_OK && dst != src)
        mrti_copy_state(dst, src);
    return status;
}
