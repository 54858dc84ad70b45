#include "draw.h"

enum {
    NIGHT = 0x0C0F18,
    PANEL = 0x171B26,
    LANE = 0x1F2533,
    SELECTED_LANE = 0x293145,
    RULE = 0x3A435A,
    DIM_TEXT = 0x8B95AD,
    TEXT = 0xE6EAF2,
    PLAYHEAD = 0xFF5A5F,
    MUTE = 0xF08A4B,
    SOLO = 0xF5D547,
};

static const struct {
    const char *name;
    Color color;
} aspects[] = {
    [SHOW_ASPECT_MOVE] = {"Move", 0x5B9DF0},
    [SHOW_ASPECT_TINT] = {"Tint", 0xB98AF0},
    [SHOW_ASPECT_GROW] = {"Grow", 0x58C99A},
};

static Color to_color(MrtVec3 c)
{
    return (Color)(c.x * 255 + 0.5f) << 16 | (Color)(c.y * 255 + 0.5f) << 8 | (Color)(c.z * 255 + 0.5f);
}

static void fill(Canvas *canvas, Box box, Color color)
{
    canvas_rect(canvas, box.left, box.top, box.width, box.height, color);
}

/* ---- The stage ---- */

static void draw_form(Canvas *canvas, ShowForm form, MrtVec2 at, float radius, Color color)
{
    if (form == SHOW_FORM_DISC)
        canvas_circle(canvas, at.x, at.y, radius, color);
    else
        canvas_turned_rect(canvas, at.x, at.y, radius * 1.6f, radius * 1.6f,
                           form == SHOW_FORM_DIAMOND ? 0.7854f : 0, color);
}

static void draw_stage(Canvas *canvas, ShowWorld *w)
{
    fill(canvas, (Box){0, 0, WINDOW_WIDTH, RULER_TOP}, NIGHT);
    for (int y = 20; y < RULER_TOP; y += 40)
        for (int x = 20; x < WINDOW_WIDTH; x += 40)
            fill(canvas, (Box){(float)x - 1, (float)y - 1, 2, 2}, LANE);

    for (ShowShapes it = show_shapes_begin(w); show_shapes_next(&it);) {
        MrtVec2 home = it.shape->rest.position, at = it.shape->now.position;
        canvas_line(canvas, home.x, home.y, at.x, at.y, 1.5f, RULE);
        draw_form(canvas, it.shape->form, home, 6, RULE);
        canvas_text(canvas, home.x - 20, home.y + 48, 2, DIM_TEXT, "%s", show_string_text(w, it.shape->name));

        Color color = to_color(it.shape->now.color);
        for (int glow = 24; glow > 0; glow -= 3)
            draw_form(canvas, it.shape->form, at, it.shape->now.radius + (float)glow,
                      color_faded(color, 0.035f));
        draw_form(canvas, it.shape->form, at, it.shape->now.radius, color);
    }
}

/* ---- The timeline ---- */

static void draw_button(Canvas *canvas, Box box, const char *letter, bool on, Color color)
{
    fill(canvas, box, on ? color : RULE);
    canvas_text(canvas, box.left + 7, box.top + 4, 2, on ? NIGHT : DIM_TEXT, "%s", letter);
}

static void draw_track(Canvas *canvas, const Editor *editor, MrtEntity e)
{
    const ShowWorld *w = editor->w;
    const ShowTrack *track = show_track_get(w, e);
    const ShowShape *subject = show_shape_get(w, track->subject);
    Box box = layout_track(w, e);
    fill(canvas, box, mrt_same(e, editor->selected) ? SELECTED_LANE : LANE);
    fill(canvas, (Box){0, box.top, 6, box.height}, to_color(subject->rest.color));
    for (int second = 0; second <= LIGHTS_SECONDS; second++)
        fill(canvas, (Box){layout_x(second), box.top, 1, box.height}, color_faded(RULE, 0.6f));

    canvas_text(canvas, 20, box.top + 9, 2, timeline_plays(w, e) ? TEXT : DIM_TEXT, "%s",
                show_string_text(w, subject->name));
    draw_button(canvas, layout_mute(w, e), "M", track->mute, MUTE);
    draw_button(canvas, layout_solo(w, e), "S", track->solo, SOLO);
}

// Labels an event with where its payload ends up.
static void draw_payload(Canvas *canvas, const ShowWorld *w, MrtEntity e, Box box, Color ink)
{
    float left = box.left + 8, top = box.top + 5;
    const ShowMove *move = show_move_get(w, e);
    if (move)
        canvas_text(canvas, left, top, 2, ink, "to %g, %g", move->to.x, move->to.y);
    const ShowGrow *grow = show_grow_get(w, e);
    if (grow)
        canvas_text(canvas, left, top, 2, ink, "to %g%%", grow->to * 100);
    const ShowTint *tint = show_tint_get(w, e);
    if (tint) {
        float x = left + canvas_text(canvas, left, top, 2, ink, "to") + 16;
        canvas_circle(canvas, x, top + 7, 9, NIGHT);
        canvas_circle(canvas, x, top + 7, 7, to_color(tint->to));
    }
}

static void draw_channel(Canvas *canvas, const Editor *editor, MrtEntity channel)
{
    const ShowWorld *w = editor->w;
    int32_t type = show_channel_get(w, channel)->type;
    bool plays = timeline_plays(w, show_timeline_parent(w, channel));
    canvas_text(canvas, 150, layout_channel(w, channel).top + 8, 2, DIM_TEXT, "%s", aspects[type].name);

    for (ShowTimelineChildren it = show_timeline_children(w, channel); show_timeline_next_child(&it);) {
        const ShowEvent *event = show_event_get(w, it.entity);
        bool live = plays && event->enabled;
        bool lit = live && event->start <= editor->time && editor->time < event->start + event->length;
        Box box = layout_event(w, it.entity);
        if (mrt_same(it.entity, editor->dragged))
            fill(canvas, (Box){box.left - 2, box.top - 2, box.width + 4, box.height + 4}, TEXT);
        fill(canvas, box, LANE);
        fill(canvas, box, color_faded(live ? aspects[type].color : DIM_TEXT, lit ? 1 : live ? 0.4f : 0.2f));
        draw_payload(canvas, w, it.entity, box, lit ? NIGHT : live ? TEXT : DIM_TEXT);
    }
}

static void draw_ruler(Canvas *canvas, const Editor *editor)
{
    canvas_text(canvas, 20, RULER_TOP + 13, 2, TEXT, "%.2f s", editor->time);
    canvas_text(canvas, 120, RULER_TOP + 13, 2, DIM_TEXT, "%s", editor->paused ? "Paused" : "Playing");
    for (int tenth = 0; tenth <= LIGHTS_SECONDS * 10; tenth++) {
        float x = layout_x(tenth / 10.0), height = tenth % 5 ? 4 : 10;
        fill(canvas, (Box){x, TRACKS_TOP - 2 - height, 1, height}, tenth % 10 ? RULE : DIM_TEXT);
        if (tenth % 10 == 0)
            canvas_text(canvas, x - 4, RULER_TOP + 8, 2, DIM_TEXT, "%d", tenth / 10);
    }
}

static void draw_playhead(Canvas *canvas, double time)
{
    float x = layout_x(time);
    canvas_line(canvas, x, TRACKS_TOP - 8, x, HELP_TOP - 6, 2, PLAYHEAD);
    draw_form(canvas, SHOW_FORM_DIAMOND, (MrtVec2){x, TRACKS_TOP - 8}, 7, PLAYHEAD);
}

static void draw_help(Canvas *canvas)
{
    static const char *const hints[][2] = {{"Space", "pause"},
                                           {"Drag", "scrub, or move an event"},
                                           {"Up/Down", "reorder"},
                                           {"Delete", "remove track"}};
    float x = 20;
    for (size_t i = 0; i < sizeof hints / sizeof *hints; i++) {
        x += canvas_text(canvas, x, HELP_TOP + 10, 2, TEXT, "%s", hints[i][0]) + 10;
        x += canvas_text(canvas, x, HELP_TOP + 10, 2, DIM_TEXT, "%s", hints[i][1]) + 36;
    }
}

void draw_window(Canvas *canvas, const Editor *editor)
{
    ShowWorld *w = editor->w;
    draw_stage(canvas, w);
    fill(canvas, (Box){0, RULER_TOP, WINDOW_WIDTH, WINDOW_HEIGHT - RULER_TOP}, PANEL);
    draw_ruler(canvas, editor);
    for (ShowTimelineWalk it = show_timeline_walk(w, editor->timeline); show_timeline_next_in_walk(&it);) {
        if (show_track_has(w, it.entity))
            draw_track(canvas, editor, it.entity);
        if (show_channel_has(w, it.entity))
            draw_channel(canvas, editor, it.entity);
    }
    draw_playhead(canvas, editor->time);
    draw_help(canvas);
}
