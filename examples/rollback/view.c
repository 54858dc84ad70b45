#include "view.h"

#include <inttypes.h>

static const Color backdrop = 0x11151C, ground = 0x222A35, grid = 0x28313E, rut = 0x161B23, tread = 0x0C0F14;
static const Color wall = 0x66748A, wall_edge = 0x8B9AB1, shadow = 0xA0000000, spark = 0xFFE08A;
static const Color bright = 0xE6EBF2, dim = 0x8190A5, good = 0x6FDB8F, bad = 0xFF6B6B;

static const struct Team {
    const char *name, *keys;
    Color hull, turret;
} teams[PLAYERS] = {
    {"BLUE", "W A S D drive    Q E aim    Space fires", 0x2F7FD6, 0x8CCBFF},
    {"ORANGE", "Arrows drive    , . aim    Enter fires", 0xD9662B, 0xFFC08A},
};

/* One peer's half of the window. */
typedef struct Panel {
    Canvas *canvas;
    float left, top; /* Of its arena. */
} Panel;

/* A rectangle that turns with a pose. Its centre is `ahead` and `aside` of the pose's own. */
static void draw_box(Panel panel, MrtTrs2 pose, float ahead, float aside, float length, float width,
                     Color color)
{
    MrtVec2 centre = mrt_trs2_point(pose, (MrtVec2){ahead, aside});
    canvas_turned_rect(panel.canvas, panel.left + centre.x, panel.top + centre.y, length, width,
                       pose.degrees * 3.14159265f / 180, color);
}

static void draw_disc(Panel panel, MrtVec2 centre, float radius, Color color)
{
    canvas_circle(panel.canvas, panel.left + centre.x, panel.top + centre.y, radius, color);
}

static void draw_rect(Panel panel, float left, float top, float width, float height, Color color)
{
    canvas_rect(panel.canvas, panel.left + left, panel.top + top, width, height, color);
}

static void draw_ground(Panel panel, TanksWorld *w)
{
    draw_rect(panel, 0, 0, ARENA_WIDTH, ARENA_HEIGHT, ground);
    for (int x = 40; x < ARENA_WIDTH; x += 40)
        draw_rect(panel, (float)x, 0, 1, ARENA_HEIGHT, grid);
    for (int y = 40; y < ARENA_HEIGHT; y += 40)
        draw_rect(panel, 0, (float)y, ARENA_WIDTH, 1, grid);

    for (TanksRuts it = tanks_ruts_begin(w); tanks_ruts_next(&it);) {
        Color color = color_faded(rut, (float)it.lifetime->left / TANKS_RUT_FRAMES);
        draw_box(panel, *it.pose, 0, -13, 4, 7, color);
        draw_box(panel, *it.pose, 0, 13, 4, 7, color);
    }
}

/* In layers, so that walls that meet look like one. */
static void draw_walls(Panel panel, const TanksWorld *w)
{
    const struct {
        float shift, inset;
        Color color;
    } layers[] = {{4, 0, shadow}, {0, 0, wall_edge}, {0, 2, wall}};
    for (int i = 0; i < 3; i++) {
        float offset = layers[i].shift + layers[i].inset, shrink = 2 * layers[i].inset;
        for (TanksWalls it = tanks_walls_begin(w); tanks_walls_next(&it);)
            draw_rect(panel, it.wall->left + offset, it.wall->top + offset, it.wall->width - shrink,
                      it.wall->height - shrink, layers[i].color);
    }
}

static void draw_tank(Panel panel, TanksWorld *w, MrtTrs2 hull, const TanksTank *tank)
{
    const struct Team *team = &teams[tank->player];
    draw_box(panel, hull, 0, 0, 38, 33, tread);
    for (int link = -3; link <= 3; link++)
        draw_box(panel, hull, 5 * (float)link, 0, 2, 31, 0x4A5568);
    draw_box(panel, hull, 0, 0, 34, 22, team->hull);
    draw_box(panel, hull, 14, 0, 3, 16, shadow);

    MrtTrs2 turret = tanks_pose_world(w, tank->turret);
    draw_disc(panel, turret.position, 10.5f, shadow);
    draw_box(panel, turret, 14, 0, 26, 4, team->turret);
    draw_box(panel, tanks_pose_world(w, tank->muzzle), -2, 0, 5, 7, team->turret);
    draw_disc(panel, turret.position, 8.5f, team->turret);
    draw_disc(panel, turret.position, 3, shadow);

    for (int i = 0; i < tanks_tank_default().armour; i++)
        draw_rect(panel, hull.position.x - 14 + 10 * (float)i, hull.position.y - 32, 8, 3,
                  i < tank->armour ? good : tread);
}

static void draw_arena(Panel panel, TanksWorld *w)
{
    draw_ground(panel, w);
    draw_walls(panel, w);
    for (TanksHulls it = tanks_hulls_begin(w); tanks_hulls_next(&it);)
        draw_tank(panel, w, *it.pose, it.tank);

    for (TanksBullets it = tanks_bullets_begin(w); tanks_bullets_next(&it);) {
        draw_box(panel, *it.pose, -10, 0, 20, 3, color_faded(teams[it.bullet->player].turret, 0.5f));
        draw_disc(panel, it.pose->position, 3, bright);
    }
    for (TanksSparks it = tanks_sparks_begin(w); tanks_sparks_next(&it);)
        draw_box(panel, *it.pose, 0, 0, 6, 2,
                 color_faded(spark, (float)it.lifetime->left / TANKS_SPARK_FRAMES));
}

static void draw_header(Panel panel, const Peer *peer)
{
    const struct Team *team = &teams[peer->player];
    canvas_text(panel.canvas, panel.left, 13, 2, team->turret, "AS %s SEES IT", team->name);
    canvas_text(panel.canvas, panel.left, 37, 1, dim, "%s", team->keys);

    const TanksPlayer *players = tanks_battle_get(peer->world)->players;
    for (int i = 0; i < PLAYERS; i++)
        canvas_text(panel.canvas, panel.left + 246 + 66 * (float)i, 14, 4, teams[i].turret, "%02d",
                    players[i].kills);
}

static void draw_figures(Panel panel, const Match *match, const Peer *peer)
{
    const struct {
        const char *label;
        int value;
    } figures[] = {
        {"FRAME", peer->frame},
        {"GUESSED", peer->frame - peer->confirmed},
        {"ROLLBACKS", peer->rollbacks},
        {"DEEPEST", peer->deepest_rollback},
    };
    float left = panel.left, top = panel.top + ARENA_HEIGHT + 16;
    for (int i = 0; i < 4; i++) {
        canvas_text(panel.canvas, left, top, 1, dim, "%s", figures[i].label);
        canvas_text(panel.canvas, left, top + 15, 2, bright, "%d", figures[i].value);
        left += 98;
    }
    canvas_text(panel.canvas, left, top, 1, dim, "HASH OF FRAME %d", match->checked);
    canvas_text(panel.canvas, left, top + 15, 2, match->desynced ? bad : good, "%016" PRIX64,
                match->hashes[peer->player]);
}

void view_draw(Canvas *canvas, const Match *match)
{
    canvas_clear(canvas, backdrop);
    for (int player = 0; player < PLAYERS; player++) {
        const Peer *peer = &match->peers[player];
        Panel panel = {canvas, (float)(VIEW_MARGIN + player * (ARENA_WIDTH + VIEW_MARGIN)), VIEW_HEADER};
        draw_arena(panel, peer->world);
        draw_header(panel, peer);
        draw_figures(panel, match, peer);
    }

    const Link *link = &match->links[0];
    float top = VIEW_HEIGHT - 32;
    if (match->desynced)
        canvas_text(canvas, VIEW_MARGIN, top, 2, bad, "Desync: %s", match->difference.message);
    else
        canvas_text(canvas, VIEW_MARGIN, top, 2, dim,
                    "Inputs arrive %d to %d frames late. All %d confirmed frames agree.", link->delay,
                    link->delay + link->jitter, match->checked);
}
