/* Choosing the index for a new handle.
 *
 * Indexes come in blocks, and each block is kept for one kind: the mask that its entities were spawned with.
 * Like entities so sit together, and loops over them run as long spans. A kind takes its lowest free index.
 * If it has none, it takes over the lowest unused block, or else a new one; only when no block is left does
 * it borrow an index from another kind.
 *
 * The next handle therefore depends only on the generations, the kinds and each block's kind. There is no
 * free list whose order a save would have to keep. */
#ifndef MORTISE_HANDLES_H
#define MORTISE_HANDLES_H

#include "bits.h"
#include "mortise/internal/slotmap.h"

enum {
    MRTI_BLOCK = 1024, ///< Blocks of 64 leave spans too short to pay for a vector loop.
    MRTI_BLOCK_WORDS = MRTI_BLOCK / 64,
    MRTI_MAX_KINDS = 256, ///< Later masks share kind 0, which is that of the empty mask.
    MRTI_KIND_LOOKUP = 2 * MRTI_MAX_KINDS
};

/// The generation of an index that is never issued again. It is even, like that of any free index.
#define MRTI_RETIRED (UINT32_MAX - 1)

/// A kind's two lowest open words: those of its own blocks that have a free index. Each is stored inverted,
/// so that the lower word is the larger number and zero is none.
typedef struct MrtiKind {
    uint32_t lowest;
    uint32_t second; ///< Zero if it is not known. It spares a respawn the search for the word it came from.
} MrtiKind;

/// As MrtiKind.second: it is known that there is none. Any inverted word is larger.
enum { MRTI_NO_SECOND = 1 };

/// Indexes of one word that have just come alive.
typedef struct MrtiClaim {
    uint32_t word, first, count;
    uint64_t bits;
} MrtiClaim;

static inline uint32_t mrti_blocks_for(uint32_t indexes)
{
    return (indexes + MRTI_BLOCK - 1) / MRTI_BLOCK;
}

static inline uint32_t mrti_handles_room(const MrtiHandles *handles)
{
    return handles->capacity - handles->count - handles->retired;
}

/// A mask that holds every type of the entity at an index, and perhaps those of its neighbours.
static inline const uint64_t *mrti_candidate_types(const MrtiHandles *handles, uint32_t index)
{
    return handles->occupancy + (size_t)(index / 64) * handles->mask_words;
}

static inline uint64_t mrti_free_indexes(const MrtiHandles *handles, uint32_t word)
{
    return ~(handles->alive.words[word] | (word >= handles->first_barred ? handles->barred[word] : 0));
}

static inline MrtiBitset mrti_open_words(const MrtiHandles *handles, uint32_t kind)
{
    uint64_t *words = handles->kind_bits + (size_t)kind * handles->kind_stride;
    return (MrtiBitset){words, words + handles->kind_words};
}

/// Registers a mask at an empty entry of the lookup table, and gives its kind.
uint32_t mrti_handles_add_kind(MrtiHandles *handles, const uint64_t *mask, uint16_t *entry);
/// A word with a free index, for a kind that has no open word. There must be room.
uint32_t mrti_handles_find_word(MrtiHandles *handles, uint32_t kind);
/// Records that the lowest open word of some kind has filled up.
void mrti_handles_close_word(MrtiHandles *handles, uint32_t word);
/// Lists a block as unused if nothing lives in it and it has a free index.
void mrti_handles_review_block(MrtiHandles *handles, uint32_t block);
/// How many of a block's indexes have ever been issued. They are its lowest.
uint32_t mrti_handles_block_reach(const MrtiHandles *handles, uint32_t block);
/// Forgets which indexes are free, before the generations are replaced.
void mrti_handles_unindex(MrtiHandles *handles);
/// Works that out again from the generations, the living set and the blocks' kinds.
void mrti_handles_reindex(MrtiHandles *handles);
/// Forgets the kinds, and gives every block to kind 0.
void mrti_handles_forget_kinds(MrtiHandles *handles);

/// The kind of a mask of handles->mask_words words, which is registered if it is new.
MRTI_INLINE uint32_t mrti_handles_kind(MrtiHandles *handles, const uint64_t *mask, uint32_t words)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < words; i++)
        hash = ((hash >> 32 | hash << 32) ^ mask[i]) * 0x9e3779b97f4a7c15u;
    // An empty entry reads as kind 0, so the empty mask is found without ever being entered.
    for (uint32_t probe = (uint32_t)(hash >> 55);; probe = (probe + 1) % MRTI_KIND_LOOKUP) {
        uint16_t *entry = &handles->kind_lookup[probe];
        const uint64_t *known = handles->kind_masks + (size_t)*entry * words;
        uint64_t differences = 0;
        for (uint32_t i = 0; i < words; i++)
            differences |= known[i] ^ mask[i];
        if (differences == 0)
            return *entry;
        if (*entry == 0)
            return mrti_handles_add_kind(handles, mask, entry);
    }
}

/// Issues at least one handle and at most `wanted`. There must be room, and memory for one more block.
MRTI_INLINE MrtiClaim mrti_handles_claim(MrtiHandles *handles, uint32_t kind, uint32_t wanted)
{
    uint32_t word = ~handles->kinds[kind].lowest;
    if (MRTI_UNLIKELY(word == MRTI_NONE))
        word = mrti_handles_find_word(handles, kind);
    uint64_t before = mrti_free_indexes(handles, word), after = before;
    MrtiClaim claim = {word, word * 64 + mrti_lowest_bit(before), 0, 0};
    do
        handles->generations[word * 64 + mrti_pop_bit(&after)]++;
    while (++claim.count < wanted && after != 0);
    claim.bits = before ^ after;

    handles->count += claim.count;
    if (mrti_bitset_add_word(&handles->alive, word, claim.bits))
        mrti_bitset_remove(&handles->unused_blocks, word / MRTI_BLOCK_WORDS);
    if (after == 0)
        mrti_handles_close_word(handles, word);
    return claim;
}

MRTI_INLINE MrtEntity mrti_handles_claim_one(MrtiHandles *handles, uint32_t kind)
{
    return mrti_handle_at(handles, mrti_handles_claim(handles, kind, 1).first);
}

/// Records that a word has a free index again.
static inline void mrti_handles_open_word(MrtiHandles *handles, uint32_t word)
{
    uint32_t kind = handles->block_kinds[word / MRTI_BLOCK_WORDS];
    MrtiBitset open = mrti_open_words(handles, kind);
    mrti_bitset_add(&open, word);
    MrtiKind *own = &handles->kinds[kind];
    if (~word > own->lowest)
        *own = (MrtiKind){~word, own->lowest != 0 ? own->lowest : MRTI_NO_SECOND};
    else if (own->second != 0 && ~word > own->second)
        own->second = ~word;
}

/// Takes some indexes of a word out of use for good.
static inline void mrti_handles_bar(MrtiHandles *handles, uint32_t word, uint64_t bits)
{
    handles->barred[word] |= bits;
    handles->first_barred = mrti_min(handles->first_barred, word);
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
            mrti_handles_bar(handles, word, retired);
        }
    } while (rest != 0);
    if (was_full && retired != bits)
        mrti_handles_open_word(handles, word);
    if (mrti_bitset_remove_word(&handles->alive, word, bits))
        mrti_handles_review_block(handles, word / MRTI_BLOCK_WORDS);
}

MRTI_INLINE void mrti_handles_release(MrtiHandles *handles, uint32_t index)
{
    mrti_handles_release_word(handles, index / 64, mrti_bit(index));
}

#endif
