/* A tank game for two, played by two peers in one process over a link that is slow on purpose. */
#include "autopilot.h"
#include "view.h"

#include <limits.h>
#include <stdio.h>

static const struct {
    Input button;
    SDL_Scancode keys[PLAYERS];
} bindings[] = {
    {INPUT_FORWARD, {SDL_SCANCODE_W, SDL_SCANCODE_UP}},
    {INPUT_BACK, {SDL_SCANCODE_S, SDL_SCANCODE_DOWN}},
    {INPUT_LEFT, {SDL_SCANCODE_A, SDL_SCANCODE_LEFT}},
    {INPUT_RIGHT, {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT}},
    {INPUT_AIM_LEFT, {SDL_SCANCODE_Q, SDL_SCANCODE_COMMA}},
    {INPUT_AIM_RIGHT, {SDL_SCANCODE_E, SDL_SCANCODE_PERIOD}},
    {INPUT_FIRE, {SDL_SCANCODE_SPACE, SDL_SCANCODE_RETURN}},
};

static Input read_keys(const Canvas *canvas, int player)
{
    Input input = 0;
    for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++)
        if (canvas_key_held(canvas, bindings[i].keys[player]))
            input |= bindings[i].button;
    return input;
}

static void play(Canvas *canvas, Match *match, int cheat_frame)
{
    bool human[PLAYERS] = {false, false};
    while (canvas_next_frame(canvas)) {
        Input inputs[PLAYERS];
        for (int player = 0; player < PLAYERS; player++) {
            const Peer *peer = &match->peers[player];
            Input keys = read_keys(canvas, player);
            human[player] |= keys != 0;
            inputs[player] = human[player] ? keys : autopilot(peer->world, player);
        }
        match_step(match, inputs);
        if (match->peers[1].frame == cheat_frame && !match->desynced)
            match_cheat(match);
        view_draw(canvas, match);
    }
}

/* Returns whether the peers agreed. */
static bool report(const Match *match)
{
    if (match->desynced)
        fprintf(stderr, "rollback: the peers disagree about frame %d: %s\n", match->checked,
                match->difference.message);
    else
        printf("%d confirmed frames agree, after %d rollbacks\n", match->checked,
               match->peers[0].rollbacks + match->peers[1].rollbacks);
    return !match->desynced;
}

int main(int argc, char **argv)
{
    int delay = 6, jitter = 4, cheat_frame = 0;
    Program program = {
        .name = "rollback",
        .summary = "A tank game for two. Each tank plays by itself until one of its keys is pressed.",
        .screenshot_frames = 600,
        .options =
            {
                {"--delay", "N", "Inputs arrive N frames late (6)", .number = &delay, .max = MAX_DELAY},
                {"--jitter", "N", "And up to N frames later still (4)", .number = &jitter, .max = MAX_JITTER},
                {"--cheat", "N", "One peer cheats at frame N, to show a desync", .number = &cheat_frame,
                 .min = 1, .max = INT_MAX},
            },
    };
    Options options = options_parse(&program, argc, argv);
    Canvas *canvas = canvas_open(&options, "Mortise: rollback", VIEW_WIDTH, VIEW_HEIGHT);
    if (!canvas)
        return 1;

    Match match;
    bool succeeded = match_open(&match, delay, jitter);
    if (succeeded) {
        play(canvas, &match, cheat_frame);
        succeeded = report(&match);
    } else {
        fputs("rollback: out of memory\n", stderr);
    }
    match_close(&match);
    return canvas_close(canvas) && succeeded ? 0 : 1;
}
