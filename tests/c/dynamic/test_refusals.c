/* Bad ids and stale handles in every call, and calls from hooks and parallel loops. */
#include "fixture.h"

FIXTURE(set_up, tear_down);

static bool is_empty(MrtIter it)
{
    return !mrt_iter_next(&it);
}

/// Asserts that a call gives its failed result, and reports `status` unless that is MRT_OK.
#define gives(condition, status) require((condition) && claim_error(status))
#define refuses(call, status) gives((call) == (status), status)

static char text[64];
static const char value[256];

// `quiet` is what the calls report that say nothing of a dead handle.
static void try_entity_calls(MrtEntity e, MrtId type, MrtStatus status, MrtStatus quiet)
{
    gives(!mrt_entity_has(w, e, type), quiet);
    gives(!mrt_entity_has_own(w, e, type), quiet);
    gives(!mrt_entity_get(w, e, type), quiet);
    gives(!mrt_entity_edit(w, e, type), quiet);
    gives(!mrt_entity_changed(w, e, type, 0), quiet);
    gives(mrt_entity_remove(w, e, type) == status, quiet);
    refuses(mrt_entity_add(w, e, type), status);
    refuses(mrt_entity_set(w, e, type, value), status);
    refuses(mrt_entity_set_text(w, e, type, "", "{}"), status);
    gives(mrt_entity_get_text(w, e, type, "", text, sizeof text) == 0, status);
}

static void try_hierarchy_calls(MrtEntity e, int h, MrtStatus status, MrtStatus quiet)
{
    MrtEntity (*const relatives[])(const MrtWorld *, int, MrtEntity) = {
        mrt_hierarchy_parent,     mrt_hierarchy_suspended_parent, mrt_hierarchy_first_child,
        mrt_hierarchy_last_child, mrt_hierarchy_next_sibling,     mrt_hierarchy_prev_sibling,
        mrt_hierarchy_root};
    for (size_t i = 0; i < COUNT_OF(relatives); i++)
        gives(mrt_is_null(relatives[i](w, h, e)), status);
    refuses(mrt_hierarchy_set_parent(w, h, e, chief), status);
    refuses(mrt_hierarchy_insert_before(w, h, cub, e), status);
    gives(mrt_hierarchy_child_count(w, h, e) == 0, status);
    gives(mrt_hierarchy_depth(w, h, e) == 0, status);
    gives(!mrt_hierarchy_is_ancestor(w, h, e, cub), quiet);
    gives(is_empty(mrt_hierarchy_children(w, h, e)), status);
    gives(is_empty(mrt_hierarchy_walk(w, h, e)), status);
    gives(mrt_hierarchy_dump(w, h, e, text, sizeof text) == strlen(text), quiet);
}

static void try_transform_calls(MrtEntity e, MrtId type, MrtStatus status, MrtStatus quiet)
{
    gives(!mrt_transform_world(w, e, type), status);
    refuses(mrt_transform_set_world(w, e, type, value), status);
    refuses(mrt_transform_reparent(w, e, type, MRT_NULL), status);
    refuses(mrt_transform_set_pinned(w, e, type, true), status);
    gives(!mrt_transform_pinned(w, e, type), quiet);
}

static void try_pool_calls(MrtKey key, MrtId type, MrtStatus status, MrtStatus quiet)
{
    gives(!mrt_pool_get(w, type, key), quiet);
    gives(!mrt_pool_edit(w, type, key), quiet);
    refuses(mrt_pool_set(w, type, key, NULL), status);
    refuses(mrt_pool_erase(w, type, key), status);
    refuses(mrt_pool_set_text(w, type, key, "", "{}"), status);
    gives(mrt_pool_get_text(w, type, key, "", text, sizeof text) == 0, status);
}

static void try_list_calls(MrtEntity e, MrtId type, MrtStatus status, MrtStatus quiet)
{
    gives(!mrt_list_get(w, e, type, 0), quiet);
    gives(!mrt_list_edit(w, e, type, 0), quiet);
    refuses(mrt_list_push(w, e, type, NULL), status);
    refuses(mrt_list_insert(w, e, type, 0, NULL), status);
    refuses(mrt_list_erase(w, e, type, 0), status);
    refuses(mrt_list_resize(w, e, type, 1), status);
}

static void try_relation_calls(MrtEntity e, MrtId type, MrtStatus status, MrtStatus quiet)
{
    refuses(mrt_relation_link(w, type, e, chief), status);
    refuses(mrt_relation_set(w, type, chief, e, value), status);
    gives(mrt_relation_unlink(w, type, chief, e) == status, quiet);
    gives(!mrt_relation_has(w, type, chief, e), quiet);
    gives(!mrt_relation_get(w, type, e, chief), quiet);
    gives(!mrt_relation_edit(w, type, chief, e), quiet);
    gives(mrt_is_null(mrt_relation_target(w, type, e)), quiet);
    gives(mrt_relation_count_from(w, type, e) == 0, quiet);
    gives(mrt_relation_count_to(w, type, e) == 0, quiet);
    gives(is_empty(mrt_relation_from(w, type, e)), quiet);
    gives(is_empty(mrt_relation_to(w, type, e)), quiet);
    refuses(mrt_relation_set_text(w, type, chief, e, "", "{}"), status);
    gives(mrt_relation_get_text(w, type, e, chief, "", text, sizeof text) == 0, status);
}

TEST(a_stale_handle_is_safe_in_every_call)
{
    const MrtEntity stale[] = {
        dead, MRT_NULL, {dead.index, dead.generation + 1}, {chief.index, 3}, {UINT32_MAX, 1}};
    MrtKey key = mrt_pool_insert(w, id("Mesh"), NULL);
    assert_ok(mrt_pool_erase(w, id("Mesh"), key));
    uint64_t hash = mrt_world_hash(w);
    for (size_t i = 0; i < COUNT_OF(stale); i++) {
        MrtEntity e = stale[i];
        try_entity_calls(e, id("Body"), MRT_DEAD, MRT_OK);
        try_hierarchy_calls(e, SCENE, MRT_DEAD, MRT_OK);
        try_transform_calls(e, id("Pose"), MRT_DEAD, MRT_OK);
        try_pool_calls(i == 0 ? key : e, id("Mesh"), MRT_DEAD, MRT_OK);
        try_list_calls(e, id("Path"), MRT_DEAD, MRT_OK);
        try_relation_calls(e, id("Likes"), MRT_DEAD, MRT_OK);
        gives(!mrt_entity_alive(w, e) && mrt_entity_types(w, e, NULL, 0) == 0, MRT_OK);
        refuses(mrt_entity_destroy(w, e), MRT_DEAD);
        refuses(mrt_entity_destroy_later(w, e), MRT_DEAD);
        gives(mrt_is_null(mrt_entity_clone(w, w, e)), MRT_DEAD);
    }
    ck_assert(mrt_is_null(mrt_entity_at(w, dead.index)) && mrt_is_null(mrt_entity_at(w, UINT32_MAX)));
    ck_assert(mrt_world_hash(w) == hash);
}

static void try_other_roles(MrtId type, MrtRole role)
{
    if (role != MRT_ROLE_TRANSFORM) {
        try_transform_calls(chief, type, MRT_INVALID, MRT_INVALID);
        gives(mrt_transform_hierarchy(w, type) == -1, MRT_INVALID);
        gives(!mrt_transform_world_type(w, type), MRT_INVALID);
    }
    if (role != MRT_ROLE_POOL) {
        try_pool_calls(chief, type, MRT_INVALID, MRT_INVALID);
        gives(mrt_is_null(mrt_pool_insert(w, type, NULL)), MRT_INVALID);
        gives(is_empty(mrt_pool_begin(w, type)), MRT_INVALID);
    }
    if (role != MRT_ROLE_LIST)
        try_list_calls(chief, type, MRT_INVALID, MRT_INVALID);
    if (role != MRT_ROLE_RELATION)
        try_relation_calls(cub, type, MRT_INVALID, MRT_INVALID);
    if (role != MRT_ROLE_SINGLETON) {
        gives(!mrt_world_edit_singleton(w, type), MRT_INVALID);
        refuses(mrt_singleton_set_text(w, type, "", "{}"), MRT_INVALID);
        gives(mrt_singleton_get_text(w, type, "", text, sizeof text) == 0, MRT_INVALID);
    }
    if (role != MRT_ROLE_EVENT) {
        gives(mrt_world_count_events(w, type) == 0, MRT_INVALID);
        gives(!mrt_world_get_event(w, type, 0), MRT_INVALID);
        refuses(mrt_world_send_event(w, type, NULL), MRT_INVALID);
        refuses(mrt_world_clear_events(w, type), MRT_INVALID);
    }
    gives(mrt_is_null(mrt_index_find(w, type, "missing", value)), MRT_INVALID);
    gives(is_empty(mrt_index_begin(w, type, "missing", value)), MRT_INVALID);
}

TEST(an_id_of_another_role_is_refused_in_every_call)
{
    uint64_t hash = mrt_world_hash(w);
    for (MrtId type = -2; type < id("Hit") + 20; type++) {
        const MrtType *described = mrt_world_type(w, type);
        try_other_roles(type, described ? described->role : MRT_ROLE_STRUCT);
        if (type < 0 || type >= id("Clock")) {
            try_entity_calls(chief, type, MRT_INVALID, MRT_INVALID);
            refuses(mrt_entity_spawn(w, &type, 1, 1, NULL), MRT_INVALID);
        }
        if (!described) {
            gives(mrt_world_count(w, type) == 0, MRT_INVALID);
            gives(mrt_type_usage(w, type).bytes == 0, MRT_INVALID);
            try_hierarchy_calls(chief, type, MRT_INVALID, MRT_INVALID);
        }
    }
    ck_assert(mrt_world_hash(w) == hash);
}

TEST(a_missing_value_is_not_added_by_text)
{
    assert_refused(set_text(cub, "Bag", "used", "1"), MRT_MISSING);
    assert_refused(mrt_relation_set_text(w, id("Likes"), cub, chief, "amount", "1"), MRT_MISSING);
    assert_said("there is no such link");
    const MrtType *path = mrt_world_type(w, id("Path"));
    assert_refused(mrt_value_set_text(w, path, &(MrtListView){0}, "", "{}"), MRT_INVALID);
    assert_refused(mrt_value_set_text(w, path->element, NULL, "", "{}"), MRT_INVALID);
    assert_refused(mrt_value_set_text(w, NULL, text, "", "{}"), MRT_INVALID);
    assert_refused(mrt_entity_spawn(w, NULL, 1, 1, NULL), MRT_INVALID);
}

static int added, removed;

static void note_added(MrtWorld *world, MrtEntity e)
{
    added++;
    refuses(mrt_world_clear(world), MRT_BUSY);
    refuses(mrt_world_compact(world, NULL), MRT_BUSY);
    refuses(mrt_world_copy(world, world), MRT_BUSY);
    require(mrt_is_null(e) || mrt_entity_set_text(world, e, id("Mind"), "name", "from a hook") == MRT_OK);
}

static void note_removed(MrtWorld *world, MrtEntity e)
{
    (void)world, (void)e;
    require(removed++ == added);
}

TEST(text_runs_hooks_which_may_set_text_themselves)
{
    MrtKey key = mrt_pool_insert(w, id("Mesh"), NULL);
    assert_ok(set_text(chief, "Lamp", "handle", "5"));
    assert_text(chief, "Lamp", "handle", "5");
    set_realm_hooks(w, note_added, note_removed);
    assert_refused(set_text(chief, "Lamp", "watts", "many"), MRT_INVALID);
    assert_ok(set_text(chief, "Lamp", "watts", "40"));
    assert_text(chief, "Lamp", "", "{.watts = 40, .handle = -1}");
    assert_ok(set_text(chief, "Cargo", "[0].kind", "ore"));
    assert_text(chief, "Cargo", "", "{{.kind = \"ore\", .count = 3}}");
    assert_ok(mrt_pool_set_text(w, id("Mesh"), key, "triangles", "1"));
    assert_text(chief, "Mind", "name", "from a hook");
    ck_assert(added == 3 && removed == 3);
}

static void edit_in_parallel(MrtWorld *world, MrtEntity e)
{
    require(set_text(e, "Body", "mass", "3") == MRT_OK && set_text(e, "Path", "[0].x", "3") == MRT_OK);
    require(set_text(e, "Mind", "name", "orc.glb") == MRT_OK && mrt_query_count(world, NULL) == 2);
    refuses(set_text(e, "Mind", "name", "new"), MRT_BUSY);
    refuses(set_text(e, "Path", "", "{}"), MRT_BUSY);
    refuses(set_text(e, "Lamp", "watts", "1"), MRT_BUSY);
    refuses(set_text(e, "Badge", "number", "1"), MRT_BUSY);
    refuses(set_text(e, "Pose", "position.x", "1"), MRT_BUSY);
    refuses(mrt_pool_set(world, id("Mesh"), (MrtKey){0, 1}, NULL), MRT_BUSY);
    refuses(mrt_list_push(world, e, id("Path"), NULL), MRT_BUSY);
    refuses(mrt_relation_link(world, id("Likes"), e, e), MRT_BUSY);
    refuses(mrt_hierarchy_set_parent(world, CHAIN, e, cub), MRT_BUSY);
    refuses(mrt_entity_spawn(world, NULL, 0, 1, NULL), MRT_BUSY);
    refuses(mrt_entity_destroy(world, e), MRT_BUSY);
    MrtCapture capture;
    refuses(mrt_capture_begin(world, &capture), MRT_BUSY);
    gives(mrt_capture_end(world, &capture) == MRT_BUSY, MRT_OK);
}

TEST(a_parallel_loop_may_set_only_plain_values)
{
    assert_ok(mrt_entity_remove(w, chief, id("Disabled")));
    assert_ok(mrt_entity_remove(w, chief, id("Bag")));
    assert_ok(mrt_entity_add(w, cub, id("Bag")));
    MrtCapture capture; // Tasks must not write to it.
    assert_ok(mrt_capture_begin(w, &capture));
    visit_actors_in_parallel(w, edit_in_parallel);
    assert_ok(mrt_capture_end(w, &capture));
    assert_text(chief, "Body", "mass", "3");
    assert_text(chief, "Lamp", "watts", "60");
}
