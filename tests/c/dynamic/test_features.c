/* Hierarchies, transforms, pools, lists, relations, events and indexes by id. */
#include "fixture.h"

FIXTURE(set_up, tear_down);

static void assert_visits(MrtIter it, const MrtEntity *expected, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ck_assert(mrt_iter_next(&it) && mrt_same(it.entity, expected[i]));
    ck_assert(!mrt_iter_next(&it) && !mrt_iter_next(&it));
}

TEST(a_hierarchy_is_read_and_rearranged)
{
    MrtEntity elder = mrt_entity_create(w), baby = mrt_entity_create(w);
    assert_ok(mrt_hierarchy_insert_before(w, SCENE, elder, cub));
    assert_ok(mrt_hierarchy_set_parent(w, SCENE, baby, elder));
    assert_visits(mrt_hierarchy_children(w, SCENE, chief), (MrtEntity[]){elder, cub}, 2);
    assert_visits(mrt_hierarchy_walk(w, SCENE, chief), (MrtEntity[]){chief, elder, baby, cub}, 4);
    assert_same(mrt_hierarchy_last_child(w, SCENE, chief), cub);
    assert_same(mrt_hierarchy_next_sibling(w, SCENE, elder), cub);
    assert_same(mrt_hierarchy_prev_sibling(w, SCENE, cub), elder);
    assert_same(mrt_hierarchy_root(w, SCENE, baby), chief);
    ck_assert(mrt_hierarchy_child_count(w, SCENE, chief) == 2 && mrt_hierarchy_depth(w, SCENE, baby) == 2);
    ck_assert(mrt_hierarchy_is_ancestor(w, SCENE, chief, baby) &&
              !mrt_hierarchy_is_ancestor(w, CHAIN, chief, baby));
    ck_assert_uint_gt(mrt_hierarchy_dump(w, SCENE, elder, NULL, 0), mrt_entity_dump(w, elder, NULL, 0));
    assert_refused(mrt_hierarchy_set_parent(w, SCENE, chief, baby), MRT_LOOP);
    assert_ok(mrt_hierarchy_set_parent(w, CHAIN, baby, baby));
    assert_same(mrt_hierarchy_suspended_parent(w, CHAIN, baby), baby);
}

TEST(an_inherited_tag_is_not_its_own)
{
    ck_assert(mrt_entity_has(w, cub, id("Disabled")) && !mrt_entity_has_own(w, cub, id("Disabled")));
    ck_assert(mrt_entity_has_own(w, chief, id("Disabled")));
    MrtId ids[2] = {MRT_NO_ID, MRT_NO_ID};
    ck_assert_uint_eq(mrt_entity_types(w, cub, ids, 1), 4);
    ck_assert(ids[0] == id("Body") && ids[1] == MRT_NO_ID);
}

static const char *world_text(MrtEntity e, MrtId type, const char *path)
{
    static char text[64];
    mrt_value_get_text(w, mrt_transform_world_type(w, type), mrt_transform_world(w, e, type), path, text,
                       sizeof text);
    return text;
}

TEST(a_world_value_is_described_and_kept)
{
    MrtId shear = id("Shear");
    ck_assert(mrt_transform_hierarchy(w, shear) == SCENE);
    ck_assert(mrt_transform_world_type(w, id("Pose")) == mrt_world_type(w, id("Pose")));
    assert_ok(mrt_entity_add(w, cub, shear));
    assert_ok(set_text(chief, "Shear", "", "{.position = {1, 2}, .scale = {2, 4}}"));
    ck_assert_str_eq(world_text(cub, shear, "y.y"), "4");
    assert_ok(mrt_transform_set_world(w, cub, shear, &(MrtAffine2){{2, 0}, {0, 4}, {5, 2}}));
    assert_text(cub, "Shear", "position.x", "2");
    assert_ok(mrt_transform_set_pinned(w, cub, shear, true));
    ck_assert(mrt_transform_pinned(w, cub, shear));
    assert_ok(mrt_transform_set_pinned(w, cub, shear, false));
    assert_ok(mrt_transform_reparent(w, cub, shear, MRT_NULL));
    assert_text(cub, "Shear", "position", "{5, 2}");
    ck_assert_str_eq(world_text(cub, shear, "origin"), "{5, 2}");
}

TEST(a_transform_with_no_inverse_refuses_what_needs_one)
{
    assert_refused(mrt_transform_set_world(w, chief, id("Faded"), &(float){1}), MRT_INVALID);
    assert_said("without `invert`");
    assert_refused(mrt_transform_reparent(w, chief, id("Faded"), MRT_NULL), MRT_INVALID);
    assert_ok(mrt_transform_set_pinned(w, chief, id("Faded"), true));
    assert_refused(mrt_transform_set_pinned(w, chief, id("Faded"), false), MRT_INVALID);
}

TEST(a_pool_is_listed_from_any_position)
{
    MrtId mesh = id("Mesh");
    MrtKey keys[200];
    for (int i = 0; i < 200; i++) {
        keys[i] = mrt_pool_insert(w, mesh, NULL);
        *(int *)mrt_pool_edit(w, mesh, keys[i]) = i;
    }
    assert_ok(mrt_pool_erase(w, mesh, keys[10]));
    MrtIter it = mrt_pool_begin(w, mesh);
    ck_assert(mrt_iter_next(&it) && *(const int *)it.value == 7);
    assert_visits(mrt_pool_begin_after(w, mesh, 130), keys + 130, 70);
    assert_visits(mrt_pool_begin_after(w, mesh, 200), NULL, 0);
    assert_ok(mrt_pool_set(w, mesh, keys[0], mrt_pool_get(w, mesh, keys[5])));
    assert_ok(mrt_pool_set(w, mesh, keys[5], NULL));
    ck_assert(*(const int *)mrt_pool_get(w, mesh, keys[0]) == 5 &&
              *(const int *)mrt_pool_get(w, mesh, keys[5]) == 12);
}

TEST(a_list_is_edited_by_element)
{
    MrtId path = id("Path");
    assert_ok(mrt_list_push(w, chief, path, &(MrtVec2){3, 4}));
    assert_ok(mrt_list_insert(w, chief, path, 0, mrt_list_get(w, chief, path, 1)));
    assert_ok(mrt_list_erase(w, chief, path, 2));
    assert_ok(mrt_list_resize(w, chief, path, 3));
    MrtTick tick = mrt_world_tick(w);
    ck_assert(!mrt_list_edit(w, chief, path, 3) && !mrt_entity_changed(w, chief, path, tick));
    ((MrtVec2 *)mrt_list_edit(w, chief, path, 2))->y = 9;
    ck_assert(mrt_entity_changed(w, chief, path, tick));
    assert_text(chief, "Path", NULL, "{{3, 4}, {1, 2}, {0, 9}}");
    assert_ok(mrt_list_push(w, cub, id("Cargo"), NULL));
    assert_text(cub, "Cargo", "[0].count", "1");
}

TEST(links_are_made_listed_and_removed)
{
    MrtId likes = id("Likes"), targets = id("Targets");
    assert_ok(mrt_relation_link(w, likes, cub, cub));
    ck_assert(*(const float *)mrt_relation_get(w, likes, cub, cub) == 0.5f);
    assert_ok(mrt_relation_set(w, likes, chief, chief, &(float){2}));
    *(float *)mrt_relation_edit(w, likes, chief, cub) = 3;
    assert_visits(mrt_relation_from(w, likes, chief), (MrtEntity[]){cub, chief}, 2);
    assert_visits(mrt_relation_to(w, likes, cub), (MrtEntity[]){chief, cub}, 2);
    MrtIter it = mrt_relation_to(w, likes, chief);
    ck_assert(mrt_iter_next(&it) && *(const float *)it.value == 2);
    assert_ok(mrt_relation_unlink(w, likes, chief, chief));
    ck_assert(mrt_relation_count_from(w, likes, chief) == 1 && mrt_relation_count_to(w, likes, chief) == 0);
    assert_same(mrt_relation_target(w, targets, cub), chief);
    assert_ok(mrt_relation_set(w, targets, cub, chief, &(float){1}));
    ck_assert(mrt_relation_has(w, targets, cub, chief) && !mrt_relation_get(w, targets, cub, chief));
    it = mrt_relation_from(w, targets, cub);
    ck_assert(mrt_iter_next(&it) && !it.value);
}

TEST(events_are_sent_read_and_cleared)
{
    MrtId hit = id("Hit");
    assert_ok(mrt_world_send_event(w, hit, NULL));
    assert_ok(mrt_world_drop_events(w, hit, 1));
    ck_assert_uint_eq(mrt_world_count_events(w, hit), 1);
    ck_assert_mem_eq(mrt_world_get_event(w, hit, 0), mrt_world_type(w, hit)->defaults,
                     mrt_world_type(w, hit)->size);
    assert_ok(mrt_world_clear_events(w, hit));
    ck_assert_ptr_null(mrt_world_get_event(w, hit, 0));
}

TEST(an_index_is_searched_by_field_name)
{
    MrtId badge = id("Badge");
    assert_ok(mrt_entity_add(w, cub, badge));
    assert_ok(set_text(cub, "Badge", "team", "red"));
    ck_assert(mrt_index_count(w, badge, "team", "red") == 2 && mrt_index_count(w, badge, "team", "re") == 0);
    assert_visits(mrt_index_begin(w, badge, "team", "red"), (MrtEntity[]){chief, cub}, 2);
    assert_visits(mrt_index_begin(w, badge, "number", &(uint32_t){1}), NULL, 0);
    assert_fails(mrt_index_count(w, badge, "title", "red") == 0, MRT_INVALID);
    assert_fails(mrt_index_count(w, badge, NULL, "red") == 0, MRT_INVALID);
    assert_fails(mrt_index_count(w, badge, "team", NULL) == 0, MRT_INVALID);
    assert_fails(mrt_index_count(w, id("Body"), "mass", "red") == 0, MRT_INVALID);
}
