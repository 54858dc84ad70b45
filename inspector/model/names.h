/* What to call an entity or a pool's value. A schema registers nothing, so this goes by its conventions. */
#ifndef MORTISE_INSPECTOR_NAMES_H
#define MORTISE_INSPECTOR_NAMES_H

#include "place.h"

namespace mrti_inspector
{

/// The fields that may hold an entity's name: the [label], then the first text of a component called Name,
/// then any text called `name`. It points into the schema, so it is made afresh in each frame.
struct Names {
    const MrtWorld *world;
    struct Source {
        MrtId id;
        const MrtField *field;
    } sources[8];
    size_t source_count = 0;

    explicit Names(const MrtWorld *w);

    /// Empty if it has no name, or is dead.
    Line name_of(MrtEntity e) const;
    /// The largest prefab whose types the entity has, or else its types, the rarest first.
    Line kind_of(MrtEntity e) const;
    /// Its name or else its kind, and then its handle.
    Line describe(MrtEntity e) const;
    /// The first text of a pool's value or else the pool's name, and then its key.
    Line describe_key(MrtId pool, MrtKey key) const;
    /// Whose value a target is, or "" for a singleton or a queue.
    Line describe_owner(Target target) const;
};

/// Such as "12:1".
Line handle_text(MrtEntity handle);

} // namespace mrti_inspector

#endif
