/* Handles: choosing the index for a new one, and retiring an old one.
 *
 * A handle is an index and a generation. The generation rises when the index is issued and when it is
 * released, so it is odd exactly while the handle is alive.
 *
 * The table grows by blocks of indexes, which are cut into regions: of one word at first, and of a whole
 * block further up. Each region belongs to one spawn group: the entities spawned with one mask. Like entities
 * so sit together, and loops over them run as long spans.
 *
 *     region    0          1          2          3
 *     group     Pos+Vel    Pos        Pos+Vel    0
 *     alive     1111..11   1101..00   1100..00   1100..00
 *
 * A group takes its lowest free index. If it has none, it tries in turn:
 *
 *   1. The first word, which all groups share so that a small world is dense.
 *   2. While its mask is rare, whatever group 0 would take.
 *   3. The lowest unused region, which it takes over.
 *   4. A new block, if half of the indexes would be in use and the capacity allows.
 *   5. An index of another group.
 *
 * The next handle therefore depends only on the generations, the groups and each region's group, and on the
 * capacity only once the table has reached it. There is no free list that a save must keep.
 *
 * A clear or a compaction shrinks the table. One number, the floor, then stands for the generations of all
 * the indexes that it forgot: it is at least each of them, and each starts from it when the table grows
 * again. */
#ifndef MORTISE_HANDLES_H
#define MORTISE_HANDLES_H

#include "base/layout.h"
#include "mortise/internal/slotmap.h"

enum {
    MRTI_BLOCK = 1024,
    MRTI_BLOCK_WORDS = MRTI_BLOCK / 64,
    MRTI_COMMON = 16,      ///< A mask is rare until this many entities have been spawned with it.
    MRTI_MAX_GROUPS = 256, ///< Later masks share group 0, which is that of the empty mask.
    MRTI_GROUP_LOOKUP = 2 * MRTI_MAX_GROUPS
};

/// The generation of an index that is never issued again. It is even, like that of any free index.
#define MRTI_RETIRED (UINT32_MAX - 1)

/// An index of a later generation is never forgotten, because every index after it would inherit its wear.
#define MRTI_MAX_FLOOR (1u << 28)

/// A group's two lowest open words: those of its own regions that have a free index. Each is stored inverted,
/// so that the lower word is the larger number and zero is none.
typedef struct MrtiSpawnGroup {
    uint32_t lowest;
    uint32_t second; ///< Zero if it is not known. It spares a respawn the search for the word it came from.
} MrtiSpawnGroup;

/// As MrtiSpawnGroup.second: it is known that there is none. Any inverted word is larger.
enum { MRTI_NO_SECOND = 1 };

static inline uint32_t mrti_blocks_for(uint32_t indexes)
{
    return (indexes + MRTI_BLOCK - 1) / MRTI_BLOCK;
}

/// The words in the region that holds this word, which starts at a multiple of that. Long regions make for
/// long spans, and short ones let a small world have many groups.
static inline uint32_t mrti_region_words(uint32_t word)
{
    return mrti_min(1u << mrti_highest_bit(word / 16 | 1), MRTI_BLOCK_WORDS);
}

/// The length of an array with an element for each index.
static inline MrtiLength mrti_by_index(const MrtiHandles *handles)
{
    uint32_t capacity = mrti_blocks_for(handles->capacity) * MRTI_BLOCK;
    return (MrtiLength){capacity, mrti_min(capacity, handles->committed)};
}

static inline uint32_t mrti_handles_room(const MrtiHandles *handles)
{
    return handles->capacity - handles->count - handles->retired;
}

/// Makes sure that `count` more handles can be claimed.
static inline MrtStatus mrti_make_room(MrtiWorld *w, MrtiHandles *handles, size_t count)
{
    if (count > mrti_handles_room(handles))
        return MRT_FULL;
    uint32_t end = handles->limit + (uint32_t)count;
    return end <= handles->committed || mrti_layout_commit(w, &handles->committed, end) ? MRT_OK
                                                                                        : MRT_NO_MEMORY;
}

static inline uint64_t mrti_free_indexes(const MrtiHandles *handles, uint32_t word)
{
    return ~(handles->alive.words[word] | (word >= handles->first_unusable ? handles->unusable[word] : 0));
}

static inline MrtiBitset mrti_open_words(const MrtiHandles *handles, uint32_t group)
{
    uint64_t *words = handles->group_bits + (size_t)group * handles->group_stride;
    return (MrtiBitset){words, words + handles->group_words};
}

void mrti_handles_layout(MrtiLayout *layout, MrtiHandles *handles, size_t capacity, MrtId id_count,
                         uint32_t groups);
/// Registers a mask at an empty entry of the lookup table, and returns its group.
uint32_t mrti_handles_add_group(MrtiHandles *handles, const uint64_t *mask, uint16_t *entry);
/// A word with a free index, for a group that has no open word and wants so many. There must be room.
uint32_t mrti_handles_find_word(MrtiHandles *handles, uint32_t group, uint32_t wanted);
/// Records that the lowest open word of some group has filled up.
void mrti_handles_close_word(MrtiHandles *handles, uint32_t word);
/// Sets the generations from an index to the limit to the floor.
void mrti_handles_fill_floor(MrtiHandles *handles, uint32_t first);
/// Forgets which indexes are free, before the generations are replaced.
void mrti_handles_unindex(MrtiHandles *handles);
/// Works that out again from the generations, the living set and the regions' groups.
void mrti_handles_reindex(MrtiHandles *handles);
/// Forgets the indexes from `end` on, none of which is alive. It belongs between those two calls.
void mrti_handles_shrink(MrtiHandles *handles, uint32_t end);
/// Forgets the groups of an empty table, and all but its first block.
void mrti_handles_reset(MrtiHandles *handles);

/// Adds a word of a mask to its hash, which starts at zero. The high bits are the best mixed.
static inline uint64_t mrti_hash_mask_word(uint64_t hash, uint64_t word)
{
    return ((hash >> 32 | hash << 32) ^ word) * 0x9e3779b97f4a7c15u;
}

/// The entry of the lookup table at which the search for a mask starts.
MRTI_INLINE uint32_t mrti_first_probe(const uint64_t *mask, uint32_t words)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < words; i++)
        hash = mrti_hash_mask_word(hash, mask[i]);
    return (uint32_t)(hash >> 55);
}

/// The group of a mask of handles->mask_words words, which is registered if it is new.
MRTI_INLINE uint32_t mrti_handles_group(MrtiHandles *handles, const uint64_t *mask, uint32_t words)
{
    // An empty entry reads as group 0, so the empty mask is found without ever being entered.
    for (uint32_t probe = mrti_first_probe(mask, words);; probe = (probe + 1) % MRTI_GROUP_LOOKUP) {
        uint16_t *entry = &handles->group_lookup[probe];
        const uint64_t *known = handles->group_masks + (size_t)*entry * words;
        uint64_t differences = 0;
        for (uint32_t i = 0; i < words; i++)
            differences |= known[i] ^ mask[i];
        if (differences == 0)
            return *entry;
        if (*entry == 0)
            return mrti_handles_add_group(handles, mask, entry);
    }
}

/// Issues at least one handle and at most `wanted`. There must be room, and memory for one more block.
MRTI_INLINE MrtiIndexes mrti_handles_claim(MrtiHandles *handles, uint32_t group, uint32_t wanted)
{
    uint32_t word = ~handles->groups[group].lowest;
    if (MRTI_UNLIKELY(word == MRTI_NONE))
        word = mrti_handles_find_word(handles, group, wanted);
    uint64_t before = mrti_free_indexes(handles, word), after = before;
    MrtiIndexes claim = {word, word * 64 + mrti_lowest_bit(before), 0, 0};
    do
        handles->generations[word * 64 + mrti_pop_bit(&after)]++;
    while (++claim.count < wanted && after != 0);
    claim.bits = before ^ after;

    handles->count += claim.count;
    mrti_bitset_add_word(&handles->alive, word, claim.bits);
    if (after == 0)
        mrti_handles_close_word(handles, word);
    return claim;
}

MRTI_INLINE MrtEntity mrti_handles_claim_one(MrtiHandles *handles, uint32_t group)
{
    return mrti_handle_at(handles, mrti_handles_claim(handles, group, 1).first);
}

/// Records that a word has a free index again.
static inline void mrti_handles_open_word(MrtiHandles *handles, uint32_t word)
{
    uint32_t group = handles->word_groups[word];
    MrtiBitset open = mrti_open_words(handles, group);
    mrti_bitset_add(&open, word);
    MrtiSpawnGroup *own = &handles->groups[group];
    if (~word > own->lowest)
        *own = (MrtiSpawnGroup){~word, own->lowest != 0 ? own->lowest : MRTI_NO_SECOND};
    else if (own->second != 0 && ~word > own->second)
        own->second = ~word;
}

/// Takes some indexes of a word out of use for good.
static inline void mrti_handles_mark_unusable(MrtiHandles *handles, uint32_t word, uint64_t bits)
{
    handles->unusable[word] |= bits;
    handles->first_unusable = mrti_min(handles->first_unusable, word);
}

/// Ends the lives of the handles at some bits of a word.
MRTI_INLINE void mrti_handles_release_word(MrtiHandles *handles, uint32_t word, uint64_t bits)
{
    bool was_full = mrti_free_indexes(handles, word) == 0;
    uint64_t rest = bits, retired = 0;
    do {
        uint32_t index = word * 64 + mrti_pop_bit(&rest);
        handles->count--;
        if (MRTI_UNLIKELY(++handles->generations[index] - 1 >= MRTI_RETIRED - 1)) {
            handles->generations[index] = MRTI_RETIRED;
            handles->retired++;
            retired |= mrti_bit(index);
            mrti_handles_mark_unusable(handles, word, retired);
        }
    } while (rest != 0);
    if (was_full && retired != bits)
        mrti_handles_open_word(handles, word);
    if (mrti_bitset_remove_word(&handles->alive, word, bits))
        mrti_bitset_add(&handles->emptied, word);
}

MRTI_INLINE void mrti_handles_release(MrtiHandles *handles, uint32_t index)
{
    mrti_handles_release_word(handles, index / 64, mrti_bit(index));
}

#endif
