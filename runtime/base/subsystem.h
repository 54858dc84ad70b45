/* What a subsystem does in the life of a world. The core calls a feature only through this table, so a schema
 * that does not declare the feature links none of it. */
#ifndef MORTISE_SUBSYSTEM_H
#define MORTISE_SUBSYSTEM_H

#include "base/layout.h"

typedef struct MrtiSubsystem {
    /// Places its arrays. It runs to measure the world, to create it, and whenever more pages are committed.
    void (*layout)(MrtiLayout *layout, MrtiWorld *w);
    /// Runs once, when every subsystem has its arrays, and may set w->init_failed. This and the rest may be
    /// NULL.
    void (*init)(MrtiWorld *w);
    /// Cuts every link between the living and the entities in w->destroy_queue, whose hooks have run.
    void (*unlink_dying)(MrtiWorld *w);
    /// Then forgets some of those entities, a word at a time.
    void (*forget)(MrtiWorld *w, uint32_t word, uint64_t bits);
    /// Brings up to date whatever a read would write, since several threads are about to read.
    void (*before_parallel)(MrtiWorld *w);
} MrtiSubsystem;

/// Defines mrti_<name>_subsystem. Leaving a member out does not compile.
#define MRTI_DEFINE_SUBSYSTEM(name, layout, init, unlink_dying, forget, before_parallel)                     \
    const MrtiSubsystem *mrti_##name##_subsystem(void)                                                       \
    {                                                                                                        \
        static const MrtiSubsystem table = {layout, init, unlink_dying, forget, before_parallel};            \
        return &table;                                                                                       \
    }

MrtiGetSubsystem mrti_strings_subsystem, mrti_entity_subsystem, mrti_store_subsystem;

/// Calls a member of each of the world's subsystems that has it.
#define MRTI_CALL_SUBSYSTEMS(w, member, ...)                                                                 \
    for (const MrtiSubsystem *const *each = (w)->subsystems; *each; each++)                                  \
        if ((*each)->member)                                                                                 \
    (*each)->member(__VA_ARGS__)

#endif
