/* Inherited tags, and tracked ones.
 *
 * A store's `present` holds the own tags, which are the state: hooks, clones, files and the hash see only
 * those. Its `effective`, which queries read, is derived from them:
 *
 *     effective(entity) = present(entity) or effective(its parent)
 *
 * A change walks down only as far as it makes a difference, so it takes time in proportion to the entities
 * that gain or lose the tag, and their children. A suspended link passes nothing on. */
#ifndef MORTISE_INHERIT_H
#define MORTISE_INHERIT_H

#include "hierarchy/forest.h"
#include "mortise/internal/tag.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define MRTI_EACH_INHERITED_TAG(tag, w)                                                                      \
    for (MrtiTag *tag = (w)->tags; tag; tag = tag->next)                                                     \
        if (tag->forest)
// NOLINTEND(bugprone-macro-parentheses)

static inline bool mrti_parent_has_tag(const MrtiTag *tag, uint32_t index)
{
    uint32_t parent = mrti_node(tag->forest, index).parent;
    return parent != MRTI_NONE && mrti_bitset_has(&tag->store->effective, parent);
}

/// Brings an entity and its descendants up to date with its parent, and with its own tag. Links that were
/// made with no call to `on_relink` need this for each child, in any order.
void mrti_tag_update(MrtiTag *tag, uint32_t index);

/// For an entity that loses a tracked tag. Queries skipped it until now, and so missed whatever changed.
void mrti_mark_values_changed(MrtiWorld *w, uint32_t index);

/// The members of the store's extension.
void mrti_tag_inserted(MrtiStore *store, uint32_t word, uint64_t bits);
void mrti_tag_erasing(MrtiStore *store, uint32_t word, uint64_t bits);

#endif
