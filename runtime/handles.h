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

typedef struct MrtiBlock {
    uint16_t kind;
    uint16_t taken_count;
    uint16_t full_words;
    uint64_t taken[MRTI_BLOCK_WORDS]; ///< Alive or retired.
} MrtiBlock;

/// A kind's open blocks: those of its own that have a free index.
typedef struct MrtiKind {
    uint32_t open_count, lowest_open;
} MrtiKind;

/// Indexes of one word that have just come alive.
typedef struct MrtiClaim {
    uint32_t word, count;
    uint64_t bits;
} MrtiClaim;

static inline uint32_t mrti_blocks_for(uint32_t indexes)
{
    return (indexes + MRTI_BLOCK - 1) / MRTI_BLOCK;
}

/// The words of `kind_bits` that each kind has: a bitset of blocks, and then its summary.
static inline uint32_t mrti_kind_stride(const MrtiHandles *handles)
{
    uint32_t words = mrti_words_for(mrti_blocks_for(handles->capacity));
    return words + mrti_words_for(words);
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

/// The last block may be cut short by the capacity.
static inline uint32_t mrti_block_size(const MrtiHandles *handles, uint32_t block)
{
    return mrti_min(MRTI_BLOCK, handles->capacity - block * MRTI_BLOCK);
}

/// The kind of a mask, which is registered if it is new.
uint32_t mrti_handles_kind(MrtiHandles *handles, const uint64_t *mask);
/// A block with a free index, for a kind that has no open block. There must be room.
uint32_t mrti_handles_find_block(MrtiHandles *handles, uint32_t kind);
void mrti_handles_open_block(MrtiHandles *handles, uint32_t block);
void mrti_handles_close_block(MrtiHandles *handles, uint32_t block);
/// Forgets the kinds, and gives every block to kind 0.
void mrti_handles_forget_kinds(MrtiHandles *handles);

/// Issues at least one handle and at most `wanted`. There must be room, and memory for one more block.
MRTI_INLINE MrtiClaim mrti_handles_claim(MrtiHandles *handles, uint32_t kind, uint32_t wanted)
{
    const MrtiKind *own = &handles->kinds[kind];
    uint32_t number = own->open_count != 0 ? own->lowest_open : mrti_handles_find_block(handles, kind);
    MrtiBlock *block = &handles->blocks[number];
    uint32_t room = mrti_block_size(handles, number) - block->taken_count;
    uint32_t in_block = mrti_lowest_bit(~(uint64_t)block->full_words);

    MrtiClaim claim = {number * MRTI_BLOCK_WORDS + in_block, 0, 0};
    uint32_t *generations = handles->generations + (size_t)claim.word * 64;
    uint64_t vacant = ~block->taken[in_block];
    do {
        generations[mrti_pop_bit(&vacant)]++;
        claim.count++;
    } while (claim.count < wanted && claim.count < room && vacant != 0);
    claim.bits = ~block->taken[in_block] ^ vacant;

    if (MRTI_UNLIKELY(block->taken_count == 0))
        mrti_bitset_remove(&handles->unused_blocks, number);
    block->taken[in_block] = ~vacant;
    block->full_words = (uint16_t)(block->full_words | (unsigned)(vacant == 0) << in_block);
    block->taken_count = (uint16_t)(block->taken_count + claim.count);
    if (claim.count == room)
        mrti_handles_close_block(handles, number);
    mrti_bitset_add_word(&handles->alive, claim.word, claim.bits);
    handles->count += claim.count;
    return claim;
}

MRTI_INLINE MrtEntity mrti_handles_claim_one(MrtiHandles *handles, uint32_t kind)
{
    MrtiClaim claim = mrti_handles_claim(handles, kind, 1);
    return mrti_handle_at(handles, claim.word * 64 + mrti_lowest_bit(claim.bits));
}

/// Ends the life of the handle at an index.
MRTI_INLINE void mrti_handles_release(MrtiHandles *handles, uint32_t index)
{
    mrti_bitset_remove(&handles->alive, index);
    handles->count--;
    if (MRTI_UNLIKELY(handles->generations[index] >= MRTI_RETIRED - 1)) {
        handles->generations[index] = MRTI_RETIRED;
        handles->retired++;
        return;
    }
    handles->generations[index]++;

    uint32_t number = index / MRTI_BLOCK, in_block = index % MRTI_BLOCK / 64;
    MrtiBlock *block = &handles->blocks[number];
    block->taken[in_block] &= ~mrti_bit(index);
    block->full_words = (uint16_t)(block->full_words & ~(1u << in_block));
    if (block->taken_count-- == mrti_block_size(handles, number))
        mrti_handles_open_block(handles, number);
    if (MRTI_UNLIKELY(block->taken_count == 0))
        mrti_bitset_add(&handles->unused_blocks, number);
}

#endif
