/* Adopting a world: saves it, loads that into a world of today's schema, carries over what a save leaves out,
 * and frees the old one. The old world's tables are read, but none of its library's code is called, except
 * for its allocator and its on_error. */
#include "base/guard.h"
#include "extras/adopt/carry.h"
#include "mortise/dynamic.h"
#include "mortise/internal/calls.h"
#include "mortise/internal/identity.h"
#include "world/world.h"

static MrtStatus refuse_adoption(const MrtWorldDesc *desc, MrtStatus status, const char *cause)
{
    return mrti_report(desc, status, MRT_NULL, "cannot adopt a world: %s", cause);
}

// Nothing but the identity of a world may be read until this has passed.
static bool is_readable(const MrtiWorld *old, const MrtWorldDesc *desc, const MrtiIdentity *expected)
{
    const char *cause = old ? mrti_runtime_mismatch(&old->identity, expected) : "it is NULL";
    if (cause && old && !desc->on_error && old->identity.magic == MRTI_WORLD_MAGIC)
        old->identity.report_mismatch(old, cause);
    else if (cause)
        refuse_adoption(desc, old ? MRT_MISMATCH : MRT_INVALID, cause);
    return !cause;
}

static MrtStatus check_adoption(const MrtiWorld *old, const MrtWorldDesc *desc, const MrtLoadDesc *options,
                                const MrtiAdopter *adopter)
{
    MrtiIdentity linked = mrti_identity(adopter->schema, adopter->schema->header_hashes());
    if (mrti_mismatch(&linked, &adopter->identity))
        return refuse_adoption(desc, MRT_MISMATCH,
                               "the generated code that is linked does not match the header. Give each "
                               "version of the library its own copy, and keep its symbols local");
    if (!mrti_may(old, MRTI_WHOLE_WORLD))
        return refuse_adoption(desc, MRT_BUSY, mrti_cause(old, MRT_BUSY, MRT_NULL));
    if (options->path || options->data)
        return refuse_adoption(desc, MRT_INVALID, "its options must not name a save");
    if (!options->allocator.allocate != !options->allocator.release ||
        !desc->allocator.allocate != !desc->allocator.release)
        return refuse_adoption(desc, MRT_INVALID, "an allocator needs both allocate and release");
    return MRT_OK;
}

// A buffer was measured from the description as it is, so that takes over no limit.
static MrtWorldDesc with_old_limits(MrtWorldDesc desc, const MrtiWorld *old, const MrtiSchema *schema)
{
    if (!desc.buffer && desc.capacity == 0 &&
        (schema->capacity == old->schema->capacity || schema->capacity == 0))
        desc.capacity = old->desc.capacity;
    if (!desc.buffer && desc.string_bytes == 0)
        desc.string_bytes = old->desc.string_bytes;
    return desc;
}

static bool reuses_buffer(const MrtWorldDesc *desc, const MrtiWorld *old)
{
    uintptr_t buffer = (uintptr_t)desc->buffer, block = (uintptr_t)old->block;
    return desc->buffer && (block - buffer < desc->buffer_size || buffer - block < old->block_size);
}

// A world in working memory, which is sure to fit the buffer once the old one has left it.
static MrtiWorld *create_stand_in(const MrtiLoader *in, MrtWorldDesc desc)
{
    size_t size = mrti_world_size(in->schema, &desc);
    if (size > desc.buffer_size)
        mrti_report(&desc, MRT_NO_MEMORY, MRT_NULL,
                    "cannot adopt a world: it needs %zu bytes, and the buffer has %zu", size,
                    desc.buffer_size);
    if (size == 0 || size > desc.buffer_size)
        return NULL;
    desc.buffer = NULL;
    desc.buffer_size = 0;
    desc.allocator = in->allocator;
    return mrti_world_create(in->schema, &desc);
}

static void read_old_world(MrtiLoader *in, const MrtiWorld *old, MrtiLoadParts parts)
{
    // The old schema may have a feature that today's has not, whose loss is to be reported.
    const MrtWorld *base = (const MrtWorld *)old;
    size_t size = mrt_world_save_size(base);
    unsigned char *save = mrti_load_allocate(in, size, 1);
    if (save && mrt_world_save_memory(base, save, size) != MRT_OK)
        mrti_load_fail(in, MRT_FULL, "it is past the limits of a save");
    mrti_read_save(in, save, size, NULL, parts);
    mrti_carry_types(in, old);
}

// Frees the old world, and returns the one that the user gets. This cannot fail.
static MrtiWorld *take_place_of(MrtiWorld *old, MrtiWorld *loaded, const MrtWorldDesc *desc,
                                MrtiStateParts parts)
{
    MrtTick tick = old->tick;
    uint64_t births = old->births;
    mrti_world_free(old);
    MrtiWorld *w = loaded;
    if (loaded->desc.buffer != desc->buffer) {
        w = mrti_world_create(loaded->schema, desc);
        mrti_world_copy(w, loaded, parts);
        mrti_world_free(loaded);
    }
    w->desc.on_error = desc->on_error;
    w->desc.context = desc->context;
    // The program may hold ticks of the old world, and every value must count as changed since those.
    w->replaced_at = tick > w->tick ? tick : w->tick;
    w->tick = w->replaced_at + 1;
    w->births += births + 1;
    w->history_start = w->births;
    return w;
}

MrtiWorld *mrti_world_adopt(MrtWorld *base, const MrtWorldDesc *desc, const MrtLoadDesc *options,
                            const MrtiAdopter *adopter)
{
    MrtiWorld *old = (MrtiWorld *)base;
    MrtWorldDesc wanted = desc ? *desc : (MrtWorldDesc){0};
    MrtLoadDesc load = options ? *options : (MrtLoadDesc){0};
    if (!is_readable(old, &wanted, &adopter->identity))
        return NULL;
    MrtWorldDesc reporting = wanted = with_old_limits(wanted, old, adopter->schema);
    if (!reporting.on_error) {
        reporting.on_error = old->desc.on_error;
        reporting.context = old->desc.context;
    }
    if (check_adoption(old, &reporting, &load, adopter) != MRT_OK)
        return NULL;

    MrtiLoader in;
    mrti_load_begin(&in, adopter->schema, load.allocator.allocate ? load.allocator : wanted.allocator);
    in.world = reuses_buffer(&wanted, old) ? create_stand_in(&in, reporting)
                                           : mrti_world_create(in.schema, &reporting);
    if (!in.world)
        return NULL;
    in.world->desc.on_error = NULL; // The loader words the one report.
    read_old_world(&in, old, adopter->load_parts);
    if (load.refuse_drops)
        mrti_refuse_drops(&in);
    MrtiWorld *w = mrti_load_ok(&in) ? take_place_of(old, in.world, &wanted, adopter->state_parts) : NULL;
    if (!w)
        mrti_world_free(in.world);
    mrti_load_end(&in, w ? load.on_drop : NULL, load.context);
    if (!w)
        refuse_adoption(&reporting, in.status, in.cause);
    return w;
}
