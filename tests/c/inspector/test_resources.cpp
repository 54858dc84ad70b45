// The budget, a lack of memory, and a world that is replaced.
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

FIXTURE(set_up, tear_down);
TIMEOUT(60);

static int allocations_until_failure = -1;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
extern "C" {
void *__real_malloc(size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size)
{
    return inspecting && allocations_until_failure-- == 0 ? nullptr : __real_malloc(size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return inspecting && allocations_until_failure-- == 0 ? nullptr : __real_realloc(block, size);
}
}
// NOLINTEND(bugprone-reserved-identifier)

static size_t budget;
static uint64_t hashes[4096];

static void churn()
{
    tick();
    int32_t now = keep_clock_get(w)->ticks;
    KeepPathList path = keep_path_edit(w, farm);
    for (size_t i = 0; i < path.count; i++)
        path.values[i] = now * 7919 + static_cast<int32_t>(i);
    hashes[now] = hash();
    ck_assert_uint_le(mrt_inspector_bytes(inspector), budget);
}

TEST(the_budget_holds_and_the_oldest_frames_go_but_not_an_edits)
{
    keep_path_resize(w, farm, 2000);
    size_t worlds = 3 * mrt_world_bytes(keep_world_base(w));
    game_step = churn;
    reopen(budget = worlds + 400000, true);
    click("Tom");
    click("Destroy");
    run_frames(200);
    ck_assert_uint_gt(mrt_inspector_bytes(inspector), worlds + 300000);
    click("Pause");
    int32_t last = keep_clock_get(w)->ticks;
    click(ImVec2(250, find("Undo").y + 23));
    int32_t quarter = keep_clock_get(w)->ticks;
    ck_assert(quarter > last - 80 && quarter < last - 10 && hash() == hashes[quarter]);
    click("Undo");
    ck_assert(keep_entity_alive(w, tom) && hash() == hashes[keep_clock_get(w)->ticks]);

    click("Record");
    click("MiB");
    click("Forget all history");
    ck_assert_uint_eq(mrt_inspector_bytes(inspector), 0);
}

TEST(edits_do_not_crowd_out_the_frames)
{
    keep_path_resize(w, farm, 2000);
    game_step = churn;
    reopen(budget = 3 * mrt_world_bytes(keep_world_base(w)) + 200000, true);
    click("Tom");
    for (int i = 0; i < 25; i++)
        click("Clone");
    run_frames(50);
    click("Pause");
    int32_t last = keep_clock_get(w)->ticks;
    for (int i = 1; i <= 4; i++) {
        click("<");
        ck_assert(hash() == hashes[last - i]);
    }
}

TEST(a_world_too_large_for_the_budget_says_so_before_anything_is_lost)
{
    reopen(100000, true);
    find("Recording has stopped: this world needs a budget of over");
    click("Tom");
    CHECK_EDIT(enter(widget_of("points"), "5"), keep_health_edit(w, tom)->points = 5);
    click("Destroy");
    ck_assert(keep_entity_alive(w, tom) && times_seen("This edit cannot be undone") == 1);
    click("Destroy");
    ck_assert(!keep_entity_alive(w, tom) && mrt_inspector_bytes(inspector) < 100000);
    for (int i = 0; i < 5; i++) {
        click(ImVec2(950, find("Undo").y));
        click("Double the budget");
    }
    click("Ann");
    CHECK_EDIT(click("Destroy"), keep_entity_destroy(w, ann));
}

TEST(a_copy_of_a_world_takes_about_its_bytes)
{
    keep_orc_spawn_many(w, nullptr, 100000, nullptr);
    for (KeepFighters it = keep_fighters_begin(w); keep_fighters_next(&it);)
        if (it.entity.index > 100)
            keep_tree_set_parent(w, it.entity, farm), keep_likes_link(w, it.entity, it.entity);
    MrtWorld *copy = mrt_world_create_like(keep_world_base(w), nullptr);
    mrt_world_copy(copy, keep_world_base(w));
    size_t page = static_cast<size_t>(sysconf(_SC_PAGESIZE)), resident = 0;
    size_t pages = mrt_world_size_like(copy, nullptr) / page;
    unsigned char *present = static_cast<unsigned char *>(calloc(pages, 1));
    ck_assert(mincore(copy, pages * page, present) == 0);
    for (size_t i = 0; i < pages; i++)
        resident += present[i] & 1 ? page : 0;
    ck_assert_uint_ge(mrt_world_bytes(copy), resident);
    ck_assert_uint_lt(mrt_world_bytes(copy), 2 * resident);
    free(present);
    mrt_world_destroy(copy);
}

TEST(each_allocation_may_fail)
{
    keep_path_resize(w, tom, 3);
    KeepWorld *start = keep_world_create(nullptr);
    keep_world_copy(start, w);
    uint64_t states[] = {
        hash(),
        hash_after([](KeepWorld *copy) { keep_path_push(copy, tom, 0); }),
        hash_after([](KeepWorld *copy) { keep_entity_destroy(copy, tom); }),
        hash_after([](KeepWorld *copy) { keep_path_push(copy, tom, 0), keep_entity_destroy(copy, tom); }),
    };
    click("Tom");
    const ImVec2 buttons[] = {find("Push"), find("Destroy"), find("Undo"), find("Undo"), find("Redo")};
    int failed = 0;
    for (; allocations_until_failure < 0; failed++) {
        keep_world_sync(w, start);
        mrt_inspector_destroy(inspector);
        allocations_until_failure = failed;
        inspecting = true;
        inspector = mrt_inspector_create(nullptr);
        inspecting = false;
        mrt_inspector_select(inspector, tom);
        for (ImVec2 button : buttons) {
            click(button);
            uint64_t now = hash();
            ck_assert(now == states[0] || now == states[1] || now == states[2] || now == states[3]);
        }
    }
    allocations_until_failure = -1;
    ck_assert(failed > 10 && hash() == states[1]);
    keep_world_destroy(start);
}

TEST(another_world_ends_the_history_and_keeps_the_selection)
{
    click("Record");
    click("Tom");
    enter(widget_of("points"), "5");
    click(widget_of("text"));
    type("my");
    w = keep_world_adopt(keep_world_base(w), nullptr, nullptr);
    uint64_t adopted = hash();
    press(ImGuiKey_Escape);
    click("Undo");
    ck_assert(hash() == adopted);
    CHECK_EDIT(click("Destroy"), keep_entity_destroy(w, tom));
}
