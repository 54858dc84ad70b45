/* Entities as a value: their handles, and which of them await the sweep. */
#include "handles/state.h"
#include "base/guard.h"
#include "base/report.h"
#include "extras/check/compare.h"
#include "extras/check/validate.h"
#include "extras/copy/clone.h"
#include "extras/copy/copy.h"
#include "extras/save/writer.h"
#include "handles/handles.h"

static MrtStatus prepare_entities_copy(const MrtiCopy *copy)
{
    return mrti_handles_prepare_copy(copy, "the world", &copy->dst->entities, &copy->src->entities);
}

static void copy_entities(const MrtiCopy *copy)
{
    mrti_handles_copy(&copy->dst->entities, &copy->src->entities);
    mrti_copy_bitset(&copy->dst->deferred, &copy->src->deferred, copy->entities);
    copy->dst->any_deferred = copy->src->any_deferred;
}

static void write_handles_and_marks(MrtiWriter *out, const MrtiWorld *w, const void *item)
{
    (void)item;
    mrti_handles_write(out, &w->entities);
    mrti_write_set(out, &w->deferred, w->entities.limit);
}

static void write_entities(MrtiWriter *out, const MrtiWorld *w)
{
    mrti_write_section(out, MRTI_SECTION_ENTITIES, "", write_handles_and_marks, w, NULL);
}

static bool deferral_differs(MrtiComparing *c, uint32_t index)
{
    return mrti_only_one_has(&c->a->deferred, &c->b->deferred, index) &&
           mrti_found_difference(c, NULL, "it awaits the sweep in only one world");
}

static const char *validate_entities(const MrtiWorld *w)
{
    uint32_t count;
    MRTI_PASS_ON(mrti_handles_validate(&w->entities));
    MRTI_PASS_ON(mrti_validate_set(&w->entities, &w->deferred, &count));
    MRTI_REQUIRE(count == 0 || w->any_deferred, "the sweep would miss an entity");
    MRTI_PASS_ON(mrti_validate_set(&w->entities, &w->dying, &count));
    MRTI_REQUIRE(count == w->destroy_count && (count == 0 || !mrti_may(w, MRTI_WHOLE_WORLD)),
                 "a destroy was left unfinished");
    return NULL;
}

// Unlike a spawn's entities, clones differ in their masks, and each mask may open a block of its own.
static MrtStatus commit_for_clones(MrtiCloning *c)
{
    MrtiHandles *handles = &c->dst->entities;
    uint32_t end = handles->limit + c->count + mrti_min(c->count, MRTI_MAX_GROUPS) * MRTI_BLOCK;
    if (mrti_layout_commit(c->dst, &handles->committed, mrti_min(end, handles->capacity)))
        return MRT_OK;
    return mrti_refuse(c->dst, MRT_NO_MEMORY, MRT_NULL, "create", "entities");
}

MRTI_DEFINE_STATE_PART(entity, prepare_entities_copy, copy_entities, write_entities, deferral_differs, NULL,
                       validate_entities, NULL, commit_for_clones, NULL)
