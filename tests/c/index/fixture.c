#include "fixture.h"

KeyedWorld *w;
MrtEntity a, b, c;
static void *saved;

KeyedWorld *new_world(void)
{
    return keyed_world_create(&(MrtWorldDesc){.on_error = record_error});
}

void create_world(void)
{
    w = new_world();
    a = keyed_entity_create(w);
    b = keyed_entity_create(w);
    c = keyed_entity_create(w);
}

void destroy_world(void)
{
    ck_assert_msg(errors.count == 0, "%s", errors.message);
    ck_assert_pstr_eq(keyed_world_validate(w), NULL);
    keyed_world_destroy(w);
    free(saved);
    saved = NULL;
}

MrtLoadDesc *save_of(const KeyedWorld *world)
{
    static MrtLoadDesc desc;
    size_t size = keyed_world_save_size(world);
    free(saved);
    saved = malloc(size);
    require(keyed_world_save_memory(world, saved, size) == MRT_OK);
    desc = (MrtLoadDesc){.data = saved, .size = size, .refuse_drops = true};
    return &desc;
}

void place(MrtEntity e, int32_t tile)
{
    require(keyed_cell_set(w, e, (KeyedCell){.tile = tile}));
}

bool holders_are(const KeyedWorld *world, int32_t tile, const MrtEntity *expected, size_t count)
{
    size_t seen = 0;
    for (KeyedCellIter it = keyed_cell_begin_by_tile(world, tile); keyed_cell_next(&it); seen++)
        if (seen == count || !mrt_same(it.entity, expected[seen]) ||
            it.value != keyed_cell_get(world, it.entity))
            return false;
    return seen == count && keyed_cell_count_by_tile(world, tile) == count &&
           mrt_same(keyed_cell_find_by_tile(world, tile), count != 0 ? expected[0] : MRT_NULL);
}
