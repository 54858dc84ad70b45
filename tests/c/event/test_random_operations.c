/* Seeded random operations, with loops open across them, against a model that is two counters: the amounts of
 * the hits count up, so a queue holds those from `first` up to `end`. */
#include "fixture.h"

#include <stdio.h>

typedef struct OpenLoop {
    ArenaHitIter it;
    uint32_t next;
    bool ended;
} OpenLoop;

static uint32_t first, end, capacity;
static OpenLoop loops[3];

static void send_one(void)
{
    MrtStatus expected = end - first < capacity ? MRT_OK : MRT_FULL;
    require(arena_hit_send(w, (ArenaHit){MRT_NULL, end}) == expected && claim_error(expected));
    end += expected == MRT_OK;
}

static void send_from_hook(ArenaWorld *world, MrtEntity e, ArenaFuse *fuse, void *context)
{
    (void)world, (void)e, (void)fuse, (void)context;
    send_one();
}

static void send_from_step(const ArenaRankedSpan *s, void *count)
{
    for (uint32_t i = 0; i < *(uint32_t *)count; i++)
        arena_hit_send_by(w, arena_ranked_span_entity(s, 0), (ArenaHit){MRT_NULL, end + i});
}

static void send_in_parallel(uint32_t count)
{
    bool fits = count <= capacity - (end - first);
    arena_ranked_parallel(w, send_from_step, &count);
    require(claim_error(fits ? MRT_OK : MRT_FULL));
    end += fits ? count : 0;
}

static void step(OpenLoop *loop)
{
    loop->next = loop->next < first ? first : loop->next;
    bool more = !loop->ended && loop->next < end;
    require(arena_hit_next(&loop->it) == more);
    require(!more || loop->it.value->amount == loop->next++);
}

static void replace_history(uint32_t way, ArenaWorld *spare)
{
    uint64_t hash = arena_world_hash(w);
    if (way == 0)
        require(arena_world_copy(spare, w) == MRT_OK && arena_world_copy(w, spare) == MRT_OK);
    else
        require((way == 1 ? save_and_load(w, w) : arena_world_compact(w, NULL)) == MRT_OK);
    require(way == 2 || arena_world_hash(w) == hash);
    for (size_t i = 0; i < COUNT_OF(loops); i++)
        loops[i].ended = true;
}

static void operate(Random *random, ArenaWorld *spare)
{
    uint32_t choice = random_below(random, 24), count = random_below(random, capacity / 3 + 2);
    OpenLoop *loop = &loops[random_below(random, COUNT_OF(loops))];
    if (choice < 6) {
        while (count-- > 0)
            send_one();
    } else if (choice < 8) {
        send_in_parallel(count);
    } else if (choice < 14) {
        require(arena_hit_drop(w, count) == MRT_OK);
        first = count < end - first ? first + count : end;
    } else if (choice < 19) {
        while (count-- > 0)
            step(loop);
    } else if (choice < 21) {
        *loop = (OpenLoop){arena_hit_begin(w), 0, false};
    } else if (choice == 21) {
        require(arena_hit_clear(w) == MRT_OK);
        first = end;
    } else if (choice == 22) {
        MrtEntity e = arena_entity_create(w);
        require(arena_fuse_add(w, e) && arena_entity_destroy(w, e) == MRT_OK);
    } else {
        replace_history(random_below(random, 3), spare);
    }
}

LOOP_TEST(a_queue_agrees_with_its_model, 6)
{
    static const uint32_t capacities[] = {2, 15, 16, 64, 127, 2500};
    char circumstances[32];
    (void)snprintf(circumstances, sizeof circumstances, "seed %d", _i);
    set_circumstances(circumstances);
    Random random = {(uint64_t)_i};
    first = end = 0;
    w = new_world(capacity = capacities[_i]);
    ArenaWorld *spare = new_world(2 * (size_t)capacity);
    arena_fuse_set_hooks(w, (ArenaFuseHooks){.removed = send_from_hook});
    ck_assert_ptr_nonnull(arena_rank_add(w, arena_entity_create(w)));
    for (size_t i = 0; i < COUNT_OF(loops); i++)
        loops[i] = (OpenLoop){arena_hit_begin(w), 0, false};
    for (int i = 0; i < 1500; i++) {
        operate(&random, spare);
        require(holds_hits(w, first, end - first) && !arena_world_validate(w));
    }
    arena_world_destroy(spare);
    destroy_world();
}
