/* Mortise's costs that need no peer, as rows of Markdown: memory, threads, sparse loops and scaling. */
#include "game.h"
#include "harness/sampling.h"
#include "harness/toolkit.h"
#include "patches.h"
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MILLION = 1000000, SAMPLES = 21 };

/// Anonymous memory that is resident, which leaves the program's code out.
static double resident_bytes(void)
{
    char line[256];
    double kibibytes = 0;
    FILE *rollup = fopen("/proc/self/smaps_rollup", "r");
    while (rollup && fgets(line, sizeof line, rollup))
        if (strncmp(line, "Anonymous:", 10) == 0)
            kibibytes = strtod(line + 10, NULL);
    if (rollup)
        fclose(rollup);
    return kibibytes * 1024;
}

static void empty_world(void)
{
    GameWorld *worlds[SAMPLES];
    double times[SAMPLES], before = resident_bytes();
    for (size_t i = 0; i < SAMPLES; i++) {
        int64_t start = now();
        worlds[i] = game_world_create(NULL);
        times[i] = (double)(now() - start);
    }
    printf("| An empty world of `schema/game.ecs` | %.0f µs, %.0f KiB resident |\n",
           median(times, SAMPLES) / 1000, (resident_bytes() - before) / SAMPLES / 1024);
    for (size_t i = 0; i < SAMPLES; i++)
        game_world_destroy(worlds[i]);
}

static double bytes_each(ProbeMask mask, size_t value_bytes)
{
    double before = resident_bytes();
    ProbeWorld *w = probe_world_create(NULL);
    probe_entity_spawn(w, mask, MILLION, NULL);
    probe_pose_flush(w);
    double each = (resident_bytes() - before) / MILLION - (double)value_bytes;
    probe_world_destroy(w);
    return each;
}

static void bookkeeping(void)
{
    double plain = bytes_each(PROBE_MASK(PROBE_ID_POS, PROBE_ID_VEL), sizeof(ProbePos) + sizeof(ProbeVel));
    printf("| Bookkeeping for an entity with two types | %.1f bytes |\n", plain);
    printf("| More for a packed value | %.1f bytes |\n",
           bytes_each(PROBE_MASK(PROBE_ID_LOAD), sizeof(ProbeLoad)) -
               bytes_each(PROBE_MASK(PROBE_ID_POS), sizeof(ProbePos)));
    printf("| More for a transform, beside its two values | %.1f bytes |\n",
           bytes_each(PROBE_MASK(PROBE_ID_POSE), 2 * sizeof(MrtTrs3)) - plain);
}

static void heavy_step(const ProbeMoveSpan *span, void *context)
{
    (void)context;
    for (size_t i = 0; i < span->count; i++)
        for (int turn = 0; turn < 8; turn++)
            span->pos[i].x += (float)mrt_sin_degrees(span->pos[i].x + (float)turn);
}

static void two_threads(void)
{
    MrtThreadPool *pool = mrt_thread_pool_create(2);
    ProbeWorld *worlds[] = {probe_world_create(NULL),
                            probe_world_create(&(MrtWorldDesc){.tasks = mrt_thread_pool_tasks(pool)})};
    double times[2][SAMPLES];
    for (size_t i = 0; i < 2; i++)
        probe_entity_spawn(worlds[i], PROBE_MASK(PROBE_ID_POS, PROBE_ID_VEL), 100000, NULL);
    for (size_t turn = 0; turn < 2 * SAMPLES; turn++) {
        int64_t start = now();
        probe_move_parallel(worlds[turn % 2], heavy_step, NULL);
        times[turn % 2][turn / 2] = (double)(now() - start);
    }
    if (probe_world_differs(worlds[0], worlds[1], NULL)) {
        fputs("probe: threads changed the result\n", stderr);
        exit(EXIT_FAILURE);
    }
    printf("| A heavy system on two threads | %.2f× one thread |\n",
           median(times[0], SAMPLES) / median(times[1], SAMPLES));
    probe_world_destroy(worlds[0]);
    probe_world_destroy(worlds[1]);
    mrt_thread_pool_destroy(pool);
}

static void rare_type(size_t one_in)
{
    ProbeWorld *w = probe_world_create(NULL);
    probe_entity_spawn(w, PROBE_MASK(PROBE_ID_POS, PROBE_ID_VEL), MILLION, NULL);
    for (ProbeMove it = probe_move_begin(w); probe_move_next(&it);)
        if (it.entity.index % one_in == 0)
            probe_rare_add(w, it.entity);
    double times[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        int64_t start = now();
        for (ProbeFew it = probe_few_begin(w); probe_few_next(&it);)
            it.pos->x += 1;
        times[i] = (double)(now() - start) / (double)probe_few_count(w);
    }
    printf("| A loop over 1 in %zu of a million | %.0f ns a match |\n", one_in, median(times, SAMPLES));
    probe_world_destroy(w);
}

/* ---- Scaling. The order is that of creation, so that the cache hides no growth in work. ---- */

typedef void Pass(ProbeWorld *w, MrtEntity *entities, size_t count);

static void spawn_each(ProbeWorld *w, MrtEntity *entities, size_t count)
{
    for (size_t i = 0; i < count; i++)
        probe_entity_spawn(w, PROBE_MASK(PROBE_ID_POS, PROBE_ID_VEL), 1, &entities[i]);
}

static void toggle_each(ProbeWorld *w, MrtEntity *entities, size_t count)
{
    for (size_t i = 0; i < count; i++)
        probe_load_add(w, entities[i]);
    for (size_t i = 0; i < count; i++)
        probe_load_remove(w, entities[i]);
}

static void move_each(ProbeWorld *w, MrtEntity *entities, size_t count)
{
    (void)entities;
    (void)count;
    for (ProbeMove it = probe_move_begin(w); probe_move_next(&it);)
        it.pos->x += it.vel->x;
}

static void respawn_each(ProbeWorld *w, MrtEntity *entities, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        probe_entity_destroy(w, entities[i]);
        spawn_each(w, &entities[i], 1);
    }
}

static void link_each(ProbeWorld *w, MrtEntity *entities, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        probe_pose_add(w, entities[i]);
        if (i % 50 != 0)
            probe_tree_set_parent(w, entities[i], entities[i - 1]);
    }
    probe_pose_flush(w);
}

static void destroy_each(ProbeWorld *w, MrtEntity *entities, size_t count)
{
    for (size_t i = 0; i < count; i += 50)
        probe_entity_destroy(w, entities[i]);
}

static void scaling(void)
{
    static Pass *const passes[] = {spawn_each, toggle_each, move_each, respawn_each, link_each, destroy_each};
    puts("\n| Nanoseconds per entity | Spawn | Add and remove | Loop | Respawn | Link and flush | Destroy "
         "trees |");
    puts("|--:|--:|--:|--:|--:|--:|--:|");
    for (size_t count = 100000; count <= 10 * (size_t)MILLION; count *= 10) {
        ProbeWorld *w = probe_world_create(&(MrtWorldDesc){.capacity = count});
        MrtEntity *entities = allocate_warm(count, sizeof *entities);
        printf("| %zu |", count);
        for (size_t p = 0; p < sizeof passes / sizeof passes[0]; p++) {
            int64_t start = now();
            passes[p](w, entities, count);
            printf(" %.1f |", (double)(now() - start) / (double)count);
        }
        puts("");
        probe_world_destroy(w);
    }
}

int main(void)
{
    empty_world();
    patch_costs();
    bookkeeping();
    two_threads();
    rare_type(1000);
    rare_type(10000);
    scaling();
    return EXIT_SUCCESS;
}
