/* Destroying subtrees in a schema with one hierarchy and no hooks. */
#include "transform_fixture.h"

enum { FULL = 1024 };

LOOP_TEST(a_destroy_takes_exactly_the_subtree_even_from_a_full_world, 3)
{
    Random random = {(uint64_t)_i};
    StageWorld *full = stage_world_create(&(MrtWorldDesc){.capacity = FULL});
    MrtEntity entities[FULL];
    assert_ok(stage_entity_spawn(full, STAGE_MASK_NONE, FULL, entities));
    for (uint32_t i = 1; i < FULL; i++)
        require(stage_scene_set_parent(full, entities[i], entities[random_below(&random, i)]) == MRT_OK);
    // The first run destroys the root at once, and so lists every entity that the world can hold.
    for (int rounds_left = 20 * _i; rounds_left >= 0; rounds_left--) {
        MrtEntity top = entities[rounds_left == 0 ? 0 : 1 + random_below(&random, 100)];
        bool survives[FULL];
        for (size_t i = 0; i < FULL; i++)
            survives[i] = stage_entity_alive(full, entities[i]) && !mrt_same(top, entities[i]) &&
                          !stage_scene_is_ancestor(full, top, entities[i]);
        stage_entity_destroy(full, top);
        for (size_t i = 0; i < FULL; i++)
            require(stage_entity_alive(full, entities[i]) == survives[i]);
        require(stage_world_validate(full) == NULL);
    }
    ck_assert_uint_eq(stage_entity_count(full), 0);
    stage_world_destroy(full);
}
