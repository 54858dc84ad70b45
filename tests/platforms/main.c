/* With no arguments, plays the scene and saves it in the current folder. Otherwise loads each file named.
 * With NO_ALLOCATOR, it is linked so that taking memory during the work ends it. */
#include <string.h>

#include "mortise/threads.h"
#include "scene.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

#define SCENE_HASH UINT64_C(0x46b031562766a13c)
#define SAVE_NAME "sauv\xc3\xa9 \xe4\xb8\x96.sav"

static char last_error[512];

void fail(const char *file, int line, const char *condition)
{
    (void)fprintf(stderr, "%s:%d: failed: %s\nLast error: %s\n", file, line, condition, last_error);
    exit(1);
}

static void remember_error(const MrtError *error, void *context)
{
    (void)context;
    (void)snprintf(last_error, sizeof last_error, "%s", error->message);
}

static void check_world(const PortWorld *w, size_t hooked)
{
    REQUIRE(port_world_validate(w) == NULL);
    REQUIRE(hooked > 0 && hooked == port_things_count(w));
    check_numbers(w);
    uint64_t hash = port_world_hash(w);
    if (hash != SCENE_HASH)
        (void)fprintf(stderr, "The hash is 0x%08x%08x\n", (unsigned)(hash >> 32), (unsigned)hash);
    REQUIRE(hash == SCENE_HASH);
}

#ifdef NO_ALLOCATOR
#include "no_allocator.h"
#else

static MrtThreadPool *pool;

static void prepare(MrtWorldDesc *desc)
{
    if (sizeof(void *) < 8) // Two worlds of the default capacity would not fit.
        desc->capacity = 2 * CROWD;
#ifndef __wasm__
    pool = mrt_thread_pool_create(3);
    REQUIRE(pool);
#endif
    desc->tasks = mrt_thread_pool_tasks(pool);
}

static void finish(void)
{
    mrt_thread_pool_destroy(pool);
}

static void save(const PortWorld *w)
{
    SUCCEED(port_world_save(w, SAVE_NAME));
}

static void load(PortWorld *w, const char *path)
{
    SUCCEED(port_world_load(w, path));
}

#endif

#ifdef _WIN32
/// The bytes of the world's reservation that are in this state.
static size_t bytes_in_state(const PortWorld *w, DWORD state)
{
    MEMORY_BASIC_INFORMATION region;
    REQUIRE(VirtualQuery(w, &region, sizeof region));
    const char *base = (const char *)region.AllocationBase;
    size_t total = 0;
    for (const char *at = base; VirtualQuery(at, &region, sizeof region) && region.AllocationBase == base;
         at += region.RegionSize)
        total += region.State == state ? region.RegionSize : 0;
    return total;
}
#endif

static void play(PortWorld *w)
{
#ifdef _WIN32
    size_t committed = bytes_in_state(w, MEM_COMMIT);
#endif
    play_storage(w);
    play_transforms(w);
    play_features(w);
    MrtCompactDesc compaction;
    memset(&compaction, 0, sizeof compaction);
    compaction.free_strings = true;
    SUCCEED(port_world_compact(w, &compaction));
#ifdef _WIN32
    REQUIRE(bytes_in_state(w, MEM_COMMIT) > committed);
    REQUIRE(bytes_in_state(w, MEM_COMMIT) < bytes_in_state(w, MEM_RESERVE) / 20);
#endif
}

int main(int argc, char **argv)
{
    MrtWorldDesc desc;
    memset(&desc, 0, sizeof desc);
    desc.on_error = remember_error;
    prepare(&desc);
    PortWorld *w = port_world_create(&desc);
    REQUIRE(w);
    size_t hooked = 0;
    watch_hooks(w, &hooked);

    if (argc == 1) {
        save(w); // The second save has a file to replace.
        play(w);
        check_world(w, hooked);
        save(w);
        SUCCEED(port_world_clear(w));
        load(w, SAVE_NAME);
        check_world(w, hooked);
    }
    for (int i = 1; i < argc; i++) {
        SUCCEED(port_world_clear(w));
        load(w, argv[i]);
        check_world(w, hooked);
    }
    port_world_destroy(w);
    REQUIRE(hooked == 0);
    finish();
    puts("passed");
    return 0;
}
