/* The bytes of a patch. Only the release that wrote one reads it, so this format is private and may change.
 *
 * Everything is a list of ascending indexes, each of which may be followed by data, and then an end. What did
 * not change is an empty list. Ends that follow one another are written as one number, so types that did not
 * change cost nothing:
 *
 *     2 * gap        an index, so many past the one after the previous
 *     2 * n - 1      n ends
 *
 * Numbers take seven bits to a byte, low bits first. No list states its length, so a patch cannot claim to
 * hold more than its bytes do. */
#ifndef MORTISE_PATCH_STREAM_H
#define MORTISE_PATCH_STREAM_H

#include "extras/load/loader.h"

/// It writes as much as there is room for, and counts the rest.
typedef struct MrtiPatchWriter {
    const MrtiWorld *from, *to;
    unsigned char *data;
    size_t room;
    uint64_t size;
    uint64_t ends; ///< Those that are yet to be written.
} MrtiPatchWriter;

/// It builds the new world in `in.world`, which starts empty, from the old one and the patch. As in a load,
/// nothing is trusted, and after a failure every list is at its end.
typedef struct MrtiPatchReader {
    MrtiLoader in;
    const MrtiWorld *from;
    uint64_t ends;                         ///< Those that were read, and are yet to be passed.
    uint64_t untouched[MRTI_MAX_IDS / 64]; ///< For MrtiSync.
} MrtiPatchReader;

/// What a subsystem does in a patch. Each defines this part in its patch.c, and `write` may be NULL.
typedef struct MrtiPatchPart {
    void (*write)(MrtiPatchWriter *out);
    /// Builds as much of its state as a sync reads from its source.
    void (*read)(MrtiPatchReader *reader);
} MrtiPatchPart;

#define MRTI_DEFINE_PATCH_PART(name, write, read)                                                            \
    const MrtiPatchPart *mrti_##name##_patch_part(void)                                                      \
    {                                                                                                        \
        static const MrtiPatchPart part = {write, read};                                                     \
        return &part;                                                                                        \
    }

/// `*next` starts as zero in each list.
void mrti_put_index(MrtiPatchWriter *out, uint32_t *next, uint32_t index);
/// Returns the next index of a list, which is below `limit`, or MRTI_NONE at its end.
uint32_t mrti_take_index(MrtiPatchReader *reader, uint32_t *next, uint32_t limit);

/// Passes the next `count` lists if all of them are empty, and returns whether it did.
bool mrti_skip_empty_lists(MrtiPatchReader *reader, uint32_t count);

static inline void mrti_put_end(MrtiPatchWriter *out)
{
    out->ends++;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define MRTI_EACH_LISTED(index, reader, limit)                                                               \
    for (uint32_t index, index##_next = 0;                                                                   \
         (index = mrti_take_index(reader, &index##_next, limit)) != MRTI_NONE;)
// NOLINTEND(bugprone-macro-parentheses)

/// For a list whose entries are numbered choices below `limit`, in any order.
static inline void mrti_put_choice(MrtiPatchWriter *out, uint32_t choice)
{
    mrti_put_index(out, &(uint32_t){0}, choice);
}

static inline uint32_t mrti_take_choice(MrtiPatchReader *reader, uint32_t limit)
{
    return mrti_take_index(reader, &(uint32_t){0}, limit);
}

void mrti_put_bytes(MrtiPatchWriter *out, const void *bytes, size_t size);
/// Returns NULL after a failure.
const unsigned char *mrti_take_bytes(MrtiPatchReader *reader, size_t size);

void mrti_put_number(MrtiPatchWriter *out, uint64_t number);
uint32_t mrti_take_number(MrtiPatchReader *reader, uint32_t most);

/// A number that costs nothing if it is as before.
void mrti_put_change(MrtiPatchWriter *out, uint32_t before, uint32_t after);
uint32_t mrti_take_change(MrtiPatchReader *reader, uint32_t before, uint32_t most);

/// A set of the old world, and what bounds the same set in the new one.
typedef struct MrtiSetChange {
    const MrtiBitset *before;
    uint32_t limit_before, limit;
    const MrtiBitset *within; ///< If it is not NULL, the old members outside it go without saying.
} MrtiSetChange;

void mrti_put_set(MrtiPatchWriter *out, MrtiSetChange change, const MrtiBitset *after);
/// Fills an empty set. Returns how many members it has.
uint32_t mrti_take_set(MrtiPatchReader *reader, MrtiSetChange change, MrtiBitset *after);

/// A word of a set, which may lie past the limit of its indexes.
static inline uint64_t mrti_word_below(const MrtiBitset *set, uint32_t word, uint32_t limit)
{
    return word < limit / 64 ? set->words[word] : 0;
}

static inline bool mrti_patch_require(MrtiPatchReader *reader, bool condition, const char *part)
{
    return mrti_load_require(&reader->in, condition, part);
}

/// Fails with MRT_FULL unless `needed` is within the capacity. Returns whether all is still well.
static inline bool mrti_patch_fits(MrtiPatchReader *reader, const char *what, uint64_t needed,
                                   uint32_t capacity)
{
    if (needed > capacity)
        mrti_load_fail_full(&reader->in, what, needed, capacity);
    return mrti_load_ok(&reader->in);
}

/// Fails with MRT_NO_MEMORY unless the memory was given. Returns whether all is still well.
static inline bool mrti_patch_reserved(MrtiPatchReader *reader, bool given, const char *what)
{
    if (!given)
        mrti_load_fail(&reader->in, MRT_NO_MEMORY, "there is no memory for %s", what);
    return mrti_load_ok(&reader->in);
}

#endif
