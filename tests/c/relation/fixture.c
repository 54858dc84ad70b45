#include "fixture.h"

#include <stdlib.h>

TownWorld *create_world(size_t capacity)
{
    TownWorld *w = town_world_create(&(MrtWorldDesc){.capacity = capacity, .on_error = record_error});
    require(w);
    return w;
}

Town open_town(void)
{
    TownWorld *w = create_world(256);
    MrtEntity all[4];
    for (int i = 0; i < 4; i++) {
        all[i] = town_entity_create(w);
        town_pos_set(w, all[i], (TownPos){(float)(i + 1)});
    }
    return (Town){w, all[0], all[1], all[2], all[3]};
}

void close_world(TownWorld *w)
{
    ck_assert_pstr_eq(town_world_validate(w), NULL);
    town_world_destroy(w);
    ck_assert(claim_error(MRT_OK));
}

int digits_of(const TownWorld *w, TownLikesIter it)
{
    int digits = 0;
    while (town_likes_next(&it))
        digits = 10 * digits + (int)town_pos_get(w, it.entity)->x;
    return digits;
}

MrtEntity entity_at(const TownWorld *w, int x)
{
    for (TownQuery it = town_query_begin(w, TOWN_MASK(TOWN_ID_POS), TOWN_MASK_NONE); town_query_next(&it);)
        if ((int)town_pos_get(w, it.entity)->x == x)
            return it.entity;
    return MRT_NULL;
}

MrtLoadDesc save_of(const TownWorld *w)
{
    size_t size = town_world_save_size(w);
    void *data = malloc(size);
    require(town_world_save_memory(w, data, size) == MRT_OK);
    return (MrtLoadDesc){.data = data, .size = size};
}
