/* Sync and patches, each beside the call that it replaces. The worlds differ in the positions of a random 2%.
 */
#include "patches.h"

#include <stdio.h>
#include <stdlib.h>

#include "harness/sampling.h"
#include "harness/toolkit.h"
#include "patched.h"

enum { ROUNDS = 21 };

typedef enum Call { COPY, SYNC, MAKE_PATCH, LOAD, APPLY_PATCH, CALL_COUNT } Call;

typedef enum Variant { PLAIN, TRACKED, EVERY_FEATURE, VARIANT_COUNT } Variant;

typedef struct Worlds {
    UnitsWorld *old, *new, *follower;
    void *save, *patch;
    size_t save_size, patch_size;
} Worlds;

typedef struct Costs {
    double of[CALL_COUNT];
    size_t patch_size;
} Costs;

// A quarter each get a key, a list, a link, and a transform in a tree of 16.
static void add_features(UnitsWorld *w, const MrtEntity *units, size_t count)
{
    for (size_t i = 0; i < count; i += 4) {
        units_cell_set(w, units[i], (UnitsCell){(int32_t)(i / 32)});
        units_path_resize(w, units[i + 1], 4);
        units_targets_link(w, units[i + 2], units[i * 7 % count]);
        units_pose_add(w, units[i + 3]);
        if (i % 64 != 0)
            units_tree_set_parent(w, units[i + 3], units[i / 64 * 64 + 3]);
    }
    units_pose_flush(w);
}

static Worlds create_worlds(size_t count, Variant variant)
{
    Worlds worlds = {.old = units_world_create(NULL),
                     .new = units_world_create(NULL),
                     .follower = units_world_create(NULL)};
    MrtEntity *units = allocate_warm(count, sizeof *units);
    if (variant == PLAIN)
        units_unit_spawn_many(worlds.old, NULL, count, units);
    else
        units_tracked_unit_spawn_many(worlds.old, NULL, count, units);
    if (variant == EVERY_FEATURE)
        add_features(worlds.old, units, count);
    units_world_copy(worlds.new, worlds.old);
    const uint32_t *order = shuffled_slots(count);
    for (size_t i = 0; i < count / 50; i++)
        units_entity_set(worlds.new, units[order[i]], variant == PLAIN ? UNITS_ID_POS : UNITS_ID_TRACKED_POS,
                         &(UnitsPos){1.1f, 2.2f, 3.3f});
    worlds.save_size = units_world_save_size(worlds.new);
    worlds.save = allocate_warm(worlds.save_size, 1);
    worlds.patch = allocate_warm(worlds.save_size, 1);
    units_world_save_memory(worlds.new, worlds.save, worlds.save_size);
    return worlds;
}

static MrtStatus run_call(Worlds *w, Call call)
{
    switch (call) {
    case COPY: return units_world_copy(w->follower, w->new);
    case SYNC: return units_world_sync(w->follower, w->new);
    case MAKE_PATCH:
        return units_world_make_patch(w->follower, w->new, w->patch, w->save_size, &w->patch_size);
    case LOAD: return units_world_load_memory(w->follower, w->save, w->save_size);
    default: return units_world_apply_patch(w->follower, w->patch, w->patch_size);
    }
}

static Costs measure_calls(size_t count, Variant variant)
{
    Worlds w = create_worlds(count, variant);
    double times[CALL_COUNT][ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        for (Call call = 0; call < CALL_COUNT; call++) {
            units_world_copy(w.follower, w.new); // So that each call finds the same in the caches.
            units_world_copy(w.follower, w.old);
            int64_t start = now();
            MrtStatus status = run_call(&w, call);
            times[call][round] = (double)(now() - start);
            if (status != MRT_OK ||
                units_world_hash(w.follower) != units_world_hash(call == MAKE_PATCH ? w.old : w.new)) {
                fputs("probe: the follower is not what it should be\n", stderr);
                exit(EXIT_FAILURE);
            }
        }
    }
    Costs costs = {.patch_size = w.patch_size};
    for (Call call = 0; call < CALL_COUNT; call++)
        costs.of[call] = median(times[call], ROUNDS);
    units_world_destroy(w.old);
    units_world_destroy(w.new);
    units_world_destroy(w.follower);
    return costs;
}

static void print_ratio(const char *title, const Costs *costs, Call call, Call beside)
{
    printf("| %s |", title);
    for (Variant variant = 0; variant < VARIANT_COUNT; variant++)
        printf("%s %.2f", variant != 0 ? "," : "", costs[variant].of[call] / costs[variant].of[beside]);
    puts(" |");
}

void patch_costs(void)
{
    Costs large[VARIANT_COUNT], small[VARIANT_COUNT];
    for (Variant variant = 0; variant < VARIANT_COUNT; variant++) {
        large[variant] = measure_calls(100000, variant);
        small[variant] = measure_calls(10000, variant);
    }
    print_ratio(
        "`sync` of 100,000 entities with 2% changed, in copies: plain, tracked, and with every feature",
        large, SYNC, COPY);
    print_ratio("`make_patch` for the same, in copies", large, MAKE_PATCH, COPY);
    printf("| A patch of 200 values of 12 bytes, among 10,000 entities | %zu bytes |\n",
           small[PLAIN].patch_size);
    print_ratio("`apply_patch` of that, in loads", small, APPLY_PATCH, LOAD);
}
