/* Times the inspector's share of a frame, on a million entities. ImGui builds its vertices, but nothing
 * paints them. `scripts/bench --inspector` runs it. */
#include "crowd.h"

#include <imgui.h>
#include <initializer_list>
#include <mortise/inspector.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { COUNT = 1000000, NAMES = 1000 };
enum Shape { FLAT, WIDE, DEEP };

static CrowdWorld *w;
static MrtInspector *inspector;
static MrtEntity units[COUNT];
static size_t moving; // How many entities each step moves.

static double milliseconds()
{
    timespec now = {};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

// Returns the time of all but the game's own step.
static double run_frame()
{
    double start = milliseconds();
    bool steps = mrt_inspector_should_step(inspector, crowd_world_base(w));
    double spent = milliseconds() - start;
    for (size_t i = 0; steps && i < moving; i++)
        crowd_body_edit(w, units[i])->position.x += 0.37f;
    start = milliseconds();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos(ImVec2(0, 0));
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    mrt_inspector_draw(inspector, crowd_world_base(w));
    ImGui::Render();
    return spent + milliseconds() - start;
}

static void report(const char *what, int frames)
{
    double total = 0, worst = 0;
    for (int i = 0; i < frames; i++) {
        double time = run_frame();
        total += time;
        worst = time > worst ? time : worst;
    }
    printf("| %s | %.2f | %.2f | %zu |\n", what, total / frames, worst, mrt_inspector_bytes(inspector) >> 20);
    (void)fflush(stdout);
}

static void settle()
{
    for (int i = 0; i < 30; i++)
        run_frame();
}

// The frame after this one sees the button go up.
static void press_at(float x, float y)
{
    ImGuiIO &io = ImGui::GetIO();
    io.MousePos = ImVec2(x, y);
    run_frame();
    io.MouseDown[0] = true;
    run_frame();
    io.MouseDown[0] = false;
}

static void begin(Shape shape, bool record)
{
    mrt_inspector_destroy(inspector);
    crowd_world_destroy(w);
    w = crowd_world_create(nullptr);
    if (!w || crowd_unit_spawn_many(w, nullptr, COUNT, units) != MRT_OK)
        exit(1);
    for (int i = 0; i < COUNT; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "unit %d", i % NAMES);
        crowd_name_edit(w, units[i])->text = crowd_string_intern(w, name);
        if (i != 0 && shape != FLAT)
            crowd_tree_set_parent(w, units[i], units[shape == WIDE ? 0 : i - 1]);
    }
    MrtInspectorDesc desc = {};
    desc.record = record;
    inspector = mrt_inspector_create(&desc);
    mrt_inspector_select(inspector, units[COUNT - 1]);
}

int main()
{
    // Where the controls are, in ImGui's default style.
    const float toolbar = 36, search_box = 128, undo = 25, back_a_frame = 113, destroy = 500, buttons = 105;
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = ImVec2(800, 1000);
    unsigned char *pixels;
    int width, height;
    io.Fonts->GetTexDataAsAlpha8(&pixels, &width, &height);
    puts("| A frame, with a million entities | Mean ms | Worst ms | MiB of history |\n|---|--:|--:|--:|");

    const char *const shapes[] = {"All are roots", "All are children of one, which is open",
                                  "One chain, all open"};
    for (int shape = DEEP; shape >= FLAT; shape--) {
        begin(static_cast<Shape>(shape), false);
        settle();
        report(shapes[shape], 600);
    }
    press_at(100, search_box);
    run_frame();
    io.AddInputCharactersUTF8("t 99");
    report("The ten frames after typing a name", 10);
    settle();
    report("With that search left open", 600);

    for (size_t count : {size_t(1000), size_t(COUNT)}) {
        begin(FLAT, true);
        moving = count;
        settle();
        report(count == COUNT ? "Recording, while all move" : "Recording, while 1,000 move", 30);
    }
    press_at(back_a_frame, toolbar);
    report("Going back one of those frames", 1);
    report("Then listing its changes", 1);

    begin(FLAT, false);
    moving = 0;
    settle();
    press_at(destroy, buttons);
    report("The first edit", 1);
    bool destroyed = crowd_entity_count(w) == COUNT - 1;
    press_at(undo, toolbar);
    report("Undoing it", 1);
    if (!destroyed || crowd_entity_count(w) != COUNT) {
        fputs("The clicks missed their buttons.\n", stderr);
        return 1;
    }
    mrt_inspector_destroy(inspector);
    crowd_world_destroy(w);
    ImGui::DestroyContext();
}
