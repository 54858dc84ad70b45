#include "base/layout.h"

#include "base/pages.h"
#include "base/subsystem.h"

enum { CACHE_LINE = 64, EVERYTHING = INT32_MAX };

MRTI_COLD void *mrti_layout_aligned(MrtiLayout *layout, MrtiLength length, size_t size, size_t align)
{
    const uint64_t most = SIZE_MAX / 2;
    if (layout->used > most || (size != 0 && length.capacity > (most - layout->used) / size)) {
        layout->failed = true;
        return NULL;
    }
    uint64_t bytes = (uint64_t)length.capacity * size;
    // Capacities tend to be powers of two. Without a stagger, the same index of every array would fall in
    // the same cache set.
    if (bytes >= 16384)
        layout->used += 3 * (uint64_t)CACHE_LINE;
    align = align < CACHE_LINE ? CACHE_LINE : align;
    uint64_t offset = (layout->used + align - 1) / align * align;
    layout->used = offset + bytes;
    if (!layout->base)
        return NULL;
    size_t needed = length.committed * size;
    if (layout->commits && needed != 0 && !mrti_pages_commit(layout->base + offset, needed)) {
        layout->refused = true;
        layout->failed = !layout->grows;
    }
    if (layout->discards)
        mrti_pages_discard(layout->base + offset + needed, (size_t)bytes - needed);
    return layout->base + offset;
}

MRTI_COLD void *mrti_layout_array(MrtiLayout *layout, MrtiLength length, size_t size)
{
    return mrti_layout_aligned(layout, length, size, CACHE_LINE);
}

MRTI_COLD MrtiBitset mrti_layout_bitset(MrtiLayout *layout, MrtiLength members)
{
    MrtiBitset set;
    set.summary = mrti_layout_array(layout, mrti_one_per(members, 64 * 64), sizeof(uint64_t));
    set.words = mrti_layout_array(layout, mrti_one_per(members, 64), sizeof(uint64_t));
    return set;
}

bool mrti_layout_reserves(const MrtWorldDesc *desc)
{
    return MRTI_VIRTUAL_MEMORY && !desc->buffer && !desc->allocator.allocate;
}

static bool commits_gradually(const MrtiWorld *w)
{
    return MRTI_EXPLICIT_COMMIT && mrti_layout_reserves(&w->desc);
}

static size_t header_size(const MrtiSchema *schema)
{
    return sizeof(MrtiWorld) + (size_t)mrti_end_of_relations(schema) * sizeof(MrtiStore);
}

static size_t block_align(const MrtiSchema *schema)
{
    size_t align = CACHE_LINE;
    for (MrtId i = 0; i < mrti_reflected_count(schema); i++)
        align = schema->types[i].align > align ? schema->types[i].align : align;
    return align;
}

typedef enum Pass { MEASURE, PLACE, DISCARD_REST } Pass;

// Returns the bytes used, or zero on failure.
static MRTI_COLD uint64_t lay_out(MrtiWorld *w, Pass pass)
{
    MrtiLayout layout = {.base = pass == MEASURE ? NULL : (unsigned char *)w,
                         .used = header_size(w->schema),
                         .first_commit = commits_gradually(w) ? 1024 : EVERYTHING,
                         .commits = pass == PLACE && commits_gradually(w),
                         .discards = pass == DISCARD_REST,
                         .grows = w->block != NULL};
    for (const MrtiSubsystem *const *each = w->subsystems; *each; each++)
        (*each)->layout(&layout, w);
    w->scratch_list = mrti_layout_array(&layout, layout.scratch, sizeof(uint32_t));
    w->scratch_table = mrti_layout_array(&layout, layout.entities, 2 * sizeof(uint32_t));
    return layout.failed || layout.refused ? 0 : layout.used;
}

MRTI_COLD size_t mrti_layout_size(const MrtiWorld *plan)
{
    MrtiWorld w = *plan;
    uint64_t used = lay_out(&w, MEASURE);
    return used != 0 ? (size_t)used + block_align(w.schema) : 0;
}

MRTI_COLD MrtiWorld *mrti_layout_place(const MrtiWorld *plan, void *block)
{
    MrtiWorld *w = (void *)((unsigned char *)block + (0 - (uintptr_t)block) % block_align(plan->schema));
    if (commits_gradually(plan) && !mrti_pages_commit(w, header_size(plan->schema)))
        return NULL;
    *w = *plan;
    return lay_out(w, PLACE) != 0 ? w : NULL;
}

MRTI_COLD bool mrti_layout_commit(MrtiWorld *w, uint32_t *committed, uint32_t wanted)
{
    uint32_t before = *committed;
    while (*committed < wanted && *committed != EVERYTHING)
        *committed = *committed < MRT_MAX_CAPACITY ? 2 * *committed : EVERYTHING;
    if (*committed == before || lay_out(w, PLACE) != 0)
        return true;
    *committed = before;
    return false;
}

MRTI_COLD void mrti_layout_discard(MrtiWorld *w, uint32_t *committed, uint32_t kept)
{
    uint32_t before = *committed;
    if (kept >= before || !mrti_layout_reserves(&w->desc))
        return;
    *committed = kept;
    lay_out(w, DISCARD_REST);
    *committed = before;
}
