#include "extras/copy/copy.h"

#include <string.h>

#include "base/guard.h"
#include "base/layout.h"
#include "base/report.h"
#include "mortise/internal/identity.h"
#include "world/trim.h"

void mrti_copy_prefix(void *dst, const void *src, size_t dst_count, size_t src_count, size_t size)
{
    if (src_count != 0)
        memcpy(dst, src, src_count * size);
    if (dst_count > src_count)
        memset((char *)dst + src_count * size, 0, (dst_count - src_count) * size);
}

static uint32_t words_under(uint32_t limit, uint32_t summary_word)
{
    return limit / 64 > summary_word * 64 ? mrti_min(64, limit / 64 - summary_word * 64) : 0;
}

void mrti_copy_bitset(MrtiBitset *dst, const MrtiBitset *src, MrtiLimits limits)
{
    for (uint32_t summary_word = 0; summary_word * 4096 < limits.dst || summary_word * 4096 < limits.src;
         summary_word++) {
        uint64_t summary = summary_word * 4096 < limits.src ? src->summary[summary_word] : 0;
        if ((summary | dst->summary[summary_word]) == 0)
            continue;
        size_t first = (size_t)summary_word * 64;
        mrti_copy_prefix(dst->words + first, src->words + first, words_under(limits.dst, summary_word),
                         words_under(limits.src, summary_word), sizeof *dst->words);
        dst->summary[summary_word] = summary;
    }
}

void mrti_copy_members(void *dst, const void *src, size_t size, const MrtiBitset *set, uint32_t limit)
{
    enum { SHORT_GAP = 2048 }; // Starting a new piece costs more than copying this many bytes.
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

MrtStatus mrti_copy_check_capacity(const MrtiCopy *copy, const char *what, uint32_t needed, uint32_t capacity)
{
    if (needed <= capacity)
        return MRT_OK;
    return mrti_report(&copy->dst->desc, MRT_FULL, MRT_NULL,
                       "cannot %s a world: %s needs a capacity of %lu, and has %lu", copy->verb, what,
                       (unsigned long)needed, (unsigned long)capacity);
}

MrtStatus mrti_copy_commit(const MrtiCopy *copy, uint32_t *committed, uint32_t wanted)
{
    if (mrti_layout_commit(copy->dst, committed, wanted))
        return MRT_OK;
    return mrti_refuse(copy->dst, MRT_NO_MEMORY, MRT_NULL, copy->verb, "a world");
}

MrtStatus mrti_prepare_copy(MrtiWorld *dst, const MrtiWorld *src, const char *verb, MrtiStateParts parts)
{
    MrtStatus status = MRT_OK;
    MRTI_EACH_PART (part, parts, prepare_copy)
        status = status == MRT_OK ? (*part)()->prepare_copy(&(MrtiCopy){.dst = dst, .src = src, .verb = verb})
                                  : status;
    return status;
}

void mrti_copy_state(MrtiWorld *dst, const MrtiWorld *src, MrtiStateParts parts)
{
    MrtiCopy copy = {.dst = dst, .src = src, .entities = {dst->entities.limit, src->entities.limit}};
    MRTI_EACH_PART (part, parts, copy)
        (*part)()->copy(&copy);
    mrti_world_trim(dst, true);
    // The stamps of births and changes stay as they are: these two make all of them older than what follows.
    dst->history_start = ++dst->births;
    dst->replaced_at = dst->tick++;
}

MrtStatus mrti_world_copy(MrtiWorld *dst, const MrtiWorld *src, MrtiStateParts parts)
{
    if (!mrti_check_match(dst, src))
        return MRT_MISMATCH;
    if (!mrti_may(dst, MRTI_WHOLE_WORLD) || !mrti_may(src, MRTI_WHOLE_WORLD))
        return mrti_refuse(dst, MRT_BUSY, MRT_NULL, "copy", "a world");
    MrtStatus status = mrti_prepare_copy(dst, src, "copy", parts);
    if (status == MRT_OK && dst != src)
        mrti_copy_state(dst, src, parts);
    return status;
}
