/* Seeded random operations on lists, compared with plain arrays. The arena is small, so it is often full and
 * often defragmented. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

enum { OWNERS = 12, CAPACITY = 300, STEPS = 4000 };

typedef struct Owner {
    MrtEntity e;
    bool has;
    size_t count;
    int values[CAPACITY];
} Owner;

static Owner owners[OWNERS];
static Random rng;

static Owner *any_owner(void)
{
    return &owners[random_below(&rng, OWNERS)];
}

// Requires the status that giving the list this length should have, and returns whether that is MRT_OK.
static bool expect(Owner *owner, size_t count, MrtStatus status)
{
    size_t total = count - owner->count;
    for (size_t i = 0; i < OWNERS; i++)
        total += owners[i].count;
    require(status == (total <= CAPACITY ? MRT_OK : MRT_FULL) && claim_error(status));
    if (status == MRT_OK) {
        owner->has = true;
        owner->count = count;
    }
    return status == MRT_OK;
}

static void insert(Owner *owner, bool at_end)
{
    size_t count = owner->count, i = at_end ? count : random_below(&rng, (uint32_t)count + 1);
    int value = (int)random_below(&rng, 1000000);
    if (!expect(owner, count + 1,
                at_end ? colony_numbers_push(w, owner->e, value)
                       : colony_numbers_insert(w, owner->e, i, value)))
        return;
    memmove(owner->values + i + 1, owner->values + i, (count - i) * sizeof(int));
    owner->values[i] = value;
}

static void erase(Owner *owner)
{
    size_t i = random_below(&rng, (uint32_t)owner->count + 1);
    MrtStatus status = colony_numbers_erase(w, owner->e, i);
    require(status == (i < owner->count ? MRT_OK : MRT_INVALID) && claim_error(status));
    if (status == MRT_OK)
        memmove(owner->values + i, owner->values + i + 1, (--owner->count - i) * sizeof(int));
}

static void resize(Owner *owner)
{
    size_t before = owner->count, count = random_below(&rng, 90);
    if (expect(owner, count, colony_numbers_resize(w, owner->e, count)) && count > before)
        memset(owner->values + before, 0, (count - before) * sizeof(int));
}

static void set_from_view(Owner *owner, const Owner *source)
{
    ColonyNumbersView view = colony_numbers_get(w, source->e);
    size_t skipped = view.count / 4, count = view.count - skipped;
    if (expect(owner, count, colony_numbers_set(w, owner->e, count ? view.values + skipped : NULL, count)))
        memmove(owner->values, source->values + skipped, count * sizeof(int));
}

static void replace_with_clone(Owner *owner, const Owner *source)
{
    colony_entity_destroy(w, owner->e);
    *owner = (Owner){.e = MRT_NULL};
    MrtEntity clone = source != owner ? colony_entity_clone(w, w, source->e) : colony_entity_create(w);
    if (expect(owner, source->count, mrt_is_null(clone) ? MRT_FULL : MRT_OK) && source != owner)
        *owner = *source;
    else
        owner->has = false;
    owner->e = mrt_is_null(clone) ? colony_entity_create(w) : clone;
}

static void follow_move(MrtEntity from, MrtEntity to, void *context)
{
    (void)context;
    for (size_t i = 0; i < OWNERS; i++)
        owners[i].e = mrt_same(owners[i].e, from) ? to : owners[i].e;
}

static void change_whole_world(ColonyWorld **spare)
{
    uint32_t choice = random_below(&rng, 3);
    if (choice == 0) {
        require(colony_world_compact(w, &(MrtCompactDesc){.on_move = follow_move}) == MRT_OK);
        return;
    }
    size_t size;
    void *save = save_colony(w, &size);
    require((choice == 1 ? colony_world_copy(*spare, w) : colony_world_load_memory(*spare, save, size)) ==
            MRT_OK);
    free(save);
    require(!colony_world_differs(w, *spare, NULL));
    ColonyWorld *old = w;
    w = *spare;
    *spare = old;
}

static void change_one_list(void)
{
    Owner *owner = any_owner();
    uint32_t choice = random_below(&rng, 16);
    if (choice < 7) {
        insert(owner, choice < 5);
    } else if (choice < 9) {
        erase(owner);
    } else if (choice < 11) {
        resize(owner);
    } else if (choice < 14) {
        set_from_view(owner, any_owner());
    } else if (choice < 15) {
        replace_with_clone(owner, any_owner());
    } else {
        require(colony_numbers_remove(w, owner->e) == (owner->has ? MRT_OK : MRT_MISSING));
        *owner = (Owner){.e = owner->e};
    }
}

// A dying entity's own list is whole, and takes no more.
static void change_in_hook(ColonyWorld *world, MrtEntity e, ColonyWatchedList list, void *context)
{
    (void)list;
    (void)context;
    require(colony_numbers_push(world, e, 1) == MRT_DEAD && claim_error(MRT_DEAD));
    resize(any_owner());
}

static void take_step(ColonyWorld **spare)
{
    uint32_t choice = random_below(&rng, 100);
    if (choice == 0) {
        change_whole_world(spare);
    } else if (choice < 3) {
        for (ColonyRecounted it = colony_recounted_begin(w, 0); colony_recounted_next(&it);) {
            require(it.numbers.values == colony_numbers_get(w, it.entity).values);
            change_one_list();
        }
    } else if (choice < 8) {
        colony_watched_set_hooks(w, (ColonyWatchedHooks){.removed = change_in_hook});
        colony_entity_destroy(w, colony_walker_spawn(w, NULL));
    } else {
        change_one_list();
    }
}

LOOP_TEST(random_operations_agree_with_plain_arrays, 6)
{
    char text[32];
    (void)snprintf(text, sizeof text, "seed %d", _i);
    set_circumstances(text);
    rng = (Random){(uint64_t)_i + 1};
    MrtWorldDesc desc = {.capacity = 64, .on_error = record_error};
    desc.buffer_size = colony_world_size(&desc);
    desc.buffer = malloc(desc.buffer_size);
    ColonyWorld *spare = create_colony(64);
    w = colony_world_create(&desc);
    for (size_t i = 0; i < OWNERS; i++)
        owners[i] = (Owner){.e = colony_entity_create(w)};
    for (int step = 0; step < STEPS; step++) {
        take_step(&spare);
        require(step % 8 != 0 || !colony_world_validate(w));
        for (const Owner *owner = owners; owner != owners + OWNERS; owner++)
            require(colony_numbers_has(w, owner->e) == owner->has &&
                    has_numbers(owner->e, owner->values, owner->count));
    }
    colony_world_destroy(spare);
    colony_world_destroy(w);
    free(desc.buffer);
}
