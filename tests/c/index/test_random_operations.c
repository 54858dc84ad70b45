/* Seeded random operations, inside loops and hooks too, against a plain model. */
#include "fixture.h"

FIXTURE(create_world, destroy_world);
TIMEOUT(60);

enum { SLOTS = 24, TILES = 3, NUMBERS = 12, STEPS = 1500 };

typedef struct Slot {
    MrtEntity e;
    int32_t tile;
    uint64_t since;  ///< When it got its tile. Zero if it has no Cell.
    uint16_t number; ///< Zero if it has none, or no Account.
} Slot;

static Slot slots[SLOTS];
static uint64_t clock_now;
static Random dice;
static bool hooks_act;

static uint32_t roll(uint32_t bound)
{
    return random_below(&dice, bound);
}

static Slot *slot_of(MrtEntity e)
{
    for (Slot *slot = slots; slot != slots + SLOTS; slot++)
        if (mrt_same(slot->e, e))
            return slot;
    return NULL;
}

static MrtEntity holder_of(uint16_t number)
{
    for (int i = 0; number != 0 && i < SLOTS; i++)
        if (slots[i].number == number)
            return slots[i].e;
    return MRT_NULL;
}

// The one that got the tile first in the period (after, until], or NULL.
static const Slot *next_holder(int32_t tile, uint64_t after, uint64_t until)
{
    const Slot *found = NULL;
    for (const Slot *slot = slots; slot != slots + SLOTS; slot++)
        if (slot->tile == tile && slot->since > after && slot->since <= until &&
            (!found || slot->since < found->since))
            found = slot;
    return found;
}

static void compare_with_model(void)
{
    for (int32_t tile = 0; tile < TILES; tile++) {
        MrtEntity expected[SLOTS];
        size_t count = 0;
        for (const Slot *s = next_holder(tile, 0, clock_now); s; s = next_holder(tile, s->since, clock_now))
            expected[count++] = s->e;
        require(holders_are(w, tile, expected, count));
    }
    for (int number = 0; number < NUMBERS; number++)
        require(mrt_same(keyed_account_find_by_number(w, (uint16_t)number), holder_of((uint16_t)number)));
}

static void move(Slot *slot)
{
    int32_t tile = (int32_t)roll(TILES);
    place(slot->e, tile);
    if (slot->since == 0 || slot->tile != tile)
        slot->since = ++clock_now;
    slot->tile = tile;
}

// The entity may be dying, and is in the indexes until its hooks have run.
static void move_another(KeyedWorld *world, MrtEntity e, const KeyedAccount *value, void *context)
{
    (void)context;
    Slot *other = &slots[roll(SLOTS)];
    require(value->number == 0 || mrt_same(keyed_account_find_by_number(world, value->number), e));
    if (hooks_act && !mrt_is_null(other->e) && !mrt_same(other->e, e))
        move(other);
}

static void renumber(Slot *slot)
{
    uint16_t number = (uint16_t)roll(NUMBERS);
    bool taken = number != slot->number && !mrt_is_null(holder_of(number));
    MrtStatus status = keyed_account_try_set(w, slot->e, (KeyedAccount){.number = number});
    require(status == (taken ? MRT_TAKEN : MRT_OK) && claim_error(status));
    slot->number = taken ? slot->number : number;
}

static void create(Slot *slot)
{
    const Slot *original = &slots[roll(SLOTS)];
    hooks_act = false;
    if (mrt_is_null(original->e) || roll(2) == 0) {
        KeyedPlayer player = {.cell.tile = (int32_t)roll(TILES)};
        *slot = (Slot){keyed_player_spawn(w, &player), player.cell.tile, ++clock_now, 0};
    } else {
        *slot = (Slot){keyed_entity_clone(w, w, original->e), original->tile,
                       original->since ? ++clock_now : 0, 0};
    }
    hooks_act = true;
}

static void change_something(void)
{
    Slot *slot = &slots[roll(SLOTS)];
    uint32_t choice = roll(10);
    if (mrt_is_null(slot->e)) {
        create(slot);
    } else if (choice == 0) {
        keyed_entity_destroy(w, slot->e);
        *slot = (Slot){0};
    } else if (choice == 1) {
        keyed_cell_remove(w, slot->e);
        slot->since = 0;
    } else if (choice < 5) {
        renumber(slot);
    } else {
        move(slot);
    }
}

static void change_inside_a_loop(void)
{
    int32_t tile = (int32_t)roll(TILES);
    uint64_t began = clock_now, visited = 0;
    for (KeyedCellIter it = keyed_cell_begin_by_tile(w, tile); keyed_cell_next(&it);) {
        const Slot *expected = next_holder(tile, visited, began);
        require(expected && mrt_same(it.entity, expected->e));
        visited = expected->since;
        for (uint32_t changes = roll(12); changes > 0; changes--)
            change_something();
    }
    require(!next_holder(tile, visited, began));
}

static void follow_move(MrtEntity from, MrtEntity to, void *context)
{
    (void)context;
    slot_of(from)->e = to;
}

// The other world has an earlier state, which must leave no trace.
static void go_on_in(KeyedWorld **other, bool by_save)
{
    hooks_act = false;
    require((by_save ? keyed_world_load_with(*other, save_of(w)) : keyed_world_copy(*other, w)) == MRT_OK);
    hooks_act = true;
    require(!keyed_world_differs(w, *other, NULL));
    KeyedWorld *earlier = w;
    w = *other;
    *other = earlier;
}

LOOP_TEST(indexes_agree_with_a_model, 4)
{
    KeyedWorld *other = new_world();
    keyed_world_clear(w);
    keyed_account_set_hooks(w, (KeyedAccountHooks){move_another, move_another, NULL});
    keyed_account_set_hooks(other, (KeyedAccountHooks){move_another, move_another, NULL});
    memset(slots, 0, sizeof slots);
    dice = (Random){(uint64_t)_i + 1};
    for (int step = 0; step < STEPS; step++) {
        uint32_t choice = roll(60);
        if (choice < 3)
            go_on_in(&other, choice == 0);
        else if (choice == 3)
            require(keyed_world_compact(w, &(MrtCompactDesc){.on_move = follow_move}) == MRT_OK);
        else if (choice < 12)
            change_inside_a_loop();
        else
            change_something();
        compare_with_model();
        require(step % 8 != 0 || !keyed_world_validate(w));
    }
    hooks_act = false;
    keyed_world_destroy(other);
}
