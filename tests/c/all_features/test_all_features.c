/* Seeded random operations on all features together, with the world replaced or compacted at any step. */
#include <stdio.h>
#include <stdlib.h>

#include "model.h"

static TownWorld *spare;
static void *buffers[2];

static TownWorld *create_world(void **buffer)
{
    MrtWorldDesc desc = {0};
    if (buffer) {
        desc.buffer_size = town_world_size(&desc);
        desc.buffer = *buffer = malloc(desc.buffer_size);
    }
    TownWorld *world = town_world_create(&desc);
    install_hooks(world);
    return world;
}

static void tear_down(void)
{
    town_world_destroy(w);
    town_world_destroy(spare);
    free(buffers[0]);
    free(buffers[1]);
}

static void set_up(void)
{
    model = (Model){0};
    buffers[0] = buffers[1] = NULL;
}

FIXTURE(set_up, tear_down);

typedef enum Transfer { BY_SAVE, BY_COPY, BY_SYNC, BY_PATCH, TRANSFER_COUNT } Transfer;

// Play goes on in the other world, which holds what is left of an older state.
static void switch_worlds(Transfer transfer)
{
    if (transfer == BY_PATCH) {
        static unsigned char patch[1 << 16];
        size_t size;
        require(town_world_make_patch(spare, w, patch, sizeof patch, &size) == MRT_OK);
        require(town_world_apply_patch(spare, patch, size) == MRT_OK);
    } else if (transfer == BY_SAVE) {
        size_t size = town_world_save_size(w);
        void *save = malloc(size);
        require(town_world_save_memory(w, save, size) == MRT_OK);
        require(town_world_load_with(
                    spare, &(MrtLoadDesc){.data = save, .size = size, .refuse_drops = true}) == MRT_OK);
        free(save);
    } else {
        require((transfer == BY_COPY ? town_world_copy : town_world_sync)(spare, w) == MRT_OK);
    }
    require(town_world_hash(spare) == town_world_hash(w) && !town_world_differs(w, spare, NULL));
    TownWorld *old = w;
    w = spare;
    spare = old;
}

// A world in a buffer stays there.
static void adopt_world(void)
{
    MrtWorldDesc desc = {0};
    size_t size = town_world_size(&desc);
    for (int i = 0; i < 2; i++)
        if (buffers[i] && (uintptr_t)w - (uintptr_t)buffers[i] < size)
            desc = (MrtWorldDesc){.buffer = buffers[i], .buffer_size = size};
    w = town_world_adopt(town_world_base(w), &desc, &(MrtLoadDesc){.refuse_drops = true});
    require(w);
    install_hooks(w);
}

static void follow_move(MrtEntity from, MrtEntity to, void *context)
{
    const Model *before = context;
    for (int i = 0; i < PEOPLE; i++) {
        if (mrt_same(before->people[i].handle, from))
            model.people[i].handle = to;
        for (size_t step = 0; step < LONGEST_PATH; step++)
            if (mrt_same(before->people[i].path[step], from))
                model.people[i].path[step] = to;
    }
    for (size_t i = 0; i < model.hit_count; i++)
        if (mrt_same(before->hits[i].victim, from))
            model.hits[i].victim = to;
}

static void change_inside_a_loop(void)
{
    int person = (int)random_below(&choices, PEOPLE);
    const Person *p = &model.people[person];
    uint64_t last = 0, began = model.clock;
    for (TownLikesIter it = town_likes_from(w, p->handle); town_likes_next(&it);) {
        int liked = next_liked(person, last, began);
        require(liked != NOBODY && liked == person_of(it.entity));
        last = p->likes_since[liked];
        for (int i = 0; i < 8; i++)
            change_something();
    }
    require(next_liked(person, last, began) == NOBODY);
}

// Returns the last hash. Replacing the world draws no choice, so it must make no difference.
static uint64_t play(uint64_t seed, bool switches)
{
    choices = (Random){seed};
    for (int step = 0; step < 1200; step++) {
        static char circumstances[64];
        (void)snprintf(circumstances, sizeof circumstances, "seed %d, step %d", (int)seed, step);
        set_circumstances(circumstances);
        uint32_t choice = random_below(&choices, 50);
        Model before = model;
        if (choice == 0)
            require(town_world_compact(w, &(MrtCompactDesc){.on_move = follow_move, .context = &before}) ==
                    MRT_OK);
        else if (choice == 4 && switches)
            adopt_world();
        else if (choice <= TRANSFER_COUNT && switches)
            switch_worlds((Transfer)(choice - 1));
        else if (choice >= 45)
            change_inside_a_loop();
        else if (choice > TRANSFER_COUNT)
            change_something();
        require_world_matches();
    }
    require(town_likes_count(w) != 0 && model.hit_count != 0);
    return town_world_hash(w);
}

LOOP_TEST(the_world_agrees_with_the_model_and_with_one_that_is_never_replaced, 6)
{
    w = create_world(NULL);
    uint64_t undisturbed = play((uint64_t)_i + 1, false);
    town_world_destroy(w);
    model = (Model){0};
    w = create_world(_i % 2 ? &buffers[0] : NULL);
    spare = create_world(_i % 3 ? &buffers[1] : NULL);
    ck_assert_uint_eq(play((uint64_t)_i + 1, true), undisturbed);
}

TEST(a_clone_needs_room_for_the_lists_of_descendants_too)
{
    w = create_world(NULL);
    spare = NULL;
    MrtEntity parent = town_entity_create(w), child = town_entity_create(w);
    assert_ok(town_scene_set_parent(w, child, parent));
    assert_ok(town_path_resize(w, child, 5 * (size_t)2048));
    ck_assert(mrt_is_null(town_entity_clone(w, w, parent)));
    ck_assert(town_entity_count(w) == 2 && !town_world_validate(w));
}
