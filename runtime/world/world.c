/* The life of a world: creating, clearing and destroying it. */
#include "world/world.h"

#include <string.h>

#include "base/guard.h"
#include "base/pages.h"
#include "base/report.h"
#include "base/subsystem.h"
#include "entity/destroy.h"
#include "handles/handles.h"
#include "mortise/internal/event.h"
#include "mortise/internal/identity.h"
#include "store/hooks.h"
#include "world/trim.h"

enum { DEFAULT_CAPACITY = 1 << 20, RESERVED_STRING_BYTES = 16 << 20, UP_FRONT_STRING_BYTES = 64 << 10 };

// Why no world can be made from the description, or NULL.
static const char *check_desc(const MrtiSchema *schema, const MrtWorldDesc *desc)
{
    if (schema->abi_version != MRTI_ABI_VERSION)
        return "its code was generated for another version of the Mortise runtime";
    if (desc->capacity > MRT_MAX_CAPACITY || desc->string_bytes > MRT_MAX_CAPACITY)
        return "capacity and string_bytes may be at most MRT_MAX_CAPACITY";
    if (!desc->allocator.allocate != !desc->allocator.release)
        return "an allocator needs both allocate and release";
    if (!desc->buffer && desc->buffer_size != 0)
        return "buffer_size is given without a buffer";
    if (!mrti_layout_reserves(desc) && desc->capacity == 0 && schema->capacity == 0)
        return "its memory is taken up front, so the description or the schema must state a capacity";
    return NULL;
}

// Fills in the defaults and the subsystems of a world that has its schema and description. Returns the size
// of its block, or zero.
static size_t complete_plan(MrtiWorld *plan)
{
    MrtWorldDesc *desc = &plan->desc;
    if (desc->capacity == 0)
        desc->capacity = plan->schema->capacity ? plan->schema->capacity : DEFAULT_CAPACITY;
    if (desc->string_bytes == 0)
        desc->string_bytes = mrti_layout_reserves(desc) ? RESERVED_STRING_BYTES : UP_FRONT_STRING_BYTES;
    const MrtiSubsystem **next = plan->subsystems;
    *next++ = mrti_entity_subsystem();
    *next++ = mrti_store_subsystem();
    *next++ = mrti_strings_subsystem();
    for (MrtiGetSubsystem *const *feature = plan->schema->features; feature && *feature; feature++)
        *next++ = (*feature)();
    return mrti_layout_size(plan);
}

MRTI_COLD size_t mrti_world_size(const MrtiSchema *schema, const MrtWorldDesc *desc)
{
    // The caller has no buffer yet, but asks about a world that will have one.
    MrtiWorld plan = {.schema = schema, .desc = desc ? *desc : (MrtWorldDesc){0}};
    plan.desc.buffer = &plan;
    const char *why = check_desc(schema, &plan.desc);
    size_t size = why ? 0 : complete_plan(&plan);
    if (size == 0)
        mrti_report(&plan.desc, why ? MRT_INVALID : MRT_NO_MEMORY, MRT_NULL, "cannot measure a world: %s",
                    why ? why : "it is larger than the address space");
    return size;
}

static void *take_block(const MrtWorldDesc *desc, size_t size)
{
    if (!desc->buffer && !desc->allocator.allocate)
        return mrti_pages_reserve(size, desc->huge_pages);
    if (desc->buffer && desc->buffer_size < size)
        return NULL;
    void *block = desc->buffer ? desc->buffer : desc->allocator.allocate(size, desc->allocator.context);
    return block ? memset(block, 0, size) : NULL;
}

static void return_block(MrtWorldDesc desc, void *block, size_t size)
{
    if (desc.buffer)
        return;
    if (desc.allocator.release)
        desc.allocator.release(block, size, desc.allocator.context);
    else
        mrti_pages_release(block, size);
}

static void report_no_block(const MrtWorldDesc *desc, size_t size)
{
    if (size == 0)
        mrti_report(desc, MRT_NO_MEMORY, MRT_NULL,
                    "cannot create a world: a capacity of %zu is larger than the address space",
                    desc->capacity);
    else if (desc->buffer)
        mrti_report(desc, MRT_NO_MEMORY, MRT_NULL,
                    "cannot create a world: it needs %zu bytes, and the buffer has %zu", size,
                    desc->buffer_size);
    else
        mrti_report(desc, MRT_NO_MEMORY, MRT_NULL,
                    "cannot create a world: %s refused the %zu bytes for a capacity of %zu",
                    desc->allocator.allocate ? "the allocator" : "the system", size, desc->capacity);
}

static void report_mismatch(const void *world, const char *cause)
{
    mrti_report(&((const MrtiWorld *)world)->desc, MRT_MISMATCH, MRT_NULL, "cannot use a world: %s", cause);
}

MRTI_COLD MrtiWorld *mrti_world_create(const MrtiSchema *schema, const MrtWorldDesc *desc)
{
    MrtiWorld plan = {.schema = schema, .desc = desc ? *desc : (MrtWorldDesc){0}, .tick = 1};
    const char *why = check_desc(schema, &plan.desc);
    if (why) {
        mrti_report(&plan.desc, MRT_INVALID, MRT_NULL, "cannot create a world: %s", why);
        return NULL;
    }
    size_t size = complete_plan(&plan);
    void *block = size != 0 ? take_block(&plan.desc, size) : NULL;
    MrtiWorld *w = block ? mrti_layout_place(&plan, block) : NULL;
    if (!w) {
        if (block)
            return_block(plan.desc, block, size);
        report_no_block(&plan.desc, size);
        return NULL;
    }
    w->identity = mrti_identity(schema, schema->header_hashes());
    w->identity.report_mismatch = report_mismatch;
    w->block = block;
    w->block_size = size;
    MRTI_CALL_SUBSYSTEMS(w, init, w);
    for (size_t i = 0; !w->init_failed && i < schema->literal_count; i++)
        w->init_failed = mrti_string_intern(w, schema->literals[i]) == 0;
    if (w->init_failed) {
        return_block(plan.desc, block, size);
        return NULL;
    }
    return w;
}

MRTI_COLD MrtStatus mrti_world_clear(MrtiWorld *w)
{
    if (!mrti_may(w, MRTI_WHOLE_WORLD))
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "clear", "the world");
    unsigned outer = mrti_restrict(w, MRTI_CLEARING);
    MRTI_EACH_MEMBER (index, &w->entities.alive, w->entities.limit)
        mrti_queue_destroy(w, index);
    mrti_finish_destroys(w);
    // Pools go last, because the hooks of components release what they hold there.
    MRTI_EACH_POOL (pool, w)
        MRTI_EACH_MEMBER (index, &pool->present, pool->handles->limit)
            mrti_store_remove(w, pool, mrti_handle_at(pool->handles, index));
    MRTI_EACH_STORE (store, w) {
        if (store->flags & MRTI_PACKED)
            mrti_drop_holes(store);
        if (store->type->role == MRT_ROLE_POOL)
            mrti_handles_reset(store->handles);
    }
    mrti_handles_reset(&w->entities);
    mrti_world_trim(w, true);
    mrti_reset_singletons(w);
    if (w->events)
        w->events->clear(w);
    mrti_end_restriction(w, outer);
    return MRT_OK;
}

void mrti_world_free(MrtiWorld *w)
{
    return_block(w->desc, w->block, w->block_size);
}

void mrti_world_destroy(MrtiWorld *w)
{
    if (!w)
        return;
    if (!mrti_may(w, MRTI_WHOLE_WORLD)) {
        mrti_refuse(w, MRT_BUSY, MRT_NULL, "destroy", "the world");
        return;
    }
    if (mrti_has_removed_hooks(w))
        mrti_world_clear(w);
    mrti_world_free(w);
}

MrtTick mrti_world_tick(MrtiWorld *w)
{
    if (!mrti_may(w, MRTI_RESTRUCTURE)) {
        // Other threads are reading the tick. The previous one misses no change.
        mrti_refuse(w, MRT_BUSY, MRT_NULL, "tick", "the world");
        return w->tick - 1;
    }
    return w->tick++;
}
