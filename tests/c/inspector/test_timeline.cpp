// Pausing, stepping, going back in time, and undo while the game runs.
#include "fixture.h"

FIXTURE(set_up, tear_down);

static uint64_t hashes[4096]; // By the clock's ticks.

static int ticks()
{
    return keep_clock_get(w)->ticks;
}

static void tick_and_note()
{
    tick();
    hashes[ticks()] = hash();
}

static void record_game()
{
    hashes[0] = hash();
    game_step = tick_and_note;
    reopen(0, true);
}

static ImVec2 on_slider(float share)
{
    return ImVec2(10 + 980 * share, find("Undo").y + 23);
}

TEST(a_recorded_game_is_paused_stepped_and_dragged_back)
{
    record_game();
    run_frames(50);
    click("Pause");
    int last = ticks();
    click(">");
    ck_assert_int_eq(ticks(), ++last);
    click("<");
    click("<");
    ck_assert(ticks() == last - 2 && hash() == hashes[last - 2]);
    click(">");
    ck_assert(ticks() == last - 1 && hash() == hashes[last - 1]);
    drag(on_slider(0.9f), on_slider(0.5f));
    ck_assert(ticks() > last / 3 && ticks() < 2 * last / 3 && hash() == hashes[ticks()]);

    // What the paused program does, such as moving its camera, does not cost the future.
    keep_health_edit(w, tom)->points = 0;
    drag(on_slider(0.5f), on_slider(1));
    ck_assert(hash() == hashes[last]);
    drag(on_slider(0.5f), on_slider(0));
    ck_assert(hash() == hashes[0] && live_healths == 2);
}

TEST(resuming_from_the_past_drops_the_future)
{
    record_game();
    run_frames(100);
    drag(on_slider(0.5f), on_slider(0));
    keep_entity_destroy(w, tom);
    click("Resume");
    click("Pause");
    int last = ticks();
    click("<");
    drag(on_slider(0.5f), on_slider(1));
    ck_assert(last < 20 && hash() == hashes[last] && !keep_entity_alive(w, tom));
}

TEST(the_changes_of_a_frame_are_listed_by_field)
{
    keep_path_resize(w, ann, 2);
    keep_choices_add(w, ann);
    keep_likes_link(w, ann, farm);
    KeepMeshKey mesh = keep_mesh_insert(w, {0});
    click("Record");
    click("Pause");
    static KeepMeshKey erased = mesh;
    game_step = [] {
        tick();
        keep_health_edit(w, ann)->share = 0.6499999f;
        keep_entity_destroy(w, tom);
        keep_orc_spawn(w, nullptr);
        keep_path_edit(w, ann).values[1] = 31;
        keep_choices_edit(w, ann)->grid[0][1] = 32;
        keep_choices_edit(w, ann)->slots[2].item = 33; // It is not live.
        keep_scratch_add(w, ann);
        keep_likes_edit(w, ann, farm)->amount = 34;
        keep_badge_remove(w, ann);
        keep_resting_add(w, farm);
        keep_tree_set_parent(w, farm, tower);
        keep_mesh_erase(w, erased);
        keep_hit_send(w, {ann});
    };
    click(">");
    find("13 changes");
    const char *const rows[][2] = {
        {"Clock.ticks", "Clock"},
        {"destroyed", "Tom 2:1"},
        {"Pose.position", "{1, 0, 0}"},
        {"Path[1]", "31"},
        {"Health.share", "0.65"},
        {"Choices.grid[0][1]", "32"},
        {"Likes.amount to farm 4:1", "34"},
        {"- Badge", "{.number = 2}"},
        {"+ Resting", "farm 4:1"},
        {"parent in Tree", "tower 1:1"},
        {"- Mesh", "Mesh 0:1"},
        {"1 queued", "0 queued"},
    };
    for (const auto &row : rows) {
        bool beside = false;
        for (int i = 0; i < times_seen(row[1]); i++)
            beside = beside || find(row[1], i).y == find(row[0]).y;
        ck_assert_msg(beside, "%s is not beside %s", row[1], row[0]);
    }
    click("Ann 3:1");
    click("Only the selected entity");
    find("6 changes");
    hover(find("position"));
    find("It was {0, 0, 0}");
}

TEST(a_load_and_a_compaction_are_frames_like_any_other)
{
    static unsigned char save[8192];
    size_t size = keep_world_save_size(w);
    ck_assert(keep_world_save_memory(w, save, sizeof save) == MRT_OK);
    uint64_t states[4] = {hash()};
    click("Record");
    click("Tom");
    keep_entity_destroy(w, ann);
    keep_orc_spawn_many(w, nullptr, 500, nullptr);
    states[1] = hash();
    run_frames();
    keep_world_compact(w, nullptr);
    states[2] = hash();
    run_frames();
    keep_world_load_memory(w, save, size);
    states[3] = hash();
    run_frames();
    ck_assert(states[2] != states[1] && states[3] == states[0]);
    for (int i = 2; i >= 0; i--) {
        click("<");
        ck_assert(hash() == states[i] && live_healths == (i == 0 ? 2 : 501));
    }
    find("77");
}

TEST(undoing_a_value_lets_the_game_go_on)
{
    game_step = tick;
    keep_resting_add(w, tom);
    keep_health_edit(w, tom)->share = 0.5f;
    click("Tom");
    drag(widget_of("points", 0.1f), widget_of("points", 0.9f));
    int32_t dragged = keep_health_get(w, tom)->points;
    click("Add type");
    click("Working");
    click(ImVec2(980, find("points").y - 22));
    ck_assert(!keep_health_has(w, tom) && !keep_resting_has(w, tom));

    int last = ticks();
    click("Undo");
    ck_assert(keep_health_get(w, tom)->points == dragged && keep_health_get(w, tom)->share == 0.5f);
    click("Undo");
    ck_assert(keep_resting_has(w, tom) && !keep_working_has(w, tom));
    click("Undo");
    ck_assert(keep_health_get(w, tom)->points == 77 && live_healths == 2);
    click("Redo");
    ck_assert(keep_health_get(w, tom)->points == dragged && ticks() == last + 4 * 8);
}

TEST(undoing_a_destroy_goes_back_to_it_and_keeps_the_present)
{
    game_step = tick_and_note;
    click("Tom");
    enter(widget_of("points"), "5");
    click("Destroy");
    run_frames(30);
    click("Undo");
    int then = ticks();
    ck_assert(keep_health_get(w, tom)->points == 5 && hash() == hashes[then]);
    find("Resume");
    click("Undo");
    ck_assert(keep_health_get(w, tom)->points == 77 && hash() == hashes[ticks()]);
    click("Redo");
    click("Redo");
    ck_assert(!keep_entity_alive(w, tom) && ticks() == then);
    drag(on_slider(0.5f), on_slider(1));
    ck_assert(ticks() > then + 30 && hash() == hashes[ticks()]);
}

TEST(a_value_whose_entity_has_died_is_undone_by_going_back)
{
    game_step = tick;
    click("Tom");
    enter(widget_of("points"), "5");
    keep_entity_destroy(w, tom);
    click("Undo");
    ck_assert(keep_health_get(w, tom)->points == 77 && times_seen("cannot") == 0);
}

TEST(a_new_edit_ends_redo)
{
    click("Tom");
    enter(widget_of("points"), "5");
    click("Destroy");
    click("Undo");
    click("Undo");
    CHECK_EDIT(enter(widget_of("number"), "9"), keep_badge_set(w, tom, {9}));
    uint64_t after = hash();
    click("Redo");
    ck_assert(hash() == after);
}

LOOP_TEST(edits_to_transient_data_are_undone, 2)
{
    game_step = _i == 0 ? nullptr : tick;
    keep_numbers_add(w, farm);
    click("farm");
    enter(widget_of("cache"), "4");
    click("Add type");
    click("Scratch");
    enter(widget_of("note"), "6");
    click(ImVec2(980, find("note").y - 22));
    ck_assert(!keep_scratch_has(w, farm) && keep_numbers_get(w, farm)->cache == 4);
    click("Undo");
    ck_assert_int_eq(keep_scratch_get(w, farm)->note, 6);
    for (int i = 0; i < 3; i++)
        click("Undo");
    ck_assert(!keep_scratch_has(w, farm) && keep_numbers_get(w, farm)->cache == 0);
    for (int i = 0; i < 3; i++)
        click("Redo");
    ck_assert(keep_scratch_get(w, farm)->note == 6 && keep_numbers_get(w, farm)->cache == 4);
}
