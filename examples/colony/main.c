/* A colony on an island: towns gather, build and trade, and raiders come in waves. */
#include "controls.h"
#include "inspector_window.h"

#include <inttypes.h>
#include <limits.h>
#include <mortise/threads.h>
#include <stdio.h>

typedef struct Settings {
    const char *scene, *load, *save, *look;
    int width, seed, threads, zoom;
    bool headless, inspect;
} Settings;

static void print_error(const MrtError *error, void *context)
{
    (void)context;
    fprintf(stderr, "colony: %s\n", error->message);
}

static bool fail(const char *problem)
{
    fprintf(stderr, "colony: %s\n", problem);
    return false;
}

static bool start(ColonyWorld *w, const Settings *settings)
{
    const char *problem = settings->load ? game_load(w, settings->load)
                                         : game_begin(w, settings->scene, settings->width, settings->seed);
    return !problem || fail(problem);
}

/* Returns whether the world is sound. */
static bool report(const ColonyWorld *w)
{
    printf("frame %d, wave %d: %zu entities, %zu people, hash %016" PRIx64 "\n", now(w),
           colony_clock_get(w)->wave, colony_entity_count(w), colony_mover_count(w), colony_world_hash(w));
    fflush(stdout);
    const char *problem = colony_world_validate(w);
    return !problem || fail(problem);
}

static bool run_headless(ColonyWorld *w, int frames)
{
    for (int left = frames ? frames : colony_rules_get(w)->wave_frames; left > 0; left--) {
        game_step(w);
        if ((left == 1 || now(w) % colony_rules_get(w)->wave_frames == 0) && !report(w))
            return false;
    }
    return true;
}

static bool run_in_window(ColonyWorld *w, const Settings *settings, const Options *options)
{
    View view = {.centre = {(float)map_width(w) / 2, (float)map_height(w) / 2},
                 .zoom = (float)settings->zoom,
                 .following = true};
    if (settings->look && !controls_find(&view, w, settings->look))
        return fail("--look needs the name or the #number of something on the map");
    view.canvas = canvas_open(options, "Mortise: colony", VIEW_WIDTH, VIEW_HEIGHT);
    if (!view.canvas)
        return false;

    History history;
    MrtWorld *base = colony_world_base(w);
    InspectorWindow *inspector = settings->inspect ? inspector_window_open(options) : NULL;
    bool opened = (history_open(&history) || fail("out of memory")) && (inspector || !settings->inspect);
    while (opened && canvas_next_frame(view.canvas)) {
        controls_apply(&view, w, &history, settings->save ? settings->save : "colony.sav");
        if (!view.paused && inspector_window_should_step(inspector, base)) {
            history_record(&history, w);
            game_step(w);
        }
        if (canvas_is_shown(view.canvas))
            view_draw(&view, w);
        inspector_window_follow(inspector, colony_id_find_by_number(w, view.selected));
        inspector_window_draw(inspector, base);
    }
    history_close(&history);
    bool closed = canvas_close(view.canvas) && inspector_window_add_to_screenshot(inspector, base);
    inspector_window_close(inspector);
    return closed && opened;
}

int main(int argc, char **argv)
{
    Settings settings = {.scene = ISLAND, .threads = 1, .zoom = 18};
    Program program = {
        .name = "colony",
        .summary = "Towns gather, build and trade, and raiders come in waves. It plays by itself.",
        .screenshot_frames = 900,
        .options =
            {
                {"--headless", NULL, "Open no window, and print the hash after each wave",
                 .flag = &settings.headless},
                {"--inspect", NULL, "Open the inspector beside the game", .flag = &settings.inspect},
                {"--threads", "N", "Run parallel loops on N threads (1)", .number = &settings.threads,
                 .min = 1, .max = 256},
                {"--scene", "FILE.json", "The factions, towns and fighters (island.json)",
                 .text = &settings.scene},
                {"--width", "N", "The map is N tiles wide, and the population in proportion (128)",
                 .number = &settings.width, .min = MIN_WIDTH, .max = MAX_WIDTH},
                {"--seed", "N", "Make another island", .number = &settings.seed, .min = 1, .max = INT_MAX},
                {"--load", "FILE", "Go on with a saved game", .text = &settings.load},
                {"--save", "FILE", "Save on exit. F5 and F9 use this file too (colony.sav)",
                 .text = &settings.save},
                {"--look", "NAME", "Begin by following what has this name or #number",
                 .text = &settings.look},
                {"--zoom", "N", "Begin with N pixels to a tile (18)", .number = &settings.zoom,
                 .min = MIN_ZOOM, .max = MAX_ZOOM},
            },
    };
    Options options = options_parse(&program, argc, argv);
    if (settings.headless && (options.screenshot || settings.inspect)) {
        fail("--headless draws nothing, so it cannot take a --screenshot or --inspect");
        return 2;
    }
    if (settings.load && (settings.width || settings.seed)) {
        fail("a saved game has its own island, so --load takes no --width or --seed");
        return 2;
    }

    MrtThreadPool *pool = mrt_thread_pool_create((unsigned)settings.threads);
    ColonyWorld *w =
        colony_world_create(&(MrtWorldDesc){.tasks = mrt_thread_pool_tasks(pool), .on_error = print_error});
    bool succeeded =
        w && start(w, &settings) &&
        (settings.headless ? run_headless(w, options.frames) : run_in_window(w, &settings, &options)) &&
        (!settings.save || colony_world_save(w, settings.save) == MRT_OK);
    colony_world_destroy(w);
    mrt_thread_pool_destroy(pool);
    return succeeded ? 0 : 1;
}
