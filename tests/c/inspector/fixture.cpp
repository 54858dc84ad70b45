#include "fixture.h"

KeepWorld *w;
MrtInspector *inspector;
MrtEntity castle, tower, tom, ann, farm;
void (*game_step)();
int live_healths;
bool inspecting;

void tick()
{
    int32_t ticks = ++keep_clock_edit(w)->ticks;
    if (keep_pose_has(w, ann))
        keep_pose_set_local_position(w, ann, {static_cast<float>(ticks), 0, 0});
}

static void run_game_frame()
{
    if (mrt_inspector_should_step(inspector, keep_world_base(w)) && game_step)
        game_step();
    inspecting = true;
    mrt_inspector_draw(inspector, keep_world_base(w));
    inspecting = false;
}

MrtEntity add_named(const char *name, MrtEntity parent)
{
    MrtEntity e = keep_entity_create(w);
    keep_name_set(w, e, {keep_string_intern(w, name)});
    keep_tree_set_parent(w, e, parent);
    return e;
}

static MrtEntity add_person(const char *name, MrtEntity parent, int32_t badge)
{
    MrtEntity e = add_named(name, parent);
    keep_pose_add(w, e);
    keep_health_add(w, e);
    keep_badge_set(w, e, {badge});
    return e;
}

void set_up()
{
    MrtWorldDesc desc = {};
    desc.on_error = [](const MrtError *error, void *) { ck_abort_msg("on_error: %s", error->message); };
    w = keep_world_create(&desc);
    game_step = nullptr;
    live_healths = 0;
    keep_health_set_hooks(w, {[](KeepWorld *, MrtEntity, KeepHealth *, void *) { live_healths++; },
                              [](KeepWorld *, MrtEntity, KeepHealth *, void *) { live_healths--; }, nullptr});
    castle = add_named("castle");
    tower = add_named("tower", castle);
    tom = add_person("Tom", tower, 1);
    ann = add_person("Ann", castle, 2);
    farm = add_named("farm");
    inspector = mrt_inspector_create(nullptr);
    open_screen(run_game_frame);
}

void reopen(size_t budget, bool record)
{
    mrt_inspector_destroy(inspector);
    MrtInspectorDesc desc = {};
    desc.budget = budget;
    desc.record = record;
    inspector = mrt_inspector_create(&desc);
    run_frames();
}

void tear_down()
{
    ck_assert_pstr_eq(keep_world_validate(w), nullptr);
    keep_world_destroy(w);
    mrt_inspector_destroy(inspector);
    close_screen();
}

uint64_t hash()
{
    return keep_world_hash(w);
}
