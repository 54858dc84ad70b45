/* Whole worlds, and their singletons. */
#include "lab.h"

#include <string.h>

START_TEST(a_world_needs_no_description_and_shares_nothing)
{
    LabWorld *other = lab_world_create(NULL);
    MrtEntity e = scored(1);
    lab_camera_edit(w)->fov = 45;
    ck_assert(!lab_entity_alive(other, e));
    ck_assert_float_eq(lab_camera_get(other)->fov, 60);
    ck_assert_int_eq(lab_entity_destroy(other, e), MRT_DEAD);
    ck_assert(lab_entity_alive(w, e));
    lab_world_destroy(other);
    lab_world_destroy(NULL);
}
END_TEST

START_TEST(the_default_capacity_is_1048576)
{
    assert_ok(lab_entity_spawn(w, LAB_MASK_NONE, 1048576, NULL));
    assert_fails(mrt_is_null(lab_entity_create(w)), MRT_FULL);
}
END_TEST

START_TEST(a_singleton_starts_at_its_defaults_and_never_moves)
{
    const LabCamera *camera = lab_camera_get(w);
    ck_assert(camera->fov == 60 && camera->rotation.w == 1 && camera->rotation.x == 0);
    ck_assert(camera->view == LAB_DEBUG_VIEW_NORMALS && mrt_is_null(camera->follows));
    LabCamera zoomed = lab_camera_default();
    zoomed.fov = 20;
    ck_assert_ptr_eq(lab_camera_set(w, zoomed), camera);
    ck_assert_ptr_eq(lab_camera_edit(w), camera);
    ck_assert_float_eq(camera->fov, 20);
}
END_TEST

START_TEST(a_clear_resets_all_but_strings_and_revives_nothing)
{
    MrtEntity e = scored(1);
    LabMeshKey key = lab_mesh_insert(w, lab_mesh_default());
    MrtString name = lab_string_intern(w, "albedo");
    lab_camera_edit(w)->fov = 45;
    assert_ok(lab_world_clear(w));
    ck_assert(lab_entity_count(w) == 0 && lab_score_count(w) == 0 && lab_mesh_count(w) == 0);
    ck_assert_float_eq(lab_camera_get(w)->fov, 60);
    ck_assert_str_eq(lab_string_text(w, name), "albedo");

    ck_assert_uint_eq(scored(2).index, e.index);
    ck_assert_uint_eq(lab_mesh_insert(w, lab_mesh_default()).index, key.index);
    ck_assert(!lab_entity_alive(w, e) && !lab_mesh_has(w, key));
}
END_TEST

static void keep_status(const MrtError *error, void *context)
{
    *(MrtStatus *)context = error->status;
}

START_TEST(the_error_callback_gets_the_context_of_the_description)
{
    MrtStatus status = MRT_OK;
    LabWorld *other = lab_world_create(&(MrtWorldDesc){.on_error = keep_status, .context = &status});
    lab_score_add(other, MRT_NULL);
    ck_assert_int_eq(status, MRT_DEAD);
    lab_world_destroy(other);
}
END_TEST

START_TEST(each_status_has_a_text_of_its_own)
{
    for (MrtStatus a = MRT_OK; a <= MRT_TOO_NEW + 1; a++) {
        for (MrtStatus b = MRT_OK; b < a; b++)
            require(strcmp(mrt_status_text(a), mrt_status_text(b)) != 0);
    }
}
END_TEST

START_TEST(a_world_is_refused_if_the_strings_of_its_defaults_do_not_fit)
{
    assert_fails(!lab_world_create(&(MrtWorldDesc){.string_bytes = 4, .on_error = record_error}), MRT_FULL);
}
END_TEST

START_TEST(a_table_of_another_runtime_is_refused)
{
    MrtiSchema schema = {.abi_version = MRTI_ABI_VERSION + 1};
    assert_fails(!mrti_world_create(&schema, &(MrtWorldDesc){.on_error = record_error}), MRT_INVALID);
    ck_assert_ptr_nonnull(strstr(errors.message, "another version"));
}
END_TEST

// Only a 32-bit target can meet this with a schema's types, so the test makes one up.
START_TEST(a_world_larger_than_the_address_space_is_refused)
{
    MrtType vast = {.name = "Vast", .direct = true, .size = SIZE_MAX / 64, .align = 1};
    MrtiSchema schema = {.abi_version = MRTI_ABI_VERSION, .types = &vast, .id_count = 1, .type_count = 1};
    MrtWorldDesc desc = {.capacity = 1024, .on_error = record_error};
    assert_fails(mrti_world_size(&schema, &desc) == 0, MRT_NO_MEMORY);
    assert_fails(!mrti_world_create(&schema, &desc), MRT_NO_MEMORY);
    ck_assert_ptr_nonnull(strstr(errors.message, "larger than the address space"));
}
END_TEST

TCase *world_tests(void)
{
    return lab_case(
        "world",
        TESTS(a_world_needs_no_description_and_shares_nothing, the_default_capacity_is_1048576,
              a_singleton_starts_at_its_defaults_and_never_moves,
              a_clear_resets_all_but_strings_and_revives_nothing,
              the_error_callback_gets_the_context_of_the_description, each_status_has_a_text_of_its_own,
              a_world_is_refused_if_the_strings_of_its_defaults_do_not_fit,
              a_table_of_another_runtime_is_refused, a_world_larger_than_the_address_space_is_refused));
}
