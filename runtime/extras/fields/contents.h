/* The values that a store holds for one index, for code that must see every field: one value, or the elements
 * of a list. */
#ifndef MORTISE_CONTENTS_H
#define MORTISE_CONTENTS_H

#include "mortise/internal/list.h"
#include "store/store.h"

static inline const MrtType *mrti_content_type(const MrtType *type)
{
    return type->element ? type->element : type;
}

/// The value at a position, or NULL past the last. A tag has none.
static inline void *mrti_content_at(const MrtiStore *store, uint32_t index, size_t position)
{
    if (!store->type->element)
        return position == 0 && store->size != 0 ? mrti_store_value(store, index) : NULL;
    const MrtiList *list = mrti_store_value(store, index);
    return position < list->count ? (char *)list->values + position * store->type->element->size : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is assigned.
/// Points `value`, an existing variable, at each in turn. mrti_content_type describes them.
#define MRTI_EACH_CONTENT(value, store, index)                                                               \
    for (size_t content_position = 0; (value = mrti_content_at(store, index, content_position)) != NULL;     \
         content_position++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
