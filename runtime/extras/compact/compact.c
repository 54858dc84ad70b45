#include "extras/compact/compact.h"

#include <string.h>

#include "base/guard.h"
#include "base/report.h"
#include "mortise/internal/slotmap.h"
#include "world/trim.h"

#define CALL_COMPACT_PARTS(parts, member, c)                                                                 \
    for (MrtiCompactParts part = parts; *part; part++)                                                       \
        if ((*part)()->member)                                                                               \
    (*part)()->member(c)

// The strings' lookup table has room for this, and is rebuilt afterwards anyway.
static void mark_held_strings(MrtiCompaction *c, MrtiCompactParts parts)
{
    const MrtiStrings *strings = &c->world->strings;
    c->strings = memset(strings->lookup, 0, (strings->count + 1) * sizeof *c->strings);
    c->marks_strings = true;
    CALL_COMPACT_PARTS(parts, each_value, c);
    c->marks_strings = false;
}

static void report_moves(const MrtiCompaction *c, const MrtCompactDesc *desc)
{
    unsigned outer = mrti_restrict(c->world, MRTI_FROZEN);
    for (uint32_t index = 0; index < c->limit; index++)
        if ((c->old_generations[index] & 1) && c->new_indexes[index] != index)
            desc->on_move((MrtEntity){index, c->old_generations[index]},
                          mrti_handle_at(&c->world->entities, c->new_indexes[index]), desc->context);
    mrti_end_restriction(c->world, outer);
}

static void give_memory_back(const MrtiCompaction *c)
{
    MrtiWorld *w = c->world;
    size_t size = c->limit * sizeof(uint32_t);
    mrti_compact_discard(c, c->new_indexes, size);
    mrti_compact_discard(c, c->old_generations, size);
    mrti_compact_discard(c, w->scratch_list, size);
    mrti_compact_discard(c, w->scratch_table, 2 * size);
    mrti_world_trim(w, false);
}

MrtStatus mrti_world_compact(MrtiWorld *w, const MrtCompactDesc *desc, MrtiCompactParts parts)
{
    if (!mrti_may(w, MRTI_WHOLE_WORLD))
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "compact", "the world");
    MrtCompactDesc options = desc ? *desc : (MrtCompactDesc){0}; // It may lie in a value that moves.
    // Both queues are empty outside hooks, and unlike the scratch they outlast whatever on_move reads.
    MrtiCompaction c = {.world = w,
                        .limit = w->entities.limit,
                        .new_indexes = w->pending_added,
                        .old_generations = w->destroy_queue};
    mrti_choose_indexes(&c, parts);
    memcpy(c.old_generations, w->entities.generations, c.limit * sizeof *c.old_generations);
    memset(w->scratch_table, 0, c.limit * sizeof *w->scratch_table);
    if (options.free_strings && w->strings.count != 0)
        mark_held_strings(&c, parts);

    CALL_COMPACT_PARTS(parts, move, &c);
    CALL_COMPACT_PARTS(parts, each_value, &c);
    CALL_COMPACT_PARTS(parts, finish, &c);
    w->history_start = ++w->births;
    if (options.on_move)
        report_moves(&c, &options);
    give_memory_back(&c);
    return MRT_OK;
}
