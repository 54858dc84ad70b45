/* A plugin that works on the program's world. */
#include "game.h"

static void add_tax(GameWorld *w, MrtEntity owner, GamePrice *price, void *context)
{
    (void)w, (void)owner, (void)context;
    price->cents += 10;
}

/// Puts a new ware one step beyond its parent. Returns MRT_NULL if the plugin does not match the world.
MrtEntity rules_stock(MrtWorld *base, MrtEntity parent)
{
    GameWorld *w = game_world_from(base);
    if (!w)
        return MRT_NULL;
    game_price_set_hooks(w, (GamePriceHooks){.added = add_tax});
    MrtEntity ware = game_entity_create(w);
    game_price_add(w, ware);
    game_pose_add(w, ware);
    game_pose_set_local(w, ware, (MrtTrs2){.position = {1, 0}, .scale = {1, 1}});
    game_scene_set_parent(w, ware, parent);
    return ware;
}
