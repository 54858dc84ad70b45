/* Internal. Lists. A list's store is a direct one whose values are MrtiList, so masks, queries, ticks and
 * hooks treat it as a component. The elements are in an arena, which list/arena.h explains. */
#ifndef MORTISE_INTERNAL_LIST_H
#define MORTISE_INTERNAL_LIST_H

#include "access.h"

/// The address of what was passed for a const parameter of an outside type. That may be an array, and the
/// parameter then a pointer.
#ifdef __cplusplus
extern "C++" {
template <typename Type> const void *mrti_argument(const Type *, const Type &value)
{
    return &value;
}

template <typename Element, size_t length>
const void *mrti_argument(const Element (*)[length], const Element *array)
{
    return array;
}
}
#define MRTI_ARGUMENT(Type, name) mrti_argument((const Type *)0, name)
#else
// NOLINTNEXTLINE(bugprone-macro-parentheses): the first argument is a type.
#define MRTI_ARGUMENT(Type, name) _Generic(&(name), const Type * : &(name), default : (name))
#endif

// A span shows an array of these as an array of typed views.
#ifdef __GNUC__
#define MRTI_MAY_ALIAS __attribute__((may_alias))
#else
#define MRTI_MAY_ALIAS
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// The default capacity of a list type.
enum { MRTI_ELEMENTS_PER_ENTITY = 8 };

/// One entity's list. It is laid out as MrtListView and the generated views are.
typedef struct MRTI_MAY_ALIAS MrtiList {
    void *values;
    size_t count;
} MrtiList;

/// The elements of all the lists of one type. Every amount is in elements.
typedef struct MrtiArena {
    uint32_t live, capacity; ///< The sum of the lists' lengths, and its limit.
    uint32_t *rooms;         ///< By index, the size of the list's block. Zero if it has none.
    MrtiBitset owners;       ///< The indexes that have a block.
    uint32_t owner_count;
    unsigned char *elements;
    size_t size;         ///< Of an element, in bytes.
    uint32_t top;        ///< Every block lies below this.
    uint32_t last, lent; ///< The index whose block is at the top, if it has been lent some room.
    uint32_t touched;    ///< The highest place in use since memory was last given back.
    uint32_t spare;      ///< So much waste is never worth a defragmentation.
    uint32_t committed;  ///< There is memory for `live` to reach this.
    uint32_t holds;      ///< While this is not zero, a `set` needs the elements to stay where they are.
} MrtiArena;

// Each of these has the contract of the generated call. `value` must not lie in a list.
MRTI_API MrtStatus mrti_list_append(MrtiWorld *w, MrtId id, MrtEntity e, const void *value);
MRTI_API MrtStatus mrti_list_insert(MrtiWorld *w, MrtId id, MrtEntity e, size_t position, const void *value);
MRTI_API MrtStatus mrti_list_erase(MrtiWorld *w, MrtId id, MrtEntity e, size_t position);
MRTI_API MrtStatus mrti_list_resize(MrtiWorld *w, MrtId id, MrtEntity e, size_t count);
MRTI_API MrtStatus mrti_list_set(MrtiWorld *w, MrtId id, MrtEntity e, const void *values, size_t count);
MRTI_API MrtStatus mrti_list_add(MrtiWorld *w, MrtId id, MrtEntity e);

/// The list that a store's value is, or an empty one for NULL.
MRTI_INLINE MrtiList mrti_list_or_empty(const void *value)
{
    MrtiList empty = {NULL, 0};
    return value ? *(const MrtiList *)value : empty;
}

MRTI_INLINE MrtStatus mrti_list_push(void *world, MrtId id, MrtEntity e, unsigned flags, const void *value,
                                     size_t size)
{
    MrtiWorld *w = (MrtiWorld *)world;
    MrtiStore *store = mrti_store(w, id);
    MrtiArena *arena = store->arena;
    // An entity without the list has no room, whatever its count, so presence needs no test.
    if (!w->forbidden && mrti_current(&w->entities, e) && arena->live != arena->capacity) {
        MrtiList *list = (MrtiList *)mrti_value_at(store, e.index, flags, sizeof *list);
        size_t count = list->count;
        if (count < arena->rooms[e.index]) {
            if (flags & MRTI_TRACKED)
                mrti_stamp(&store->ticks, e.index, w->tick);
            arena->live++;
            list->count = count + 1;
            memcpy((unsigned char *)list->values + count * size, value, size);
            return MRT_OK;
        }
    }
    return mrti_list_append(w, id, e, value);
}

#ifdef __cplusplus
}
#endif

#endif
