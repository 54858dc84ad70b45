#include "lights.h"

enum { MOST_AT_ONCE = 64 };

static const MrtVec3 GOLD = {1, 0.8f, 0.2f}, RED = {1, 0.2f, 0.2f}, BLUE = {0.2f, 0.6f, 1},
                     MINT = {0.2f, 1, 0.8f}, PINK = {1, 0.4f, 0.8f}, LILAC = {0.6f, 0.6f, 0.8f};

/* ---- Building ---- */

static MrtEntity add_shape_track(ShowWorld *w, MrtEntity timeline, const char *name, ShowForm form,
                                 ShowLook look)
{
    MrtEntity subject = show_entity_create(w);
    show_shape_set(w, subject, (ShowShape){.name = show_string_intern(w, name), .form = form, .rest = look});
    return timeline_add_track(w, timeline, subject);
}

// Each of these adds a channel whose events go out to a value and come back.

static void add_moves(ShowWorld *w, MrtEntity track, double start, double out, double back, MrtVec2 offset)
{
    MrtEntity channel = timeline_add_channel(w, track, SHOW_ASPECT_MOVE);
    show_move_set(w, timeline_add_event(w, channel, start, out), (ShowMove){.to = offset});
    show_move_set(w, timeline_add_event(w, channel, start + out, back), (ShowMove){.from = offset});
}

static void add_tints(ShowWorld *w, MrtEntity track, double start, double out, double back, MrtVec3 color)
{
    MrtVec3 rest = show_shape_get(w, show_track_get(w, track)->subject)->rest.color;
    MrtEntity channel = timeline_add_channel(w, track, SHOW_ASPECT_TINT);
    show_tint_set(w, timeline_add_event(w, channel, start, out), (ShowTint){rest, color});
    show_tint_set(w, timeline_add_event(w, channel, start + out, back), (ShowTint){color, rest});
}

static void add_growth(ShowWorld *w, MrtEntity track, double start, double out, double back, float factor)
{
    MrtEntity channel = timeline_add_channel(w, track, SHOW_ASPECT_GROW);
    show_grow_set(w, timeline_add_event(w, channel, start, out), (ShowGrow){1, factor});
    show_grow_set(w, timeline_add_event(w, channel, start + out, back), (ShowGrow){factor, 1});
}

MrtEntity lights_create(ShowWorld *w)
{
    MrtEntity timeline = show_entity_create(w);

    MrtEntity sun = add_shape_track(w, timeline, "Sun", SHOW_FORM_DISC, (ShowLook){{120, 220}, GOLD, 28});
    add_moves(w, sun, 1, 4, 2.5, (MrtVec2){280, -160});
    add_tints(w, sun, 2, 2, 3, RED);
    add_growth(w, sun, 0.5, 3, 2, 1.6f);

    MrtEntity kite =
        add_shape_track(w, timeline, "Kite", SHOW_FORM_DIAMOND, (ShowLook){{420, 220}, BLUE, 30});
    add_moves(w, kite, 0, 3.5, 3, (MrtVec2){130, -130});
    add_tints(w, kite, 4, 1.5, 2, MINT);

    MrtEntity box = add_shape_track(w, timeline, "Box", SHOW_FORM_SQUARE, (ShowLook){{660, 220}, PINK, 24});
    add_moves(w, box, 1.5, 2, 4, (MrtVec2){110, -70});
    add_growth(w, box, 2.5, 1.5, 1.5, 2);

    MrtEntity moon = add_shape_track(w, timeline, "Moon", SHOW_FORM_DISC, (ShowLook){{920, 220}, LILAC, 24});
    add_moves(w, moon, 0.5, 5, 2, (MrtVec2){0, -160});
    add_tints(w, moon, 1, 2.5, 2.5, GOLD);
    show_track_edit(w, moon)->mute = true;

    return timeline;
}

/* ---- Playing ---- */

static float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

static void apply(const ShowWorld *w, TimelineHit hit, ShowShape *shape)
{
    float t = (float)(hit.elapsed / show_event_get(w, hit.event)->length);
    t = t * t * (3 - 2 * t); // Eases in and out.

    const ShowMove *move = show_move_get(w, hit.event);
    if (move) {
        shape->now.position.x += mix(move->from.x, move->to.x, t);
        shape->now.position.y += mix(move->from.y, move->to.y, t);
    }
    const ShowTint *tint = show_tint_get(w, hit.event);
    if (tint)
        shape->now.color = (MrtVec3){mix(tint->from.x, tint->to.x, t), mix(tint->from.y, tint->to.y, t),
                                     mix(tint->from.z, tint->to.z, t)};
    const ShowGrow *grow = show_grow_get(w, hit.event);
    if (grow)
        shape->now.radius *= mix(grow->from, grow->to, t);
}

void lights_animate(ShowWorld *w, MrtEntity timeline, double time)
{
    for (ShowShapes it = show_shapes_begin(w); show_shapes_next(&it);)
        it.shape->now = it.shape->rest;

    timeline_tidy(w);
    TimelineHit hits[MOST_AT_ONCE];
    size_t count = timeline_active(w, timeline, time, hits, MOST_AT_ONCE);
    for (size_t i = 0; i < count && i < MOST_AT_ONCE; i++) {
        ShowShape *shape = show_shape_edit(w, hits[i].subject);
        if (shape)
            apply(w, hits[i], shape);
    }
}
