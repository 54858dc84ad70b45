/* Hooks on load. They own heap memory here, so a sanitizer sees a leak or a double free. */
#include "fixture.h"

FIXTURE(create_worlds, destroy_worlds);

// A capital for each `added` hook and a small letter for each `removed` one: M for a mesh, S for a sound.
static char calls[32];

static void note(char call)
{
    require(strlen(calls) + 1 < sizeof calls);
    calls[strlen(calls)] = call;
}

static void mesh_added(KeptWorld *w, KeptMeshKey key, KeptMesh *mesh, void *context)
{
    (void)context;
    require(!mesh->vertices && kept_mesh_get(w, key) == mesh);
    mesh->vertices = malloc(1);
    note('M');
}

static void mesh_removed(KeptWorld *w, KeptMeshKey key, KeptMesh *mesh, void *context)
{
    (void)context;
    require(mesh->vertices && kept_mesh_get(w, key) == mesh);
    free(mesh->vertices);
    note('m');
}

static void sound_added(KeptWorld *w, MrtEntity e, KeptSound *sound, void *to_destroy)
{
    require(!sound->samples && kept_mesh_get(w, sound->mesh)->vertices);
    require(to_destroy || kept_world_hash(w) == kept_world_hash(source));
    require(kept_world_load(w, "slot.sav") == MRT_BUSY && claim_error(MRT_BUSY));
    require(kept_world_save(w, "slot.sav") == MRT_BUSY && claim_error(MRT_BUSY));
    sound->samples = malloc(1);
    note('S');
    if (to_destroy && !mrt_same(e, *(MrtEntity *)to_destroy))
        kept_entity_destroy(w, *(MrtEntity *)to_destroy);
}

static void sound_removed(KeptWorld *w, MrtEntity e, KeptSound *sound, void *context)
{
    (void)context;
    require(sound->samples && kept_entity_alive(w, e) && kept_mesh_has(w, sound->mesh));
    free(sound->samples);
    note('s');
}

// The source gets a mesh and two sounds. Returns the owner of the second.
static MrtEntity set_hooks(MrtEntity *to_destroy)
{
    memset(calls, 0, sizeof calls);
    populate(source);
    MrtEntity last = kept_entity_create(source);
    kept_sound_add(source, last)->mesh = kept_sound_get(source, kept_view_get(source)->follows)->mesh;
    kept_mesh_set_hooks(target, (KeptMeshHooks){mesh_added, mesh_removed, NULL});
    kept_sound_set_hooks(target, (KeptSoundHooks){sound_added, sound_removed, to_destroy});
    return last;
}

TEST(old_values_leave_and_then_new_ones_arrive)
{
    set_hooks(NULL);
    assert_ok(transfer());
    ck_assert_str_eq(calls, "MSS");
    assert_ok(transfer());
    ck_assert_str_eq(calls, "MSSssmMSS");
    assert_ok(kept_world_clear(target));
    ck_assert_str_eq(calls, "MSSssmMSSssm");
}

TEST(a_failed_load_runs_no_hook)
{
    set_hooks(NULL);
    assert_ok(transfer());
    KeptWorld *large = make_world((MrtWorldDesc){.capacity = 5000});
    assert_ok(kept_entity_spawn(large, KEPT_MASK(KEPT_ID_SOUND), 5000, NULL));
    assert_ok(kept_world_save(large, "large.sav"));
    kept_world_destroy(large);
    assert_refused(kept_world_load(target, "large.sav"), MRT_FULL);
    ck_assert_str_eq(calls, "MSS");
}

TEST(a_hook_may_destroy_a_value_that_is_still_due)
{
    static MrtEntity to_destroy;
    to_destroy = set_hooks(&to_destroy);
    assert_ok(transfer());
    ck_assert_str_eq(calls, "MSSs");
    ck_assert(!kept_entity_alive(target, to_destroy));
}
