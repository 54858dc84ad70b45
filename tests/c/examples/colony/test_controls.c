/* The colony's keyboard and mouse, by events that are pushed into a window that nobody sees. */
#include "controls.h"
#include "support.h"

#include <SDL.h>
#include <stdio.h>

static ColonyWorld *w;
static History history;
static View view;

static void set_up(void)
{
    w = colony_world_create(NULL);
    ck_assert(!game_begin(w, ISLAND, 32, 0) && history_open(&history));
    view = (View){.canvas = canvas_open(&(Options){.program = "test", .frames = 100}, "", 8, 8), .zoom = 20};
    ck_assert_ptr_nonnull(view.canvas);
}

static void tear_down(void)
{
    canvas_close(view.canvas);
    history_close(&history);
    colony_world_destroy(w);
}

FIXTURE(set_up, tear_down);

/* Runs a frame with this event. Returns false if the program would end. */
static bool send_event(SDL_Event event)
{
    SDL_PushEvent(&event);
    bool running = canvas_next_frame(view.canvas);
    controls_apply(&view, w, &history, "controls-test.sav");
    return running;
}

static bool press(SDL_Scancode key)
{
    SDL_Keysym symbol = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)};
    return send_event((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = symbol}});
}

static void type(const char *text)
{
    SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
    mrt_text_copy(event.text.text, sizeof event.text.text, text);
    send_event(event);
}

TEST(a_town_is_clicked_named_and_found_again)
{
    MrtEntity town = game_find(w, "Midvale");
    MrtVec2 pixel = to_screen(&view, place_of(w, town));
    send_event((SDL_Event){
        .button = {
            .type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = (int)pixel.x, .y = (int)pixel.y}});
    press(SDL_SCANCODE_N);
    type("Caféé");
    press(SDL_SCANCODE_BACKSPACE);
    press(SDL_SCANCODE_SPACE);  // While typing, it is no command.
    type(" of the long names"); // That fills it.
    type("é");
    press(SDL_SCANCODE_RETURN);
    ck_assert_str_eq(name_of(w, town), "Café of the long names");
    ck_assert(!view.paused);

    view.selected = 0;
    press(SDL_SCANCODE_F);
    type(name_of(w, town));
    press(SDL_SCANCODE_RETURN);
    ck_assert_uint_eq(view.selected, colony_id_get(w, town)->number);

    press(SDL_SCANCODE_N);
    type("Eastmere");
    press(SDL_SCANCODE_RETURN);
    ck_assert_str_eq(view.notice, "That name is taken");
}

TEST(escape_closes_a_prompt_before_it_ends_the_program)
{
    press(SDL_SCANCODE_F);
    ck_assert(press(SDL_SCANCODE_ESCAPE) && view.prompt == PROMPT_NONE);
    ck_assert(!press(SDL_SCANCODE_ESCAPE));
}

TEST(keys_save_rewind_and_load)
{
    while (now(w) < 70) {
        history_record(&history, w);
        game_step(w);
    }
    uint64_t hash = colony_world_hash(w);
    press(SDL_SCANCODE_F5);
    press(SDL_SCANCODE_R);
    ck_assert_int_eq(now(w), 0);
    press(SDL_SCANCODE_F9);
    ck_assert_uint_eq(colony_world_hash(w), hash);
    remove("controls-test.sav");
    press(SDL_SCANCODE_F9);
    ck_assert(colony_world_hash(w) == hash && strstr(view.notice, "cannot be read"));
}
