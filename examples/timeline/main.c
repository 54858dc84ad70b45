#include "draw.h"

#include <SDL_events.h>
#include <stdio.h>

static int on_input(void *editor, SDL_Event *event)
{
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        editor_press(editor, (MrtVec2){(float)event->button.x, (float)event->button.y});
    else if (event->type == SDL_MOUSEBUTTONUP && event->button.button == SDL_BUTTON_LEFT)
        editor_release(editor);
    else if (event->type == SDL_MOUSEMOTION)
        editor_move(editor, (MrtVec2){(float)event->motion.x, (float)event->motion.y});
    else if (event->type == SDL_KEYDOWN && !event->key.repeat)
        editor_key(editor, event->key.keysym.sym);
    return 0;
}

// A word is a key's name, a click as X,Y, or a drag as X,Y:X,Y.
static bool apply_scripted_input(Editor *editor, const char *word)
{
    MrtVec2 from, to;
    char extra;
    SDL_Keycode key = SDL_GetKeyFromName(word);
    if (sscanf(word, "%f,%f%c", &from.x, &from.y, &extra) == 2) {
        editor_press(editor, from);
    } else if (sscanf(word, "%f,%f:%f,%f%c", &from.x, &from.y, &to.x, &to.y, &extra) == 4) {
        editor_press(editor, from);
        editor_move(editor, to);
    } else if (key != SDLK_UNKNOWN) {
        editor_key(editor, key);
    } else {
        fprintf(stderr, "timeline: --input: '%s' is not a key, X,Y or X,Y:X,Y\n", word);
        return false;
    }
    editor_release(editor);
    return true;
}

static bool run(Editor *editor, const Options *options, const char *input)
{
    char word[64];
    for (int length; sscanf(input, "%63s%n", word, &length) == 1; input += length)
        if (!apply_scripted_input(editor, word))
            return false;

    Canvas *canvas = canvas_open(options, "Mortise: timeline", WINDOW_WIDTH, WINDOW_HEIGHT);
    if (!canvas)
        return false;
    if (!options->screenshot)
        SDL_AddEventWatch(on_input, editor);
    while (canvas_next_frame(canvas)) {
        editor_step(editor, 1.0 / CANVAS_FRAME_RATE);
        draw_window(canvas, editor);
    }
    return canvas_close(canvas);
}

static void print_error(const MrtError *error, void *context)
{
    (void)context;
    fprintf(stderr, "timeline: %s\n", error->message);
}

int main(int argc, char **argv)
{
    const char *input = "";
    Program program = {
        .name = "timeline",
        .summary = "Plays and edits a timeline whose tracks, channels and events are entities.",
        .screenshot_frames = 3 * CANVAS_FRAME_RATE,
        .options = {{"--input", "WORDS", "Begin with these keys, clicks (X,Y) and drags (X,Y:X,Y)",
                     .text = &input}},
    };
    Options options = options_parse(&program, argc, argv);

    ShowWorld *w = show_world_create(&(MrtWorldDesc){.on_error = print_error});
    if (!w)
        return 1;
    Editor editor = {.w = w, .timeline = lights_create(w)};
    editor.selected = show_timeline_first_child(w, editor.timeline);
    bool succeeded = run(&editor, &options, input);
    show_world_destroy(w);
    return succeeded ? 0 : 1;
}
