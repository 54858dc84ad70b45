/* The scene example's managers that need no window. */
#include "resources.h"
#include "scene.h"
#include "support.h"

static StageWorld *w;
static Resources resources;
static Scene scene;

static void set_up(void)
{
    w = stage_world_create(&(MrtWorldDesc){.on_error = record_error});
    resources_init(&resources, w);
    scene_init(&scene, w);
}

static void tear_down(void)
{
    ck_assert_ptr_null(stage_world_validate(w));
    stage_world_destroy(w);
    resources_finish(&resources);
}

FIXTURE(set_up, tear_down);

static MrtEntity show(const char *path)
{
    MrtEntity e = scene_add(&scene, path, scene.root);
    StageRenderable renderable = stage_renderable_default();
    renderable.path = stage_string_intern(w, path);
    stage_renderable_set(w, e, renderable);
    return e;
}

TEST(a_model_used_twice_loads_once_and_goes_with_its_last_user)
{
    MrtEntity first = show("wings.gltf"), second = show("../scene/./wings.gltf");
    ck_assert_int_eq(resources.loads, 1);
    ck_assert_uint_eq(stage_model_count(w), 1);

    stage_entity_destroy(w, first);
    ck_assert(stage_model_has(w, stage_renderable_get(w, second)->model));
    stage_renderable_remove(w, second);
    ck_assert_uint_eq(stage_model_count(w), 0);

    show("wings.gltf");
    ck_assert_int_eq(resources.loads, 2);
    ck_assert_int_eq(resources.failures, 0);
}

TEST(models_follow_a_rewind_and_an_edit_of_their_pool)
{
    StageWorld *earlier = stage_world_create(NULL);
    MrtEntity wings = show("wings.gltf");
    stage_world_copy(earlier, w);
    stage_entity_destroy(w, wings);
    show("cube");

    ck_assert_int_eq(stage_world_sync(w, earlier), MRT_OK);
    resources_refresh(&resources);
    ck_assert(stage_world_hash(w) == stage_world_hash(earlier));
    ck_assert_ptr_nonnull(stage_model_get(w, stage_renderable_get(w, wings)->model)->data);

    stage_model_erase(w, stage_renderable_get(w, wings)->model);
    resources_refresh(&resources);
    ck_assert_int_eq(stage_model_get(w, stage_renderable_get(w, wings)->model)->users, 1);
    stage_world_destroy(earlier);
}

TEST(a_model_that_fails_is_reported_once_and_leaves_nothing)
{
    show("absent.obj");
    show("absent.obj");
    show("meson.build");
    ck_assert_int_eq(resources.failures, 2);
    ck_assert_uint_eq(stage_model_count(w), 0);
}

TEST(nodes_become_named_entities_and_keep_their_mirroring)
{
    StageModelKey key = resources_acquire(&resources, "wings.gltf");
    MrtEntity instance = resources_instantiate(&resources, key);
    resources_release(&resources, key);
    stage_pose_set_local_position(w, instance, (MrtDVec3){0, 0, 7});

    MrtEntity wing = scene_find(&scene, "wing");
    ck_assert(mrt_same(stage_scene_parent(w, wing), scene_find(&scene, "left")));
    ck_assert(mrt_same(stage_scene_root(w, wing), instance));
    ck_assert_uint_eq(stage_renderable_count(w), 2);
    ck_assert_int_eq(resources.loads, 1);

    // A quarter turn about Z and a move along X, both seen in a mirror.
    const float expected[16] = {0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, -2, 5, 7, 1};
    float matrix[16];
    stage_pose_matrix(w, wing, matrix);
    for (int i = 0; i < 16; i++)
        ck_assert_float_eq_tol(matrix[i], expected[i], 1e-5f);

    stage_entity_destroy(w, instance);
    ck_assert_uint_eq(stage_model_count(w), 0);
}

TEST(a_name_finds_its_oldest_living_bearer)
{
    MrtEntity first = scene_add(&scene, "twin", scene.root), second = scene_add(&scene, "twin", scene.root);
    ck_assert(mrt_same(scene_find(&scene, "twin"), first));
    stage_entity_destroy(w, first);
    ck_assert(mrt_same(scene_find(&scene, "twin"), second));
    stage_label_set(w, second, (StageLabel){stage_string_intern(w, "only")});
    ck_assert(mrt_is_null(scene_find(&scene, "twin")));
    ck_assert(mrt_same(scene_find(&scene, "only"), second));
}

TEST(an_unknown_name_does_not_find_an_entity_whose_name_is_empty)
{
    scene_add(&scene, "", scene.root);
    ck_assert(mrt_is_null(scene_find(&scene, "unknown")));
}

TEST(a_load_replaces_the_scene_unless_it_fails)
{
    MrtEntity cube = show("cube");
    ck_assert(!scene_load(&scene, "wings.gltf"));
    ck_assert(stage_entity_alive(w, cube));

    ck_assert(scene_load(&scene, "../../../../examples/scene/scenes/default.json"));
    ck_assert(!stage_entity_alive(w, cube));
    ck_assert(mrt_same(scene_find(&scene, "root"), scene.root));
    ck_assert(mrt_same(stage_scene_root(w, scene_find(&scene, "lamp")), scene.root));
    ck_assert_int_eq(resources.loads, 2); // The cube, which stayed, and the sphere.
}

TEST(a_scene_that_release_0_1_saved_loads_with_its_names)
{
    ck_assert(scene_load(&scene, "saved-by-0.1.json"));
    ck_assert(mrt_same(scene_find(&scene, "root"), scene.root));
    MrtEntity camera = scene_find(&scene, "camera");
    ck_assert_float_eq(stage_camera_get(w, camera)->fov, 36);
    ck_assert(mrt_same(stage_scene_parent(w, scene_find(&scene, "key light")), camera));
    ck_assert_uint_eq(stage_name_count(w), 0);
}
