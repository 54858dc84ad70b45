#include <stdio.h>

#include "code.h"
#include "game.h"

static void log_error(const MrtError *error, void *context)
{
    fprintf(context, "%s\n", error->message);
}

static MrtWorld *load(MrtWorld *base)
{
    MrtWorldDesc desc = {.on_error = log_error, .context = stderr};
    return game_world_base(base ? game_world_adopt(base, &desc, NULL) : game_world_create(&desc));
}

static void frame(MrtWorld *base)
{
    GameWorld *w = game_world_from(base);
    if (!w)
        return;
    game_ball_add(w, game_entity_create(w));
    for (GameBalls it = game_balls_begin(w); game_balls_next(&it);)
        printf("%d ", ++it.ball->bounces);
    printf("bounces\n");
}

static void quit(MrtWorld *base)
{
    game_world_destroy(game_world_from(base));
}

const Code code = {load, frame, quit};
