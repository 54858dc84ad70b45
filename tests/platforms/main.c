/* With no arguments, plays the scene and saves it in the current folder. Otherwise loads each file named.
 * With NO_ALLOCATOR, it is linked so that taking memory during the work ends it. */
#include <string.h>

#include "mortise/threads.h"
#include "scene.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

#define SCENE_HASH UINT64_C(0x5c201547e9361d28)
#define SAVE_NAME "sauv\xc3\xa9 \xe4\xb8\x96.sav"

static char last_error[512];

void fail(const char *file, int line, const char *condition)
{
    (void)fprintf(stderr, "%s:%d: failed: %s\nLast error: %s\n", file, line, condition, last_error);
    exit(1);
}

uint64_t add_to_digest(uint64_t digest, const void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const unsigned char *)data)[i]) * UINT64_C(0x100000001b3) + 1;
    return digest;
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

static void prepare(void)
{
#ifndef __wasm__
    pool = mrt_thread_pool_create(3);
    REQUIRE(pool);
#endif
}

static void choose_memory(MrtWorldDesc *desc, int slot)
{
    (void)slot;
    if (sizeof(void *) < 8) // Two worlds of the default capacity would not fit.
        desc->capacity = 2 * CROWD;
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

/// Two worlds that exist at once need different slots, 0 and 1.
static MrtWorldDesc describe(int slot)
{
    MrtWorldDesc desc;
    memset(&desc, 0, sizeof desc);
    desc.on_error = remember_error;
    choose_memory(&desc, slot);
    return desc;
}

static PortWorld *create(int slot)
{
    MrtWorldDesc desc = describe(slot);
    PortWorld *w = port_world_create(&desc);
    REQUIRE(w);
    return w;
}

static PortWorld *adopt(PortWorld *old, size_t *hooked)
{
    MrtWorldDesc desc = describe(1);
    size_t watched = port_watched_count(old);
    PortWorld *w = port_world_adopt(port_world_base(old), &desc, NULL);
    REQUIRE(w && port_world_from(port_world_base(w)) == w);
    REQUIRE(watched > 0 && port_watched_count(w) == watched);
    watch_hooks(w, hooked);
    return w;
}

static void compact(PortWorld *w)
{
    MrtCompactDesc compaction;
    memset(&compaction, 0, sizeof compaction);
    compaction.free_strings = true;
    SUCCEED(port_world_compact(w, &compaction));
}

static void play(PortWorld *w)
{
#ifdef _WIN32
    size_t committed = bytes_in_state(w, MEM_COMMIT);
#endif
    void (*const acts[])(PortWorld *) = {play_storage, play_transforms, play_features, play_text, compact};
    PortWorld *follower = create(1);
    for (size_t i = 0; i < sizeof acts / sizeof *acts; i++) {
        acts[i](w);
        follow(follower, w);
    }
    port_world_destroy(follower);
#ifdef _WIN32
    REQUIRE(bytes_in_state(w, MEM_COMMIT) > committed);
    REQUIRE(bytes_in_state(w, MEM_COMMIT) < bytes_in_state(w, MEM_RESERVE) / 20);
#endif
}

int main(int argc, char **argv)
{
    prepare();
    PortWorld *w = create(0);
    size_t hooked = 0;
    watch_hooks(w, &hooked);

    if (argc == 1) {
        save(w); // The second save has a file to replace.
        play(w);
        check_world(w, hooked);
        w = adopt(w, &hooked);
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
