#include <stdio.h>

#include "game.h"

int main(void)
{
    GameWorld *w = game_world_create(NULL);
    printf("%d cents\n", game_price_add(w, game_entity_create(w))->cents);
    game_world_destroy(w);
}
