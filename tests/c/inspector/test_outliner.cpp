// Finding, selecting, creating, moving and destroying entities.
#include "fixture.h"

#include <initializer_list>

FIXTURE(set_up, tear_down);

static void search_for(const char *text)
{
    enter(ImVec2(200, find("New").y + 23), text);
    hover(ImVec2(0, 0));
}

TEST(looking_changes_nothing)
{
    uint64_t before = hash();
    click("Tom");
    ck_assert(mrt_same(mrt_inspector_selected(inspector), tom));
    find("77");
    click(ImVec2(find("castle").x - 29, find("castle").y));
    ck_assert(times_seen("Ann") == 0 && mrt_same(mrt_inspector_selected(inspector), tom));
    for (const char *tab : {"Singletons", "Pools", "Events", "Memory", "Entities"})
        click(tab);
    ck_assert(hash() == before && mrt_inspector_bytes(inspector) == 0);
}

TEST(types_are_added_reset_and_removed)
{
    click("farm");
    CHECK_EDIT((click("Add type"), click("Choices")), keep_choices_add(w, farm));
    CHECK_EDIT((click("Add type"), type("rest"), press(ImGuiKey_Enter)), keep_resting_add(w, farm));
    CHECK_EDIT(click("Resting x"), keep_resting_remove(w, farm));
    keep_choices_edit(w, farm)->used = 2;
    ImVec2 header(600, find("mood").y - 22);
    CHECK_EDIT((click(header, 1), click("Reset to defaults")),
               keep_choices_set(w, farm, keep_choices_default()));
    CHECK_EDIT(click(ImVec2(980, header.y)), keep_choices_remove(w, farm));
}

TEST(entities_are_created_and_cloned)
{
    CHECK_EDIT((click("New"), click("Empty entity")), keep_entity_create(w));
    MrtEntity orc = MRT_NULL;
    CHECK_EDIT((click(find("farm"), 1), click("New child"), click("Orc")),
               keep_tree_set_parent(w, orc = keep_orc_spawn(w, nullptr), farm));
    ck_assert(mrt_same(mrt_inspector_selected(inspector), orc));
    click("tower");
    CHECK_EDIT(click("Clone"), keep_tree_set_parent(w, keep_entity_clone(w, w, tower), castle));
    ck_assert(times_seen("Tom") == 2 && live_healths == 4);
}

TEST(a_subtree_is_destroyed_and_comes_back_with_its_handles)
{
    keep_likes_link(w, farm, tom);
    click("castle");
    CHECK_EDIT(click("Destroy"), keep_entity_destroy(w, castle));
    ck_assert(live_healths == 0 && times_seen("Tom") == 0);
    press(ImGuiKey_Z, CONTROL);
    ck_assert(live_healths == 2 && keep_likes_has(w, farm, tom));
    click("Tom");
    CHECK_EDIT(press(ImGuiKey_Delete), keep_entity_destroy(w, tom));
    press(ImGuiKey_Z, CONTROL);
    press(ImGuiKey_Y, CONTROL);
    ck_assert(!keep_entity_alive(w, tom));
}

TEST(dragging_reparents_and_keeps_the_place_in_the_world)
{
    keep_pose_set_local_position(w, ann, {5, 0, 0});
    CHECK_EDIT(drag(find("Tom"), find("Ann")), keep_pose_reparent(w, tom, ann));
    ck_assert(keep_pose_local(w, tom).position.x == -5);
    CHECK_EDIT(drag(find("farm"), ImVec2(100, find("Ann").y - 7)), keep_tree_insert_before(w, farm, ann));
    CHECK_EDIT(drag(find("tower"), ImVec2(100, 700)), keep_tree_set_parent(w, tower, MRT_NULL));
    click("By Tree");
    click("Squad");
    CHECK_EDIT(drag(find("castle"), find("farm")), keep_squad_set_parent(w, castle, farm));
    ck_assert(find("castle").y > find("farm").y);
}

TEST(a_search_goes_by_name_type_query_prefab_or_handle)
{
    keep_resting_add(w, ann);
    keep_frozen_add(w, farm);
    keep_health_add(w, farm);
    const char *const searches[][3] = {
        {"TO", "2 of 5", "tower"},          {"Health", "3 of 5", "farm"},
        {"Health !Pose", "1 of 5", "farm"}, {"Fighters", "1 of 5", "Tom"},
        {"Orc n", "1 of 5", "Ann"},         {"1:1", "1 of 5", "tower"},
        {"\"Health\"", "0 of 5", "New"},    {"!Wings", "Wings is not one.", "New"},
    };
    for (const auto &search : searches) {
        search_for(search[0]);
        find(search[1]);
        find(search[2]);
    }
    search_for("fight");
    click("Fighters");
    find("1 of 5");
}

TEST(names_with_percent_signs_and_hashes_show_as_they_are)
{
    const char *name = "9%s%n##a###b";
    keep_name_set(w, tower, {keep_string_intern(w, name)});
    keep_mesh_insert(w, {keep_string_intern(w, name)});
    click("Tom");
    ck_assert_int_eq(times_seen(name), 2); // Its row, and the link to Tom's parent.
    click(name);
    ck_assert_int_eq(times_seen(name), 3); // Its row, the heading and the text box.
    click("Pause");
    click("Destroy");
    find("destroy 9%s%n##a###b");
    hover(find("Undo"));
    find("undo destroy 9%s%n##a###b");
    click("Pools");
    find("9%s%n##a###b 0:1");
}

TEST(the_selected_entity_may_die_even_while_it_is_edited)
{
    click("Tom");
    hover(widget_of("points"));
    hold_button(true);
    hover(widget_of("points", 0.9f));
    keep_entity_destroy(w, tower);
    uint64_t after = hash();
    hover(ImVec2(700, 300));
    hold_button(false);
    find("Entity 2:1 is not alive.");

    click("Ann");
    click(widget_of("text"));
    type("e");
    ck_assert(hash() == after);
    keep_entity_destroy(w, ann);
    after = hash();
    run_frames();
    ck_assert(hash() == after);
    find("cannot set Name.text");
}

TEST(each_type_and_query_has_its_count_and_scatter)
{
    for (int i = 0; i < 1234; i++)
        keep_orc_spawn(w, nullptr);
    click("Memory");
    ck_assert(times_seen("1,236") == 3 && find("1,236", 2).y < find("Name", 1).y);
    ck_assert(find("Pose").y < find("Health").y && find("query").y == find("Fighters").y);
    click("Badge");
    find("2 of 1,239");
}

// One parent has them all as children, or each is the child of the last.
LOOP_TEST(a_large_tree_draws_only_the_rows_in_view, 2)
{
    MrtEntity last = farm;
    for (int i = 0; i < 40000; i++) {
        MrtEntity e = keep_entity_create(w);
        keep_tree_set_parent(w, e, _i == 0 ? farm : last);
        last = e;
    }
    keep_name_set(w, last, {keep_string_intern(w, "needle")});
    mrt_inspector_select(inspector, last);
    run_frames(5);
    ck_assert(find("needle", 2).x < 380 && times_seen("castle") == 0);
    ck_assert_int_lt(ImGui::GetDrawData()->TotalVtxCount, 8000);

    // The rows are being built again all the time, and the place that this has reached dies.
    keep_entity_destroy(w, farm);
    run_frames(10);
    find("castle");
    ck_assert_int_eq(times_seen("dead"), 0);
}
