/* A follower keeps up with random changes and rollbacks. RANDOM_SEED in the environment chooses other runs.
 */
#include <stdio.h>
#include <stdlib.h>

#include "fixture.h"

FIXTURE(create_worlds, destroy_worlds);

static void by_sync(void)
{
    require(mirror_world_sync(follower, leader) == MRT_OK);
}

// The reverse patch is tried on the side.
static void by_patch(void)
{
    MirrorWorld *undone = create_world(0);
    require(mirror_world_copy(undone, leader) == MRT_OK);
    follow_by_patch(undone, follower);
    require_equal(undone, follower);
    mirror_world_destroy(undone);
    follow_by_patch(follower, leader);
}

LOOP_TEST(a_follower_is_touched_only_where_it_differs, 6)
{
    static char circumstances[64];
    const char *base = getenv("RANDOM_SEED");
    unsigned long long seed = (base ? strtoull(base, NULL, 10) * 6 : 0) + (unsigned)_i;
    Random random = {seed};
    MirrorWorld *past = create_world(0);
    watch_follower();
    for (int step = 0; step < 150; step++) {
        (void)snprintf(circumstances, sizeof circumstances, "seed %llu, step %d", seed, step);
        set_circumstances(circumstances);
        if (random_below(&random, 10) == 0)
            mirror_world_copy(past, leader);
        else if (random_below(&random, 8) == 0)
            mirror_world_copy(leader, past);
        for (uint32_t count = random_below(&random, 24); count > 0; count--)
            change_something(leader, &random);
        require(!mirror_world_validate(leader));
        change_something_transient(follower, &random);
        check_following(_i % 2 ? by_patch : by_sync);
    }
    mirror_world_destroy(past);
}
