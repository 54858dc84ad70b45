// Each kind of field is edited through its widget, and compared with the typed call.
#include "fixture.h"

FIXTURE(set_up, tear_down);

#define NUMBERS keep_numbers_edit(w, farm)
#define CHOICES keep_choices_edit(w, farm)

TEST(every_kind_of_number)
{
    keep_numbers_add(w, farm);
    click("farm");
    CHECK_EDIT(click(widget_of("awake", 0.02f)), NUMBERS->awake = true);
    CHECK_EDIT(enter(widget_of("letter"), "65"), NUMBERS->letter = 'A');
    CHECK_EDIT(enter(widget_of("tiny"), "-128"), NUMBERS->tiny = -128);
    CHECK_EDIT(enter(widget_of("octet"), "255"), NUMBERS->octet = 255);
    CHECK_EDIT(enter(widget_of("big"), "-9007199254740993"), NUMBERS->big = -9007199254740993);
    CHECK_EDIT(enter(widget_of("huge"), "9223372036854775807"), NUMBERS->huge = INT64_MAX);
    CHECK_EDIT(enter(widget_of("precise"), "0.123456789012345"), NUMBERS->precise = 0.123456789012345);
    CHECK_EDIT(enter(widget_of("widest"), "2.5"), NUMBERS->widest = 2.5);
    CHECK_EDIT(enter(widget_of("heading", 0.75f), "0.1"), NUMBERS->heading.y = 0.1f);
    CHECK_EDIT(enter(widget_of("color", 0.9f), "3"), NUMBERS->color.z = 3);
    CHECK_EDIT(enter(widget_of("turn"), "90"),
               NUMBERS->turn = mrt_dquat_narrow(mrt_dquat_from_euler({90, 0, 0})));
    find("-128");
}

TEST(enums_flags_and_text)
{
    keep_choices_add(w, farm);
    click("farm");
    CHECK_EDIT((click("calm"), click("sleepy")), CHOICES->mood = KEEP_MOOD_SLEEPY);
    CHECK_EDIT((click("ground"), click("sea"), click("Entities")),
               CHOICES->layers = static_cast<KeepLayers>(KEEP_LAYERS_GROUND | KEEP_LAYERS_SEA));
    find("ground | sea");
    CHECK_EDIT(enter(widget_of("motto"), "caf\xc3\xa9"), mrt_text_copy(CHOICES->motto, 8, "caf\xc3\xa9"));
    CHECK_EDIT(enter(widget_of("text"), "mill"), keep_name_set(w, farm, {keep_string_intern(w, "mill")}));
}

TEST(text_is_set_when_its_box_is_left_and_not_after_escape)
{
    click("farm");
    uint64_t before = hash();
    click(widget_of("text"));
    type("yard");
    ck_assert(hash() == before);
    press(ImGuiKey_Escape);
    ck_assert(hash() == before);
    CHECK_EDIT((click(widget_of("text")), type("yard"), click("Tom")),
               keep_name_set(w, farm, {keep_string_intern(w, "farmyard")}));
}

TEST(arrays_structs_and_unions)
{
    keep_choices_add(w, farm);
    click("farm");
    CHECK_EDIT(enter(widget_of("[1]"), "5"), CHOICES->grid[0][1] = 5);
    click("grid");
    CHECK_EDIT(enter(widget_of("item"), "6"), CHOICES->spare.item = 6);
    click("spare");
    ck_assert_int_eq(times_seen("[0]"), 0);
    CHECK_EDIT(enter(widget_of("used"), "1"), CHOICES->used = 1);
    click("[0]");
    CHECK_EDIT(enter(widget_of("item"), "7"), CHOICES->slots[0].item = 7);

    ck_assert_int_eq(times_seen("walk"), 0);
    CHECK_EDIT((click("idle"), click("walk")), CHOICES->order = KEEP_ORDER_KIND_WALK);
    CHECK_EDIT(enter(ImVec2(widget_of("order").x, find("walk", 1).y), "2"), CHOICES->walk = 2);

    // While the game runs, undoing a tag still brings back the member that it selected.
    game_step = tick;
    click("walk");
    click("attack");
    click("Undo");
    ck_assert(CHOICES->order == KEEP_ORDER_KIND_WALK && CHOICES->walk == 2);
}

TEST(references_are_chosen_dropped_and_followed)
{
    keep_choices_add(w, farm);
    KeepMeshKey rock = keep_mesh_insert(w, {keep_string_intern(w, "rock.obj")});
    click("farm");
    CHECK_EDIT((click(widget_of("friend_of", 0.04f)), type("ann"), click("Ann", 1)),
               CHOICES->friend_of = ann);
    CHECK_EDIT(drag(find("Tom"), widget_of("friend_of", 0.04f)), CHOICES->friend_of = tom);
    click(widget_of("friend_of", 0.14f));
    ck_assert(mrt_same(mrt_inspector_selected(inspector), tom));
    click("Back");
    CHECK_EDIT((click(widget_of("friend_of", 0.04f)), click("None")), CHOICES->friend_of = MRT_NULL);

    CHECK_EDIT((click(widget_of("mesh", 0.04f)), click("rock.obj")), CHOICES->mesh = rock);
    click("rock.obj");
    CHECK_EDIT(enter(ImVec2(900, find("file").y), "tree.obj"),
               keep_mesh_edit(w, rock)->file = keep_string_intern(w, "tree.obj"));
    CHECK_EDIT(click("Erase"), keep_mesh_erase(w, rock));
    CHECK_EDIT(click("Insert"), keep_mesh_insert(w, {0}));
}

TEST(a_range_is_a_slider_and_a_drag_is_one_edit)
{
    click("Tom");
    CHECK_EDIT(drag(widget_of("share", 0.3f), widget_of("share", 1.01f)),
               keep_health_edit(w, tom)->share = 1);
    CHECK_EDIT(drag(widget_of("points", 0.1f), ImVec2(widget_of("points", 0.1f).x + 100, find("points").y)),
               keep_health_edit(w, tom)->points = 77 + 25);
    ck_assert_int_eq(live_healths, 2);
    hover(find("points"));
    find("It dies at zero.");
    hover(ImVec2(600, find("points").y - 22));
    find("How much it can take.");
    find("NULL");
}

TEST(transforms_lists_and_links)
{
    keep_path_add(w, tom);
    click("Tom");
    CHECK_EDIT(enter(widget_of("position"), "4"), keep_pose_set_local_position(w, tom, {0, 4, 0}));
    CHECK_EDIT((click("In the world"), click("Pinned")), keep_pose_pin(w, tom));
    CHECK_EDIT(click("Push"), keep_path_push(w, tom, 0));
    CHECK_EDIT(enter(widget_of("[0]"), "8"), keep_path_edit(w, tom).values[0] = 8);
    CHECK_EDIT((click(find("[0]"), 1), click("Insert before")), keep_path_insert(w, tom, 0, 0));
    CHECK_EDIT(click("Pop"), keep_path_erase(w, tom, 1));

    click("Other relations");
    CHECK_EDIT(drag(find("Ann"), find("Link by Likes")), keep_likes_link(w, tom, ann));
    CHECK_EDIT(enter(widget_of("amount"), "3"), keep_likes_edit(w, tom, ann)->amount = 3);
    click("Ann 3:1");
    ck_assert(mrt_same(mrt_inspector_selected(inspector), ann));
    CHECK_EDIT(click("Unlink"), keep_likes_unlink(w, tom, ann));
}

TEST(a_long_list_shows_a_page_at_a_time)
{
    keep_path_resize(w, farm, 100000);
    click("farm");
    ck_assert(times_seen("[31]") == 1 && times_seen("[32]") == 0);
    enter(find("page 1 of 3125"), "3125");
    CHECK_EDIT(enter(widget_of("[99999]"), "1"), keep_path_edit(w, farm).values[99999] = 1);
}

TEST(singletons_and_events)
{
    click("Singletons");
    CHECK_EDIT(enter(widget_of("ticks"), "9"), keep_clock_edit(w)->ticks = 9);
    keep_hit_send(w, {tom});
    keep_hit_send(w, {ann});
    click("Events");
    find("Hit (2)");
    CHECK_EDIT(click("Drop the oldest"), keep_hit_drop(w, 1));
    click("Ann 3:1");
    ck_assert(mrt_same(mrt_inspector_selected(inspector), ann));
}

TEST(a_refused_edit_shows_why_and_is_not_undone)
{
    keep_numbers_add(w, tom);
    keep_choices_add(w, tom);
    click("Tom");
    CHECK_EDIT(enter(widget_of("points"), "1"), keep_health_edit(w, tom)->points = 1);
    uint64_t before = hash();
    const char *const refusals[][3] = {
        {"number", "2", "Badge"},
        {"tiny", "300", "cannot set Numbers.tiny"},
        {"motto", "far too long", "the text has 12 bytes, and motto holds 7"},
        {"used", "4", "it must be from 0 to 3"},
    };
    for (const auto &refusal : refusals) {
        enter(widget_of(refusal[0]), refusal[1]);
        ck_assert(hash() == before && find("cannot").y == find(refusal[2], times_seen(refusal[2]) - 1).y);
    }
    drag(find("castle"), find("Ann"));
    ck_assert(hash() == before);
    find("own ancestor");
    click("Undo");
    ck_assert(keep_health_get(w, tom)->points == 77 && times_seen("cannot") == 0);
}
