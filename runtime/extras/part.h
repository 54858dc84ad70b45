/* What a subsystem does when a world is treated as a value: copied, hashed, saved, compared, validated or
 * cloned. Each subsystem defines this part in its state.c. The calls themselves know nothing of what a world
 * holds. */
#ifndef MORTISE_PART_H
#define MORTISE_PART_H

#include "mortise/internal/extras.h"

typedef struct MrtiCopy MrtiCopy;           ///< extras/copy/copy.h
typedef struct MrtiWriter MrtiWriter;       ///< extras/save/writer.h
typedef struct MrtiComparing MrtiComparing; ///< extras/check/compare.h
typedef struct MrtiCloning MrtiCloning;     ///< extras/copy/clone.h

/// A member is NULL if the subsystem has nothing to do in that step.
typedef struct MrtiStatePart {
    /// Makes sure that the copy cannot fail, or reports why it would.
    MrtStatus (*prepare_copy)(const MrtiCopy *copy);
    void (*copy)(const MrtiCopy *copy);
    /// Writes the state that a save holds and the hash covers.
    void (*write)(MrtiWriter *out, const MrtiWorld *w);
    /// Compares what it holds for an entity that is alive in both worlds.
    bool (*entity_differs)(MrtiComparing *c, uint32_t index);
    /// Compares the rest. The last subsystem goes first, since a value explains more than its strings do.
    bool (*rest_differs)(MrtiComparing *c);
    /// Returns what is wrong with its state, or NULL.
    const char *(*validate)(const MrtiWorld *w);
    /// Adds the entities that must be cloned too.
    MrtStatus (*extend_clone)(MrtiCloning *c);
    /// Then makes sure that the clone cannot fail. The last subsystem goes first, since interning is the one
    /// step that changes something.
    MrtStatus (*prepare_clone)(MrtiCloning *c);
    /// Fills in the new entities.
    void (*clone)(MrtiCloning *c);
} MrtiStatePart;

/// Defines mrti_<name>_state_part. Leaving a member out does not compile.
#define MRTI_DEFINE_STATE_PART(name, prepare_copy, copy, write, entity_differs, rest_differs, validate,      \
                               extend_clone, prepare_clone, clone)                                           \
    const MrtiStatePart *mrti_##name##_state_part(void)                                                      \
    {                                                                                                        \
        static const MrtiStatePart part = {prepare_copy,   copy,          write,                             \
                                           entity_differs, rest_differs,  validate,                          \
                                           extend_clone,   prepare_clone, clone};                            \
        return &part;                                                                                        \
    }

static inline MrtiStateParts mrti_end_of_parts(MrtiStateParts parts)
{
    while (*parts)
        parts++;
    return parts;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
/// Iterates over the parts that have a member. `(*part)()` is the current one.
#define MRTI_EACH_PART(part, parts, member)                                                                  \
    for (MrtiStateParts part = parts; *part; part++)                                                         \
        if ((*part)()->member)
#define MRTI_EACH_PART_BACKWARDS(part, parts, member)                                                        \
    for (MrtiStateParts part = mrti_end_of_parts(parts); part != (parts);)                                   \
        if ((*--part)()->member)
// NOLINTEND(bugprone-macro-parentheses)

#endif
