#include "controls.h"

static void notify(View *view, const char *text)
{
    mrt_text_copy(view->notice, sizeof view->notice, text);
}

bool controls_find(View *view, const ColonyWorld *w, const char *text)
{
    MrtEntity e = game_find(w, text);
    if (mrt_is_null(e))
        return false;
    view->selected = colony_id_get(w, e)->number;
    view->centre = place_of(w, e);
    view->following = true;
    return true;
}

static void type(View *view, ColonyWorld *w)
{
    if (canvas_key_pressed(view->canvas, SDL_SCANCODE_ESCAPE)) {
        view->prompt = PROMPT_NONE;
        return;
    }
    canvas_edit_text(view->canvas, view->typed.text, sizeof view->typed.text);
    if (!canvas_key_pressed(view->canvas, SDL_SCANCODE_RETURN))
        return;
    if (view->prompt == PROMPT_FIND) {
        notify(view, controls_find(view, w, view->typed.text) ? "" : "Nothing has that name or number");
    } else {
        const char *problem = game_rename(w, colony_id_find_by_number(w, view->selected), view->typed.text);
        notify(view, problem ? problem : "");
    }
    view->prompt = PROMPT_NONE;
}

static void select_near(View *view, const ColonyWorld *w, MrtVec2 at)
{
    float least = 1.5f;
    view->selected = 0;
    view->following = true;
    for (ColonySelectable it = colony_selectable_begin(w); colony_selectable_next(&it);) {
        float apart = distance(at, it.place->at) - (colony_town_has(w, it.entity) ? 1.0f : 0);
        if (apart < least) {
            least = apart;
            view->selected = it.id->number;
        }
    }
}

static float axis(const Canvas *canvas, SDL_Scancode less, SDL_Scancode more)
{
    return (float)(canvas_key_held(canvas, more) - canvas_key_held(canvas, less));
}

/* Drifts to the middle of the first band of raiders that has anyone left. */
static void follow_raiders(View *view, const ColonyWorld *w)
{
    MrtEntity band = colony_realm_first_child(w, colony_hordes_first(w));
    while (!mrt_is_null(band) && !(colony_band_has(w, band) && colony_realm_has_children(w, band)))
        band = colony_realm_next_sibling(w, band);
    if (mrt_is_null(band))
        return;
    MrtVec2 sum = {0, 0};
    for (ColonyRealmChildren it = colony_realm_children(w, band); colony_realm_next_child(&it);)
        sum = add(sum, place_of(w, it.entity));
    view->centre = between(view->centre, scaled(sum, 1 / (float)colony_realm_child_count(w, band)), 0.01f);
}

/* Keeps the window's edge within the map's, along one axis. `reach` is half of what the window shows. */
static float keep_on_map(float centre, float reach, int length)
{
    float margin = fminf(reach, (float)length / 2);
    return fminf((float)length - margin, fmaxf(margin, centre));
}

static void move_camera(View *view, const ColonyWorld *w)
{
    float x = axis(view->canvas, SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT);
    float y = axis(view->canvas, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN);
    view->following = view->following && x == 0 && y == 0;
    const ColonyPlace *selected = colony_place_get(w, colony_id_find_by_number(w, view->selected));
    if (selected && view->following)
        view->centre = between(view->centre, selected->at, 0.08f);
    else if (view->following)
        follow_raiders(view, w);
    view->centre.x =
        keep_on_map(view->centre.x + 10 * x / view->zoom, PANEL_LEFT / 2.0f / view->zoom, map_width(w));
    view->centre.y =
        keep_on_map(view->centre.y + 10 * y / view->zoom, VIEW_HEIGHT / 2.0f / view->zoom, map_height(w));

    float closer =
        5 * (float)canvas_wheel(view->canvas) + axis(view->canvas, SDL_SCANCODE_MINUS, SDL_SCANCODE_EQUALS);
    view->zoom = fminf(MAX_ZOOM, fmaxf(MIN_ZOOM, view->zoom * powf(1.03f, closer)));
}

static void open_prompt(View *view, Prompt prompt)
{
    view->prompt = prompt;
    canvas_edit_text(view->canvas, view->typed.text, sizeof view->typed.text);
    view->typed = colony_name_default(); // Without the letter that opened it.
}

void controls_apply(View *view, ColonyWorld *w, History *history, const char *save)
{
    Canvas *canvas = view->canvas;
    if (view->prompt != PROMPT_NONE) {
        type(view, w);
        return;
    }
    MrtVec2 click;
    if (canvas_clicked(canvas, &click.x, &click.y) && click.x < PANEL_LEFT) {
        select_near(view, w, to_map(view, click));
        notify(view, "");
    }
    move_camera(view, w);

    if (canvas_key_pressed(canvas, SDL_SCANCODE_SPACE))
        view->paused = !view->paused;
    if (canvas_key_pressed(canvas, SDL_SCANCODE_F))
        open_prompt(view, PROMPT_FIND);
    if (canvas_key_pressed(canvas, SDL_SCANCODE_N))
        open_prompt(view, PROMPT_NAME);
    if (canvas_key_pressed(canvas, SDL_SCANCODE_R))
        notify(view, history_rewind(history, w, 2 * CANVAS_FRAME_RATE) ? "" : "There is nothing earlier");
    if (canvas_key_pressed(canvas, SDL_SCANCODE_F5))
        notify(view, colony_world_save(w, save) == MRT_OK ? "Saved" : "Could not save");
    if (canvas_key_pressed(canvas, SDL_SCANCODE_F9)) {
        const char *problem = game_load(w, save);
        if (!problem)
            history_forget(history);
        notify(view, problem ? problem : "Loaded");
    }
}
