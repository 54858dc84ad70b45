/* Internal. Components with keys. index/index.h explains them.
 *
 * `nth` counts the keys of one component. */
#ifndef MORTISE_INTERNAL_INDEX_H
#define MORTISE_INTERNAL_INDEX_H

#include "access.h"
#include "calls.h"
#include "chain.h"

/// A key, in the form in which it is compared.
typedef struct MrtiKey {
    uint64_t bits;    ///< The bytes of the field, or the length of a text. Zero for zero, null and "".
    const char *text; ///< NULL unless the field is a [text].
} MrtiKey;

/// All that a loop reads of an index.
typedef struct MrtiHolders {
    const MrtiChainNode *nodes;
    const MrtiChain *chain; ///< NULL if nobody holds the key.
    uint64_t newest;
} MrtiHolders;

typedef struct MrtiHolderCursor {
    MrtiChainCursor chain;
    const MrtiStore *store;
} MrtiHolderCursor;

#ifdef __cplusplus
extern "C" {
#endif

/// `add` if the value is NULL, and otherwise `set`.
MRTI_API MrtStatus mrti_indexed_set(MrtiWorld *w, MrtId id, MrtEntity e, const void *value);
MRTI_API MRTI_PURE MrtEntity mrti_first_holder(const MrtiStore *store, int nth, MrtiKey key);
MRTI_API MRTI_PURE size_t mrti_count_holders(const MrtiStore *store, int nth, MrtiKey key);
MRTI_API MRTI_PURE MrtiHolders mrti_find_holders(const MrtiStore *store, int nth, MrtiKey key);

#ifdef __cplusplus
}
#endif

MRTI_INLINE MrtiKey mrti_scalar_key(const void *element, size_t size)
{
    MrtiKey key = {0, NULL};
    memcpy(&key.bits, element, size);
    return key;
}

/// The text ends at its terminator, or else after `size` bytes. NULL is taken as "".
static inline MrtiKey mrti_text_key(const char *text, size_t size)
{
    MrtiKey key = {0, text ? text : ""};
    while (key.bits < size && key.text[key.bits] != '\0')
        key.bits++;
    return key;
}

/// The argument of a look-up in a `string` field.
typedef struct MrtiStringOrText {
    MrtString string;
    const char *text; ///< If this is NULL, `string` counts.
} MrtiStringOrText;

static inline MrtiStringOrText mrti_from_string(MrtString string)
{
    MrtiStringOrText key = {string, NULL};
    return key;
}

static inline MrtiStringOrText mrti_from_text(const char *text)
{
    MrtiStringOrText key = {0, text};
    return key;
}

#ifdef __cplusplus
extern "C++" {
// A template, so that a literal 0 is a number and not also a null pointer.
template <typename Char> static inline MrtiStringOrText mrti_from_string(const Char *text)
{
    return mrti_from_text(text);
}
}
#define MRTI_STRING_OR_TEXT(...) mrti_from_string(__VA_ARGS__)
#else
#define MRTI_STRING_OR_TEXT(...)                                                                             \
    _Generic((__VA_ARGS__), char *: mrti_from_text, const char *: mrti_from_text, void *: mrti_from_text, default: mrti_from_string)(__VA_ARGS__)
#endif

/// Returns the number to look up. For a text that is not interned that is one which no string has, as zero
/// would find the holders of "".
static inline MrtString mrti_string_key(const MrtiWorld *w, MrtiStringOrText key)
{
    if (!key.text || *key.text == '\0')
        return key.string;
    MrtString string = mrti_string_find(w, key.text);
    return string != 0 ? string : UINT32_MAX;
}

MRTI_INLINE MrtiHolderCursor mrti_begin_holders(const MrtiWorld *w, MrtId id, int nth, MrtiKey key)
{
    MrtiHolders holders = mrti_find_holders(mrti_store(w, id), nth, key);
    MrtiHolderCursor cursor = {mrti_chain_begin(w, holders.nodes, holders.chain, holders.newest),
                               mrti_store(w, id)};
    return cursor;
}

/// Returns the value of the next holder, or NULL at the end.
MRTI_INLINE const void *mrti_next_holder(MrtiHolderCursor *cursor, MrtEntity *holder, unsigned flags,
                                         size_t size)
{
    uint32_t owner = mrti_chain_next(&cursor->chain);
    if (owner == MRTI_NONE)
        return NULL;
    *holder = mrti_handle_at(cursor->store->handles, owner);
    return mrti_value_at(cursor->store, owner, flags, size);
}

#endif
