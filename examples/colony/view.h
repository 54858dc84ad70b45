/* Drawing the colony. It only reads the world. */
#ifndef COLONY_VIEW_H
#define COLONY_VIEW_H

#include "canvas.h"
#include "game.h"

/* The window is the map, with a panel on its right. */
enum { VIEW_WIDTH = 1280, VIEW_HEIGHT = 800, PANEL_LEFT = 1024 };
enum { MIN_ZOOM = 6, MAX_ZOOM = 64 };

typedef enum Prompt { PROMPT_NONE, PROMPT_NAME, PROMPT_FIND } Prompt;

/* What belongs to the window rather than the game, and so is not saved or rewound. */
typedef struct View {
    Canvas *canvas;
    MrtVec2 centre;    /* The point of the map that is in the middle. */
    float zoom;        /* Pixels to a tile. */
    uint32_t selected; /* An Id, because a handle would not outlast a compaction. Zero for none. */
    bool following;    /* Whether the centre moves with what is selected, or else with the raiders. */
    bool paused;
    Prompt prompt;
    ColonyName typed;
    char notice[128]; /* The answer to the player's last command. */
} View;

/* view.c */
void view_draw(const View *view, const ColonyWorld *w);
MrtVec2 to_screen(const View *view, MrtVec2 at);
MrtVec2 to_map(const View *view, MrtVec2 pixel);
Color ground_color(float height);
Color faction_color(const ColonyWorld *w, MrtEntity e);
Color mix(Color a, Color b, float part);

/* sprites.c */
void draw_standing(const View *view, const ColonyWorld *w, MrtEntity e);
void draw_lights(const View *view, const ColonyWorld *w, MrtEntity e);
void draw_person(const View *view, const ColonyWorld *w, const ColonyPeople *person);
void draw_trace(const View *view, MrtVec2 at, const ColonyTrace *trace);
Color good_color(ColonyGood good);

/* panel.c */
void draw_panel(const View *view, const ColonyWorld *w);

#endif
