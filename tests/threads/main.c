/* Uses worlds from several threads, for ThreadSanitizer to watch. The argument names the part to run. */
#include "shared.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PIECES = 64, READERS = 4 };

void fail_at(const char *file, int line, const char *what)
{
    (void)fprintf(stderr, "%s:%d: '%s' does not hold\n", file, line, what);
    abort();
}

static void count_error(const MrtError *error, void *errors)
{
    require(error->message[0] != '\0');
    atomic_fetch_add_explicit((atomic_uint *)errors, 1, memory_order_relaxed);
}

HiveWorld *populate(size_t count, MrtTaskHook tasks, atomic_uint *errors)
{
    HiveWorld *w =
        hive_world_create(&(MrtWorldDesc){.tasks = tasks, .on_error = count_error, .context = errors});
    require(w);
    HiveLoad load = {.flower = hive_string_intern(w, "clover"),
                     .comb = hive_comb_insert(w, hive_comb_default())};
    MrtEntity parent = MRT_NULL;
    for (uint32_t i = 0; i < count; i++) {
        MrtEntity e = hive_entity_create(w);
        load.nectar = i;
        require(hive_motion_set(w, e, (HiveMotion){.velocity = {1, (float)(i % 9), 0}}));
        require(hive_load_set(w, e, load) && hive_pose_add(w, e) == MRT_OK);
        require(hive_pose_set_local_position(w, e, (MrtVec3){(float)i, 1, 0}) == MRT_OK);
        require(hive_swarm_set_parent(w, e, i % 8 != 0 ? parent : MRT_NULL) == MRT_OK);
        require(i % 7 > 2 || hive_sting_add(w, e));
        require(i % 50 != 9 || hive_queen_add(w, e) == MRT_OK);
        require(i % 90 != 5 || hive_asleep_add(w, e) == MRT_OK);
        require(i % 33 != 7 || hive_load_remove(w, load.friend_of) == MRT_OK);
        parent = i % 2 == 0 ? e : parent;
        load.friend_of = e;
    }
    return w;
}

/* ---- Task hooks ---- */

typedef struct Piece {
    MrtTask *task;
    void *job;
    size_t index;
    pthread_t thread;
} Piece;

static void *run_piece(void *argument)
{
    const Piece *piece = argument;
    piece->task(piece->job, piece->index);
    return NULL;
}

void run_on_own_threads(MrtTask *task, void *job, size_t count, void *context)
{
    (void)context;
    Piece pieces[MOST_PIECES];
    require(count <= MOST_PIECES);
    for (size_t i = 0; i < count; i++) {
        pieces[i] = (Piece){.task = task, .job = job, .index = i};
        require(pthread_create(&pieces[i].thread, NULL, run_piece, &pieces[i]) == 0);
    }
    for (size_t i = 0; i < count; i++)
        pthread_join(pieces[i].thread, NULL);
}

static void run_backwards(MrtTask *task, void *job, size_t count, void *context)
{
    (void)context;
    while (count-- > 0)
        task(job, count);
}

/* ---- The parts ---- */

static void play_with_each_hook(void)
{
    uint64_t serial = play((MrtTaskHook){0});
    require(play((MrtTaskHook){run_backwards, NULL}) == serial);
    require(play((MrtTaskHook){run_on_own_threads, NULL}) == serial);
    const unsigned threads[] = {1, 2, 3, 4, 8, 16};
    for (size_t i = 0; i < sizeof threads / sizeof *threads; i++) {
        MrtThreadPool *pool = mrt_thread_pool_create(threads[i]);
        require(pool && play(mrt_thread_pool_tasks(pool)) == serial);
        mrt_thread_pool_destroy(pool);
    }
}

static void send_with_each_hook(void)
{
    uint64_t serial = send_events((MrtTaskHook){0});
    require(send_events((MrtTaskHook){run_on_own_threads, NULL}) == serial);
    for (unsigned threads = 2; threads <= 8; threads *= 2) {
        MrtThreadPool *pool = mrt_thread_pool_create(threads);
        require(pool && send_events(mrt_thread_pool_tasks(pool)) == serial);
        mrt_thread_pool_destroy(pool);
    }
}

typedef struct Shared {
    MrtThreadPool *pool;
    const HiveWorld *world;
    uint64_t digests[READERS];
} Shared;

static void play_on_shared_pool(void *job, size_t player)
{
    Shared *shared = job;
    shared->digests[player] = play(mrt_thread_pool_tasks(shared->pool));
}

static void share_a_pool(void)
{
    Shared shared = {.pool = mrt_thread_pool_create(3)};
    require(shared.pool);
    run_on_own_threads(play_on_shared_pool, &shared, 2, NULL);
    mrt_thread_pool_destroy(shared.pool);
    require(shared.digests[0] == shared.digests[1] && shared.digests[0] == play((MrtTaskHook){0}));
}

static void flush_in_pool_task(void *job, size_t player)
{
    Shared *shared = job;
    shared->digests[player] = flush_trees(mrt_thread_pool_tasks(shared->pool));
}

static void flush_with_each_hook(void)
{
    uint64_t serial = flush_trees((MrtTaskHook){0});
    require(flush_trees((MrtTaskHook){run_on_own_threads, NULL}) == serial);
    Shared shared = {.pool = mrt_thread_pool_create(3)};
    MrtTaskHook tasks = mrt_thread_pool_tasks(shared.pool);
    require(shared.pool && flush_trees(tasks) == serial);
    tasks.run(flush_in_pool_task, &shared, 2, tasks.context);
    require(shared.digests[0] == serial && shared.digests[1] == serial);
    mrt_thread_pool_destroy(shared.pool);
}

static void read_shared_world(void *job, size_t reader)
{
    Shared *shared = job;
    shared->digests[reader] = read_everything(shared->world);
}

static void add_features(HiveWorld *w)
{
    MrtEntity previous = hive_flying_first(w);
    for (HiveFlying it = hive_flying_begin(w); hive_flying_next(&it); previous = it.entity) {
        uint32_t i = it.entity.index;
        HiveBand band = {i + 1, hive_string_intern(w, i % 2 ? "elm" : "oak")};
        require(i % 5 != 0 || hive_band_set(w, it.entity, band));
        require(hive_route_resize(w, it.entity, i % 4) == MRT_OK);
        require(hive_feeds_set(w, it.entity, previous, (HiveFeeds){i}));
        require(i % 20 != 2 || hive_lost_add(w, it.entity) == MRT_OK);
    }
}

// The threads come first, so that they are the ones to meet anything that is worked out on first use.
static void share_a_world(void)
{
    atomic_uint errors = 0;
    HiveWorld *w = populate(200, (MrtTaskHook){0}, &errors);
    add_features(w);
    MrtEntity first = hive_flying_first(w), child = hive_swarm_first_child(w, first);
    require(hive_swarm_set_parent(w, first, child) == MRT_OK); // It is suspended.
    require(hive_load_sort_by_swarm(w) == MRT_OK && hive_entity_destroy_later(w, child) == MRT_OK);
    require(hive_buzz_send(w, (HiveBuzz){first, 1}) == MRT_OK && hive_alarm_send(w) == MRT_OK);
    hive_pose_flush(w);
    require(hive_pose_set_local_scale(w, first, (MrtVec3){2, 2, 2}) == MRT_OK); // One tree is dirty.

    Shared shared = {.world = w};
    run_on_own_threads(read_shared_world, &shared, READERS, NULL);
    unsigned shared_errors = atomic_exchange(&errors, 0);
    uint64_t alone = read_everything(w);
    for (size_t reader = 0; reader < READERS; reader++)
        require(shared.digests[reader] == alone);
    require(errors != 0 && shared_errors == READERS * errors);
    hive_world_destroy(w);
}

int main(int argc, char **argv)
{
    const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {{"loops", play_with_each_hook},  {"pool", share_a_pool},          {"readers", share_a_world},
                 {"flush", flush_with_each_hook}, {"events", send_with_each_hook}, {"race", race}};
    for (size_t i = 0; argc == 2 && i < sizeof parts / sizeof *parts; i++) {
        if (strcmp(argv[1], parts[i].name) == 0) {
            parts[i].run();
            return 0;
        }
    }
    return 2;
}
