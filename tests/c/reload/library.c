/* A game's code. Every callback of its world is its own, so none may be called once it is unloaded. */
#include "library.h"

#include <stdio.h>
#include <stdlib.h>

#include SCHEMA_HEADER

GameOffset add_offsets(const GameOffset *parent, const GameOffset *child)
{
    return (GameOffset){parent->steps + child->steps};
}

static void *allocate(size_t size, void *context)
{
    Host *host = context;
    host->block_size = size;
    return host->block = malloc(size);
}

static void release(void *block, size_t size, void *context)
{
    (void)size, (void)context;
    free(block);
}

static void *allocate_briefly(size_t size, void *context)
{
    (void)context;
    return malloc(size);
}

static void count_error(const MrtError *error, void *context)
{
    (void)error;
    ((Host *)context)->errors++;
}

static void count_hook(GameWorld *w, MrtEntity owner, GameUnit *unit, void *context)
{
    (void)w, (void)owner, (void)unit;
    ((Host *)context)->hook_runs++;
}

static void greet(void)
{
}

static MrtWorld *load(MrtWorld *base, Host *host)
{
    MrtWorldDesc desc = {.allocator = {allocate, release, host}, .on_error = count_error, .context = host};
    MrtLoadDesc options = {.refuse_drops = true, .allocator = {allocate_briefly, release, NULL}};
    GameWorld *w = base ? game_world_adopt(base, &desc, &options) : game_world_create(&desc);
    if (w)
        game_unit_set_hooks(w, (GameUnitHooks){count_hook, count_hook, host});
    return game_world_base(w);
}

static void add_unit(GameWorld *w, Host *host)
{
    MrtEntity e = game_entity_spawn_prefab(w, "Walker");
    game_scene_set_parent(w, e, host->last);
    game_name_set(w, e, (GameName){.label = "set by hand", .greet = greet});
    game_tally_set(w, e, (GameTally){&host->frames});
    game_marks_push(w, e, 1);
    game_busy_add(w, e);
    game_likes_link(w, e, e);
    if (mrt_is_null(host->last))
        game_hidden_add(w, e);
    host->last = e;
}

static bool step(MrtWorld *base, Host *host, char *text, size_t size)
{
    GameWorld *w = game_world_from(base);
    if (!w)
        return false;
    add_unit(w, host);
    game_tick_send(w, (GameTick){0});
    int ages = 0, labelled = 0, speeds = 0;
    for (GameUnits it = game_units_begin(w); game_units_next(&it);) {
        ages += ++it.unit->age;
        ++*game_tally_get(w, it.entity)->frames;
        labelled += game_name_get(w, it.entity)->label[0] == 'a';
#if HAS_SHIELDS
        speeds += it.unit->speed + game_shield_add(w, it.entity)->points;
#endif
    }
    const char *fault = game_world_validate(w);
    (void)snprintf(text, size,
                   "%s: ages %d, labelled %d, speeds %d, depth %d, hidden %zu, links %zu, ticks %zu",
                   fault ? fault : "valid", ages, labelled, speeds, game_path_world(w, host->last).steps,
                   game_hidden_count(w), game_likes_count(w), game_tick_count(w));
    return true;
}

static void destroy(MrtWorld *base)
{
    game_world_destroy(game_world_from(base));
}

const Library library = {load, step, destroy};
