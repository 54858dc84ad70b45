/* What differs between two worlds, field by field. Only what is saved counts. */
#ifndef MORTISE_INSPECTOR_CHANGES_H
#define MORTISE_INSPECTOR_CHANGES_H

#include "place.h"

namespace mrti_inspector
{

enum class ChangeKind : uint8_t { created, destroyed, added, removed, field, parent, events };

struct Change {
    ChangeKind kind;
    Target target; ///< Its id is MRT_NO_ID if it is about the entity itself.
    /// For a field, its place among the changed ones of that value. For a parent, the hierarchy.
    uint32_t number;
};

struct Changes {
    enum { MOST_KEPT = 1 << 17 };
    Array<Change> kept; ///< The first of them.
    size_t count = 0;

    /// If `only` is not null, it keeps just what concerns that entity.
    void find(const MrtWorld *before, const MrtWorld *after, MrtEntity only);
};

/// The path of a change to a field. It is not kept, because only the rows in view need it.
Line changed_path(const MrtWorld *before, const MrtWorld *after, const Change &change);

} // namespace mrti_inspector

#endif
