/* The slots of a packed store as a value. */
#ifndef MORTISE_PACKED_STATE_H
#define MORTISE_PACKED_STATE_H

#include "extras/copy/copy.h"
#include "store/store.h"

/// In a save, this bit of a word's first slot says that all its slots have the same offset.
#define MRTI_SAVED_RUN 0x80000000u

void mrti_copy_packed(MrtiStore *dst, const MrtiStore *src, MrtiLimits limits);
/// The same without the values and their owners.
void mrti_copy_slots(MrtiStore *dst, const MrtiStore *src, MrtiLimits limits);
void mrti_write_slots(MrtiWriter *out, const MrtiStore *store);
/// For two stores with the same owners.
bool mrti_slots_differ(const MrtiStore *a, const MrtiStore *b);
const char *mrti_validate_slots(const MrtiStore *store);

/// The indexes of a word that have a slot.
static inline uint64_t mrti_slotted(const MrtiStore *store, uint32_t word)
{
    return store->present.words[word] | store->reserved.words[word];
}

/// The first word from `word` on in which some index has a slot, or MRTI_NONE.
static inline uint32_t mrti_next_slotted_word(const MrtiStore *store, uint32_t word)
{
    for (; word < store->handles->limit / 64; word = (word | 63) + 1) {
        uint64_t words =
            (store->present.summary[word / 64] | store->reserved.summary[word / 64]) & mrti_bits_from(word);
        if (words != 0)
            return (word & ~63u) + mrti_lowest_bit(words);
    }
    return MRTI_NONE;
}

#define MRTI_EACH_SLOTTED_WORD(word, store)                                                                  \
    for (uint32_t word = 0; ((word) = mrti_next_slotted_word(store, word)) != MRTI_NONE; (word)++)

#endif
