/* How much the arena moves and touches. These count elements, and time nothing. */
#include "fixture.h"

static MrtiArena *arena_of_paths(void)
{
    return mrti_store(w, COLONY_ID_PATH)->arena;
}

static void create_large(void)
{
    w = create_colony(125000);
}

FIXTURE(create_large, tear_down_colony);

TEST(a_list_of_a_million_never_moves_while_it_grows_alone)
{
    a = colony_entity_create(w);
    colony_path_resize(w, a, 1);
    const MrtVec2 *first = colony_path_get(w, a).values;
    for (int i = 1; i < 1000000; i++)
        require(colony_path_push(w, a, (MrtVec2){(float)i, 0}) == MRT_OK);
    assert_refused(colony_path_push(w, a, (MrtVec2){0, 0}), MRT_FULL);
    ck_assert(colony_path_get(w, a).values == first && first[999999].x == 999999);
    assert_ok(colony_world_clear(w));
    ck_assert_uint_eq(arena_of_paths()->touched, 0);
}

// A defragmentation shows as a fall of the top, and copies all that is live.
static size_t push_and_count_moves(MrtEntity e)
{
    const MrtiArena *arena = arena_of_paths();
    ColonyPathView before = colony_path_get(w, e);
    uint32_t top = arena->top - arena->lent;
    require(colony_path_push(w, e, (MrtVec2){0, 0}) == MRT_OK);
    require(arena->touched <= 3 * arena->live + arena->spare + 8192);
    return arena->top < top ? arena->live : colony_path_get(w, e).values != before.values ? before.count : 0;
}

LOOP_TEST(lists_that_grow_in_turn_move_little_even_when_nearly_full, 3)
{
    enum { CAPACITY = 40000 };
    static MrtEntity owners[5000];
    const size_t count = (size_t[]){2, 100, COUNT_OF(owners)}[_i];
    colony_world_destroy(w);
    w = create_colony(CAPACITY / 8);
    assert_ok(colony_entity_spawn(w, COLONY_MASK(COLONY_ID_PATH), count, owners));
    size_t moves = 0, pushes = 0;
    for (; pushes < CAPACITY; pushes++)
        moves += push_and_count_moves(owners[pushes % count]);
    // From here on the lists are always one element short of full, and one half feeds the other.
    for (size_t from = 0; pushes < 3 * CAPACITY; pushes++) {
        while (colony_path_get(w, owners[from]).count == 0)
            from = (from + 1) % count;
        require(colony_path_erase(w, owners[from], colony_path_get(w, owners[from]).count - 1) == MRT_OK);
        moves += push_and_count_moves(owners[(from + 1 + pushes % (count / 2)) % count]);
    }
    ck_assert_uint_le(moves, 8 * pushes);
}

TEST(memory_follows_the_live_elements_down)
{
    a = colony_entity_create(w);
    b = colony_entity_create(w);
    colony_path_resize(w, a, 500000);
    colony_path_resize(w, b, 10);
    const MrtVec2 *values = colony_path_get(w, b).values;
    colony_entity_destroy(w, a);
    ck_assert(colony_path_get(w, b).values == values);
    colony_path_resize(w, b, 200);
    ck_assert_uint_le(arena_of_paths()->touched, 3 * 200 + arena_of_paths()->spare);
}
