/* A small 3D engine. The world holds all of the state, and each manager looks after its own components. */
#include "device.h"
#include "inspector_window.h"
#include "model.h"
#include "options.h"
#include "orbit.h"
#include "physics.h"
#include "renderer.h"
#include "resources.h"
#include "scene.h"

#include <stdio.h>

typedef struct Settings {
    Options run;
    const char *model, *scene, *save;
    bool orthographic, inspect;
} Settings;

typedef struct Engine {
    StageWorld *w;
    Device device;
    Resources resources;
    Renderer renderer;
    Physics *physics;
    Scene scene;
    InspectorWindow *inspector;
} Engine;

static Settings read_settings(int argc, char **argv)
{
    Settings s = {0};
    const Program program = {
        .name = "scene",
        .summary = "Shows a 3D scene. Drag or use the arrows to orbit, and the wheel to zoom.\n"
                   "O switches the projection, S saves, and Escape quits.",
        .screenshot_frames = 100,
        .options = {
            {.name = "MODEL", .help = "A model file to frame and show", .text = &s.model},
            {"--scene", "FILE", "Load this JSON scene", .text = &s.scene},
            {"--save", "FILE", "Save here at the end, and on S (otherwise saved-scene.json)",
             .text = &s.save},
            {.name = "--orthographic", .help = "Start without perspective", .flag = &s.orthographic},
            {.name = "--inspect", .help = "Open the inspector beside the scene", .flag = &s.inspect},
        }};
    s.run = options_parse(&program, argc, argv);
    if (!s.scene)
        s.scene = s.model ? SCENES "/studio.json" : SCENES "/default.json";
    return s;
}

static void print_error(const MrtError *error, void *context)
{
    (void)context;
    fprintf(stderr, "scene: %s\n", error->message);
}

/// Adds a model to the scene, scaled and moved to fit a ball of radius one around the root.
static void add_model(Engine *engine, const char *path)
{
    StageModelKey key = resources_acquire(&engine->resources, path);
    const StageModel *model = stage_model_get(engine->w, key);
    if (!model)
        return;
    double scale = 2.0 / glms_vec3_distance(model->data->low, model->data->high);
    vec3s middle = glms_vec3_center(model->data->low, model->data->high);

    MrtEntity instance = resources_instantiate(&engine->resources, key);
    stage_scene_set_parent(engine->w, instance, engine->scene.root);
    stage_pose_set_local_scale(engine->w, instance, (MrtDVec3){scale, scale, scale});
    stage_pose_set_local_position(engine->w, instance,
                                  (MrtDVec3){-middle.x * scale, -middle.y * scale, -middle.z * scale});
    resources_release(&engine->resources, key);
}

static void swing(StageWorld *w, double seconds)
{
    for (StageSwinging it = stage_swinging_begin(w); stage_swinging_next(&it);) {
        StageSwing *s = it.swing;
        if (s->period <= 0)
            continue;
        double before = mrt_sin_degrees(360 * s->elapsed / s->period);
        s->elapsed += seconds;
        double degrees = s->degrees * (mrt_sin_degrees(360 * s->elapsed / s->period) - before);
        stage_pose_rotate(w, it.entity, mrt_dquat_from_axis_angle(mrt_vec3_widen(s->axis), degrees),
                          MRT_AXES_OWN);
    }
}

static void handle_input(Engine *engine, const Orbit *orbit, Input input, const char *save_path)
{
    orbit_move(orbit, input.yaw, input.pitch, input.zoom);
    if (input.switch_projection)
        orbit_set_orthographic(orbit, stage_camera_get(engine->w, orbit->camera)->ortho_height <= 0);
    if (input.save && scene_save(&engine->scene, save_path))
        printf("Saved %s\n", save_path);
}

/// The first frame shows the scene as it was loaded. A run of a fixed length has a fixed step, so it repeats.
static bool play(Engine *engine, const Orbit *orbit, const Settings *settings)
{
    Device *device = &engine->device;
    MrtWorld *base = stage_world_base(engine->w);
    for (int frame = 1;; frame++) {
        Input input = device_poll(device);
        bool last = input.quit || frame == settings->run.frames;
        // The inspector may have taken the camera away. The last picture then stays.
        bool has_camera =
            stage_camera_has(engine->w, orbit->camera) && stage_pose_has(engine->w, orbit->camera);
        if (!settings->run.screenshot && has_camera) {
            handle_input(engine, orbit, input, settings->save ? settings->save : "saved-scene.json");
            renderer_draw(&engine->renderer, orbit->camera, device->width, device->height);
            device_present(device);
        } else if (settings->run.screenshot && last) {
            renderer_draw(&engine->renderer, orbit->camera, device->width, device->height);
            return device_screenshot(device, settings->run.screenshot) &&
                   inspector_window_add_to_screenshot(engine->inspector, base);
        }
        if (last)
            return true;

        if (inspector_window_should_step(engine->inspector, base)) {
            double seconds = settings->run.frames ? 1.0 / 60 : input.seconds;
            swing(engine->w, seconds);
            physics_step(engine->physics, seconds);
        }
        inspector_window_draw(engine->inspector, base);
        resources_refresh(&engine->resources);
    }
}

static bool run(Engine *engine, const Settings *settings)
{
    if (!scene_load(&engine->scene, settings->scene))
        return false;
    MrtEntity camera = stage_cameras_first(engine->w);
    if (mrt_is_null(camera)) {
        fprintf(stderr, "scene: '%s' has no entity with both a Camera and a Pose\n", settings->scene);
        return false;
    }
    Orbit orbit = orbit_begin(engine->w, camera, scene_find(&engine->scene, "focus"));
    if (settings->orthographic)
        orbit_set_orthographic(&orbit, true);
    if (settings->model)
        add_model(engine, settings->model);
    if (engine->resources.failures > 0)
        return false;
    if (settings->inspect && !(engine->inspector = inspector_window_open(&settings->run)))
        return false;
    inspector_window_follow(engine->inspector, stage_swinging_first(engine->w));

    bool played = play(engine, &orbit, settings);
    inspector_window_close(engine->inspector);
    return (!settings->save || scene_save(&engine->scene, settings->save)) && played;
}

int main(int argc, char **argv)
{
    Settings settings = read_settings(argc, argv);
    Engine engine = {.w = stage_world_create(&(MrtWorldDesc){.on_error = print_error})};
    if (!engine.w || !device_open(&engine.device, settings.run.frames == 0)) {
        stage_world_destroy(engine.w);
        return 1;
    }
    resources_init(&engine.resources, engine.w);
    scene_init(&engine.scene, engine.w);
    engine.physics = physics_create(engine.w);

    bool succeeded = renderer_init(&engine.renderer, engine.w) && run(&engine, &settings);

    // The world goes first: its hooks hand back to each manager what that manager gave.
    stage_world_destroy(engine.w);
    renderer_finish(&engine.renderer);
    physics_destroy(engine.physics);
    resources_finish(&engine.resources);
    device_close(&engine.device);
    return succeeded ? 0 : 1;
}
