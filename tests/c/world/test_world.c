/* Whole worlds, and their singletons. */
#include "core_fixture.h"

#include <string.h>

FIXTURE(create_world, destroy_world);

TEST(a_world_needs_no_description_and_shares_nothing)
{
    CoreWorld *other = core_world_create(NULL);
    MrtEntity e = scored(1);
    core_camera_edit(w)->fov = 45;
    ck_assert(!core_entity_alive(other, e));
    ck_assert_float_eq(core_camera_get(other)->fov, 60);
    ck_assert_int_eq(core_entity_destroy(other, e), MRT_DEAD);
    ck_assert(core_entity_alive(w, e));
    core_world_destroy(other);
    core_world_destroy(NULL);
}

TEST(the_default_capacity_is_1048576)
{
    assert_ok(core_entity_spawn(w, CORE_MASK_NONE, 1048576, NULL));
    assert_fails(mrt_is_null(core_entity_create(w)), MRT_FULL);
}

TEST(a_singleton_starts_at_its_defaults_and_never_moves)
{
    const CoreCamera *camera = core_camera_get(w);
    ck_assert(camera->fov == 60 && camera->rotation.w == 1 && camera->rotation.x == 0);
    ck_assert(camera->view == CORE_DEBUG_VIEW_NORMALS && mrt_is_null(camera->follows));
    CoreCamera zoomed = core_camera_default();
    zoomed.fov = 20;
    ck_assert_ptr_eq(core_camera_set(w, zoomed), camera);
    ck_assert_ptr_eq(core_camera_edit(w), camera);
    ck_assert_float_eq(camera->fov, 20);
}

TEST(a_clear_resets_all_but_strings_and_revives_nothing)
{
    MrtEntity e = scored(1);
    CoreMeshKey key = core_mesh_insert(w, core_mesh_default());
    MrtString name = core_string_intern(w, "albedo");
    core_camera_edit(w)->fov = 45;
    assert_ok(core_world_clear(w));
    ck_assert(core_entity_count(w) == 0 && core_score_count(w) == 0 && core_mesh_count(w) == 0);
    ck_assert_float_eq(core_camera_get(w)->fov, 60);
    ck_assert_str_eq(core_string_text(w, name), "albedo");

    ck_assert_uint_eq(scored(2).index, e.index);
    ck_assert_uint_eq(core_mesh_insert(w, core_mesh_default()).index, key.index);
    ck_assert(!core_entity_alive(w, e) && !core_mesh_has(w, key));
}

static void keep_status(const MrtError *error, void *context)
{
    *(MrtStatus *)context = error->status;
}

TEST(the_error_callback_gets_the_context_of_the_description)
{
    MrtStatus status = MRT_OK;
    CoreWorld *other = core_world_create(&(MrtWorldDesc){.on_error = keep_status, .context = &status});
    core_score_add(other, MRT_NULL);
    ck_assert_int_eq(status, MRT_DEAD);
    core_world_destroy(other);
}

TEST(each_status_has_a_text_of_its_own)
{
    for (MrtStatus a = MRT_OK; a <= MRT_TAKEN + 1; a++) {
        for (MrtStatus b = MRT_OK; b < a; b++)
            require(strcmp(mrt_status_text(a), mrt_status_text(b)) != 0);
    }
}

TEST(a_world_is_refused_if_the_strings_of_its_defaults_do_not_fit)
{
    assert_fails(!core_world_create(&(MrtWorldDesc){.string_bytes = 4, .on_error = record_error}), MRT_FULL);
}

TEST(a_table_of_another_runtime_is_refused)
{
    MrtiSchema schema = {.abi_version = MRTI_ABI_VERSION + 1};
    assert_fails(!mrti_world_create(&schema, &(MrtWorldDesc){.on_error = record_error}), MRT_INVALID);
    ck_assert_ptr_nonnull(strstr(errors.message, "another version"));
}

// Only a 32-bit target can meet this with a schema's types, so the test makes one up.
TEST(a_world_larger_than_the_address_space_is_refused)
{
    MrtType vast = {.name = "Vast", .direct = true, .size = SIZE_MAX / 64, .align = 1};
    MrtiSchema schema = {.abi_version = MRTI_ABI_VERSION, .types = &vast, .id_count = 1, .type_count = 1};
    MrtWorldDesc desc = {.capacity = 1024, .on_error = record_error};
    assert_fails(mrti_world_size(&schema, &desc) == 0, MRT_NO_MEMORY);
    assert_fails(!mrti_world_create(&schema, &desc), MRT_NO_MEMORY);
    ck_assert_ptr_nonnull(strstr(errors.message, "larger than the address space"));
}
