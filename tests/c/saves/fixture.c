#define _POSIX_C_SOURCE 200809L // NOLINT: mkdtemp needs it.
#include "fixture.h"

#include "handles/handles.h"

#include <dirent.h>
#include <stdio.h>
#include <unistd.h>

KeptWorld *source, *target;
static char folder[4096];

KeptTint combine_tints(const KeptTint *parent, const KeptTint *child)
{
    return (KeptTint){parent->opacity * child->opacity};
}

KeptWorld *make_world(MrtWorldDesc desc)
{
    desc.on_error = record_error;
    KeptWorld *w = kept_world_create(&desc);
    require(w);
    return w;
}

static size_t scan_folder(bool empty_it)
{
    DIR *listing = opendir(folder);
    require(listing);
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] != '.') {
            require(!empty_it || remove(entry->d_name) == 0);
            count++;
        }
    }
    closedir(listing);
    return count;
}

size_t count_files(void)
{
    return scan_folder(false);
}

void create_worlds(void)
{
    const char *parent = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/mortise-saves-XXXXXX", parent ? parent : "/tmp");
    require(mkdtemp(folder) && chdir(folder) == 0);
    source = make_world((MrtWorldDesc){0});
    target = make_world((MrtWorldDesc){0});
}

void destroy_worlds(void)
{
    scan_folder(true);
    require(chdir("/") == 0 && rmdir(folder) == 0);
    ck_assert_pstr_eq(kept_world_validate(source), NULL);
    ck_assert_pstr_eq(kept_world_validate(target), NULL);
    kept_world_destroy(source);
    kept_world_destroy(target);
    ck_assert_msg(claim_error(MRT_OK), "Unclaimed: %s", errors.message);
}

static void add_values(KeptWorld *w, const MrtEntity *e)
{
    KeptMeshKey erased = kept_mesh_insert(w, kept_mesh_default());
    KeptMeshKey mesh = kept_mesh_insert(w, (KeptMesh){.path = kept_string_intern(w, "café.obj")});
    kept_mesh_erase(w, erased);
    kept_numbers_set(w, e[0],
                     (KeptNumbers){true, 'q', INT8_MIN, -300, -70000, INT64_MIN, 200, 60000, 4000000000u,
                                   UINT64_MAX, -5, 6, 0.1f, -0.1, 2.5L});
    for (int i = 4; i >= 0; i--)
        kept_bag_add(w, e[i]);
    kept_bag_remove(w, e[3]);
    kept_bag_remove(w, e[1]);
    KeptBag *bag = kept_bag_edit(w, e[0]);
    bag->slots[1] = (KeptSlot){9, kept_string_intern(w, "arrows"), KEPT_MOOD_LOST};
    bag->grid[1][2] = -12;
    memcpy(bag->title, "loot", sizeof "loot");
    bag->owner = e[2];
    bag->mesh = mesh;
    kept_sound_set(w, e[1], (KeptSound){.id = 11, .mesh = mesh, .started = {1, 2}, .voice = 3});
    kept_view_edit(w)->centre = (MrtDVec2){1.5, -2.5};
    kept_view_edit(w)->follows = e[1];
}

static void add_trees(KeptWorld *w, const MrtEntity *e)
{
    kept_scene_set_parent(w, e[2], e[0]);
    kept_scene_set_parent(w, e[1], e[0]);
    kept_follows_set_parent(w, e[3], e[4]);
    kept_follows_set_parent(w, e[4], e[3]);
    for (int i = 0; i < 3; i++) {
        kept_pose_add(w, e[i]);
        kept_pose_set_local(w, e[i], (MrtTrs3){{(float)i + 1, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}});
        kept_fade_add(w, e[i]);
        kept_fade_set_local(w, e[i], (KeptTint){0.5f});
    }
    kept_pose_pin(w, e[2]);
    kept_icon_add(w, e[3]);
    kept_icon_set_local(w, e[3], (MrtTrs2){{3, 4}, 90, {2, 2}});
}

// Release 0.1 gave each mask a whole block at once, and the kept file has such a one.
static void add_block_for(MrtiHandles *handles, KeptMask mask)
{
    mrti_handles_unindex(handles);
    uint32_t group = mrti_handles_group(handles, mask.words, 1);
    handles->group_spawns[group] = MRTI_COMMON;
    memset(handles->word_groups + handles->limit / 64, (int)group, MRTI_BLOCK_WORDS);
    handles->limit += MRTI_BLOCK;
    mrti_handles_reindex(handles);
}

void populate(KeptWorld *w)
{
    MrtEntity e[7], spawned[2];
    for (size_t i = 0; i < COUNT_OF(e); i++)
        e[i] = kept_entity_create(w);
    // Ageing an index to its last generation by hand spares two billion respawns.
    e[5].generation = mrti_entities(w)->generations[e[5].index] = UINT32_MAX - 2;
    kept_entity_destroy(w, e[5]);
    kept_entity_destroy(w, e[6]);
    add_block_for(&((MrtiWorld *)w)->entities, KEPT_MASK(KEPT_ID_BODY, KEPT_ID_FROZEN));
    kept_entity_spawn(w, KEPT_MASK(KEPT_ID_BODY, KEPT_ID_FROZEN), 2, spawned);
    kept_body_edit(w, spawned[1])->position = (MrtVec3){1, 2, 3};
    kept_entity_destroy_later(w, spawned[0]);
    add_values(w, e);
    add_trees(w, e);
    require(claim_error(MRT_OK));
}

Bytes save_of(const KeptWorld *w)
{
    size_t size = kept_world_save_size(w);
    Bytes save = {malloc(size), size};
    require(kept_world_save_memory(w, save.data, size) == MRT_OK);
    return save;
}

MrtStatus transfer(void)
{
    Bytes save = save_of(source);
    MrtStatus status = kept_world_load_memory(target, save.data, save.size);
    free(save.data);
    return status;
}

static void *allocate(size_t size, void *context)
{
    Heap *heap = context;
    if (++heap->calls == heap->failing_call)
        return NULL;
    char *block = malloc(size + 1);
    require(block);
    heap->live_bytes += size;
    heap->peak_bytes = heap->live_bytes > heap->peak_bytes ? heap->live_bytes : heap->peak_bytes;
    return memset(block + 1, 0xa5, size);
}

static void release(void *block, size_t size, void *context)
{
    ((Heap *)context)->live_bytes -= size;
    free((char *)block - 1);
}

MrtAllocator allocator_of(Heap *heap)
{
    return (MrtAllocator){allocate, release, heap};
}
