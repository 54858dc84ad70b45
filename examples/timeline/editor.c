#include "editor.h"

#include <math.h>

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

void editor_press(Editor *editor, MrtVec2 mouse)
{
    ShowWorld *w = editor->w;
    Pick pick = layout_pick(w, editor->timeline, mouse);
    ShowTrack *track = show_track_edit(w, pick.track);
    if (track) {
        editor->selected = pick.track;
        track->mute ^= box_holds(layout_mute(w, pick.track), mouse);
        track->solo ^= box_holds(layout_solo(w, pick.track), mouse);
    }

    const ShowEvent *event = show_event_get(w, pick.event);
    if (event) {
        editor->dragged = pick.event;
        editor->grip = layout_time(mouse.x) - event->start;
    } else if (mouse.x >= LANES_LEFT && mouse.y >= RULER_TOP && mouse.y < HELP_TOP) {
        editor->scrubbing = true;
        editor_move(editor, mouse);
    }
}

void editor_move(Editor *editor, MrtVec2 mouse)
{
    ShowWorld *w = editor->w;
    if (editor->scrubbing)
        editor->time = clamp(layout_time(mouse.x), 0, LIGHTS_SECONDS);

    ShowEvent *event = show_event_edit(w, editor->dragged);
    if (!event)
        return;
    event->start = clamp(layout_time(mouse.x) - editor->grip, 0, LIGHTS_SECONDS - event->length);

    MrtEntity from = show_timeline_parent(w, editor->dragged);
    Pick to = layout_pick(w, editor->timeline, mouse);
    const ShowChannel *channel = show_channel_get(w, to.channel);
    if (channel && !mrt_same(to.channel, from) && channel->type == show_channel_get(w, from)->type) {
        timeline_move_event(w, editor->dragged, to.channel);
        editor->selected = to.track;
    }
}

void editor_release(Editor *editor)
{
    editor->scrubbing = false;
    editor->dragged = MRT_NULL;
}

void editor_key(Editor *editor, SDL_Keycode key)
{
    ShowWorld *w = editor->w;
    MrtEntity track = editor->selected;
    if (key == SDLK_SPACE)
        editor->paused = !editor->paused;
    if (mrt_is_null(track))
        return;

    MrtEntity above = show_timeline_prev_sibling(w, track), below = show_timeline_next_sibling(w, track);
    if (key == SDLK_UP && !mrt_is_null(above))
        timeline_move_track(w, track, above);
    if (key == SDLK_DOWN && !mrt_is_null(below))
        timeline_move_track(w, below, track);
    if (key == SDLK_DELETE || key == SDLK_BACKSPACE) {
        timeline_delete_track(w, track);
        editor->selected = mrt_is_null(below) ? above : below;
    }
}

void editor_step(Editor *editor, double seconds)
{
    if (!editor->paused && !editor->scrubbing)
        editor->time = fmod(editor->time + seconds, LIGHTS_SECONDS);
    lights_animate(editor->w, editor->timeline, editor->time);
}
