#include "worlds.h"

#include <stdio.h>

#include "after.h"
#include "before.h"
#include "everything.h"
#include "format1.h"
#include "level.h"
#include "town.h"

Reports reports;

void fail_at(const char *file, int line, const char *what)
{
    (void)fprintf(stderr, "%s:%d: '%s' does not hold. Last reported: %s\n", file, line, what,
                  reports.message);
    abort();
}

KeptTint combine_tints(const KeptTint *parent, const KeptTint *child)
{
    return (KeptTint){parent->opacity * child->opacity};
}

EverythingTint multiply_tints(const EverythingTint *parent, const EverythingTint *child)
{
    return (EverythingTint){parent->opacity * child->opacity};
}

EverythingTint invert_tint(const EverythingTint *value)
{
    return (EverythingTint){value->opacity != 0 ? 1 / value->opacity : 0};
}

static void note_report(const MrtError *error, void *context)
{
    (void)context;
    reports.count++;
    reports.status = error->status;
    (void)snprintf(reports.message, sizeof reports.message, "%s", error->message);
    require(error->status != MRT_OK && *error->message && !strchr(error->message, '\n'));
}

static void *allocate(size_t size, void *context)
{
    (void)context;
    return malloc(size);
}

static void release(void *block, size_t size, void *context)
{
    (void)size, (void)context;
    free(block);
}

MrtiWorld *create_world(unsigned choice)
{
    MrtWorldDesc desc = {.capacity = WORLD_CAPACITY, .string_bytes = 512, .on_error = note_report};
    if (choice & WITH_ALLOCATOR)
        desc.allocator = (MrtAllocator){allocate, release, NULL};
    switch ((choice & SCHEMA_BITS) % SCHEMA_COUNT) {
    case KEPT: return (MrtiWorld *)kept_world_create(&desc);
    case BEFORE: return (MrtiWorld *)before_world_create(&desc);
    case AFTER: return (MrtiWorld *)after_world_create(&desc);
    case TOWN: return (MrtiWorld *)town_world_create(&desc);
    case LEVEL: return (MrtiWorld *)level_world_create(&desc);
    default: return (MrtiWorld *)everything_world_create(&desc);
    }
}

MrtiGetStatePart *const every_state_part[] = {
    mrti_strings_state_part,   mrti_entity_state_part,    mrti_store_state_part, mrti_relation_state_part,
    mrti_hierarchy_state_part, mrti_transform_state_part, mrti_event_state_part, mrti_index_state_part,
    mrti_tag_state_part,       mrti_group_state_part,     mrti_list_state_part,  NULL};
MrtiGetLoadPart *const every_load_part[] = {
    mrti_strings_load_part,   mrti_entity_load_part,    mrti_store_load_part, mrti_relation_load_part,
    mrti_hierarchy_load_part, mrti_transform_load_part, mrti_event_load_part, mrti_index_load_part,
    mrti_tag_load_part,       mrti_group_load_part,     mrti_list_load_part,  NULL};
MrtiGetScenePart *const every_scene_part[] = {mrti_index_scene_part, mrti_transform_scene_part,
                                              mrti_hierarchy_scene_part, mrti_relation_scene_part, NULL};

uint64_t hash_of(const MrtiWorld *w)
{
    return mrti_world_hash(w, every_state_part);
}

Bytes patch_between(const MrtiWorld *from, const MrtiWorld *to)
{
    const MrtWorld *a = (const MrtWorld *)from, *b = (const MrtWorld *)to;
    Bytes patch;
    require(mrt_world_make_patch(a, b, NULL, 0, &patch.size) == MRT_FULL);
    patch.data = malloc(patch.size);
    require(mrt_world_make_patch(a, b, patch.data, patch.size, &patch.size) == MRT_OK);
    return patch;
}

Bytes save_of(const MrtiWorld *w)
{
    size_t size = mrti_world_save_size(w, every_state_part);
    Bytes save = {malloc(size), size};
    require(mrti_world_save_memory(w, save.data, size, every_state_part) == MRT_OK);
    return save;
}

Bytes scene_of(const MrtiWorld *w)
{
    Bytes scene = {0};
    require(mrti_json_save_with(w, &(MrtJsonSaveDesc){.length = &scene.size}, every_scene_part) == MRT_OK);
    scene.data = malloc(scene.size + 1);
    require(mrti_json_save_with(w, &(MrtJsonSaveDesc){.text = (char *)scene.data, .size = scene.size + 1},
                                every_scene_part) == MRT_OK);
    return scene;
}
