/* Changing a hierarchy's links. */
#ifndef MORTISE_LINKS_H
#define MORTISE_LINKS_H

#include "hierarchy/forest.h"

/// A link that was found to be allowed.
typedef struct MrtiLink {
    MrtiForest *forest;
    uint32_t child, parent, before;
    bool changes; ///< The parent is not the one that the child has asked for already.
    bool closes_cycle;
} MrtiLink;

/// Plans to make the child the parent's last, or reports why it cannot be. A null parent detaches.
MrtStatus mrti_link_plan(const MrtiWorld *w, MrtiForest *forest, MrtEntity child, MrtEntity parent,
                         MrtiLink *link);
/// Carries a plan out. It may call on_loop, so it comes last.
void mrti_link_apply(MrtiWorld *w, const MrtiLink *link);

#endif
