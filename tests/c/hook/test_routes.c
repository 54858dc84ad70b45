/* The hooks of tags and transforms, by every route that adds or removes one. */
#define MRT_WITH_JSON
#include "stage.h"
#include "support.h"

static StageWorld *w;
static MrtEntity actor;

static struct {
    int stars, poses; ///< `added` less `removed`.
    int added;
    float x; ///< In the world, as the latest hook of Pose saw it.
    void (*on_added)(MrtEntity e), (*on_removed)(MrtEntity e);
} seen;

static void react(void (*reaction)(MrtEntity e), MrtEntity e)
{
    if (reaction)
        reaction(e);
}

static void star_added(StageWorld *world, MrtEntity e, void *context)
{
    ck_assert(context == &seen && stage_star_has(world, e));
    seen.stars++, seen.added++;
    react(seen.on_added, e);
}

static void star_removed(StageWorld *world, MrtEntity e, void *context)
{
    ck_assert(context == &seen && stage_star_has(world, e));
    seen.stars--;
    react(seen.on_removed, e);
}

static void see_pose(StageWorld *world, MrtEntity e, const MrtTrs2 *local)
{
    ck_assert(local->position.x == stage_pose_local(world, e).position.x);
    seen.x = stage_pose_world_position(world, e).x;
}

static void pose_added(StageWorld *world, MrtEntity e, const MrtTrs2 *local, void *context)
{
    (void)context;
    see_pose(world, e, local);
    seen.poses++, seen.added++;
    react(seen.on_added, e);
}

static void pose_removed(StageWorld *world, MrtEntity e, const MrtTrs2 *local, void *context)
{
    (void)context;
    see_pose(world, e, local);
    seen.poses--;
    react(seen.on_removed, e);
}

static void set_up(void)
{
    memset(&seen, 0, sizeof seen);
    w = stage_world_create(&(MrtWorldDesc){.on_error = record_error});
    stage_star_add_hooks(w, (StageStarHooks){star_added, star_removed, &seen});
    stage_pose_add_hooks(w, (StagePoseHooks){pose_added, pose_removed, NULL});
    StageActor values = stage_actor_default();
    values.pose.position.x = 5;
    actor = stage_actor_spawn(w, &values);
}

static void assert_counts(int count, int added)
{
    ck_assert(seen.stars == count && stage_star_count(w) == (size_t)count);
    ck_assert(seen.poses == count && stage_pose_count(w) == (size_t)count);
    ck_assert_int_eq(seen.added, 2 * added);
    ck_assert_pstr_eq(stage_world_validate(w), NULL);
}

static void tear_down(void)
{
    stage_world_destroy(w);
    ck_assert(seen.stars == 0 && seen.poses == 0 && claim_error(MRT_OK));
}

FIXTURE(set_up, tear_down);

TEST(adding_and_removing_call_them_once_and_writing_does_not)
{
    ck_assert(seen.x == 5);
    MrtEntity e = stage_entity_create(w);
    stage_scene_set_parent(w, e, actor);
    for (int i = 0; i < 2; i++) {
        assert_ok(stage_star_add(w, e));
        assert_ok(stage_pose_add(w, e));
        assert_ok(stage_pose_set_local_position(w, e, (MrtVec2){1, 0}));
    }
    assert_counts(2, 2);
    assert_ok(stage_star_remove(w, e));
    assert_ok(stage_pose_remove(w, e));
    ck_assert(seen.x == 6);
    assert_counts(1, 2);
}

TEST(calls_by_id_call_them_with_the_final_value)
{
    MrtEntity e = stage_entity_create(w);
    MrtTrs2 local = stage_pose_default();
    local.position.x = 3;
    assert_ok(stage_entity_add(w, e, STAGE_ID_STAR));
    assert_ok(stage_entity_set(w, e, STAGE_ID_POSE, &local));
    ck_assert(seen.x == 3);
    assert_counts(2, 2);
    assert_ok(stage_entity_remove(w, e, STAGE_ID_STAR));
    assert_ok(stage_entity_remove(w, e, STAGE_ID_POSE));
    assert_counts(1, 2);
}

TEST(spawns_clones_destroys_and_clears_call_them)
{
    MrtEntity child;
    assert_ok(stage_entity_spawn(w, STAGE_MASK(STAGE_ID_STAR, STAGE_ID_POSE), 1, &child));
    assert_ok(stage_actor_spawn_many(w, NULL, 70, NULL));
    assert_counts(72, 72);
    stage_scene_set_parent(w, child, actor);
    seen.x = 0;
    stage_entity_clone(w, w, actor);
    ck_assert(seen.x == 5);
    assert_counts(74, 74);
    assert_ok(stage_entity_destroy(w, actor));
    assert_counts(72, 74);
    assert_ok(stage_world_clear(w));
    assert_counts(0, 74);
}

TEST(scenes_and_loads_call_them)
{
    assert_ok(stage_world_save(w, "routes.sav"));
    assert_ok(stage_world_save_json(w, "routes.json"));
    assert_ok(stage_world_load_json_with(w, &(MrtJsonLoadDesc){.path = "routes.json", .parent = actor}));
    ck_assert(seen.x == 10);
    assert_counts(2, 2);
    assert_ok(stage_world_load(w, "routes.sav"));
    assert_counts(1, 3);
}

static void remove_both(MrtEntity e)
{
    stage_star_remove(w, e);
    stage_pose_remove(w, e);
}

static void destroy(MrtEntity e)
{
    stage_entity_destroy(w, e);
}

LOOP_TEST(a_hook_may_undo_what_it_is_called_for, 4)
{
    seen.on_added = _i & 1 ? destroy : remove_both;
    seen.on_removed = _i & 2 ? destroy : remove_both;
    assert_ok(stage_star_add(w, stage_entity_create(w)));
    assert_ok(stage_pose_add(w, stage_entity_create(w)));
    stage_actor_spawn(w, NULL);
    assert_counts(1, 3);
    assert_ok(stage_pose_remove(w, actor));
    assert_counts(0, 3);
}

static void add_both_again(MrtEntity e)
{
    if (seen.stars == 0 && stage_star_has(w, e))
        assert_refused(stage_star_add(w, e), MRT_BUSY);
    else
        assert_refused(stage_pose_add(w, e), MRT_BUSY);
}

TEST(a_removed_hook_cannot_add_it_again)
{
    seen.on_removed = add_both_again;
    remove_both(actor);
    assert_counts(0, 1);
}
