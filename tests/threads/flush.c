/* Flushes that are large enough to be shared. */
#include "shared.h"

#include <string.h>

enum { BEES = 21000, FAR = 4500 };

static void flush_in_task(const HivePosedSpan *s, void *w)
{
    hive_pose_flush(w);
    require(hive_pose_world_position(w, hive_posed_span_entity(s, 0)).x == s->pose[0].position.x);
}

uint64_t flush_trees(MrtTaskHook tasks)
{
    HiveWorld *w = hive_world_create(&(MrtWorldDesc){.capacity = BEES, .tasks = tasks});
    MrtEntity bees[BEES];
    require(w && hive_entity_spawn(w, HIVE_MASK(HIVE_ID_POSE), BEES, bees) == MRT_OK);
    // Most parents are close by. The rest belong to another task, and lie on either side.
    for (uint32_t i = 0; i < BEES; i++) {
        if (i % 30 != 0)
            require(hive_swarm_set_parent(w, bees[i], bees[i - 1 - i % 30 / 2]) == MRT_OK);
        else if (i % 90 == 30)
            require(hive_swarm_set_parent(w, bees[i], bees[(i + FAR + 35) % BEES]) == MRT_OK);
        require(hive_pose_set_local_position(w, bees[i], (MrtVec3){(float)i / 7, 1, 0}) == MRT_OK);
    }
    hive_pose_flush(w);

    MrtTick since = hive_world_tick(w);
    for (uint32_t i = 90; i < BEES; i += 30)
        require(hive_pose_set_local_scale(w, bees[i], (MrtVec3){1.1f, 1, 1}) == MRT_OK);
    hive_posed_parallel(w, since, flush_in_task, w);
    uint64_t digest = hive_posed_count(w, since);
    for (uint32_t i = 0; i < BEES; i++) {
        MrtTrs3 pose;
        uint32_t bits;
        require(hive_pose_peek(w, bees[i], &pose) == MRT_OK);
        memcpy(&bits, &pose.position.x, sizeof bits);
        digest = mix(digest, bits);
    }
    hive_world_destroy(w);
    return digest;
}
