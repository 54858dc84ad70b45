/* Replaces a library under a running world: with the same schema, and then with a changed one. */
#define _GNU_SOURCE // NOLINT: for dladdr.
#include <dlfcn.h>
#include <stdio.h>

#include "library.h"
#include "support.h"

typedef struct Loaded {
    char path[64];
    void *handle;
    const Library *calls;
} Loaded;

static Loaded open_library(const char *name)
{
    Loaded loaded;
    (void)snprintf(loaded.path, sizeof loaded.path, "./%s-%s.so", name, RUNTIME);
    loaded.handle = dlopen(loaded.path, RTLD_NOW | RTLD_LOCAL);
    ck_assert_msg(loaded.handle, "%s", dlerror());
    loaded.calls = dlsym(loaded.handle, "library");
    return loaded;
}

static void unload(const Loaded *loaded)
{
    ck_assert(dlclose(loaded->handle) == 0 && !dlopen(loaded->path, RTLD_NOW | RTLD_NOLOAD));
}

static int count_pointers_into(const Loaded *loaded, const Host *host)
{
    Dl_info library, found;
    require(dladdr(loaded->calls, &library));
    int count = 0;
    void *const *words = host->block;
    for (size_t i = 0; i < host->block_size / sizeof *words; i++)
        count += words[i] && dladdr(words[i], &found) && found.dli_fbase == library.dli_fbase;
    return count;
}

static MrtWorld *replace(Loaded *running, Loaded next, MrtWorld *base, Host *host)
{
    ck_assert_int_gt(count_pointers_into(running, host), 0);
    base = next.calls->load(base, host);
    ck_assert(base);
    ck_assert_int_eq(count_pointers_into(running, host), 0);
    unload(running);
    *running = next;
    return base;
}

TEST(a_world_outlives_the_library_that_created_it)
{
    Host host = {0};
    char text[256];
    Loaded running = open_library("first");
    MrtWorld *base = running.calls->load(NULL, &host);
    ck_assert(running.calls->step(base, &host, text, sizeof text));
    ck_assert_str_eq(text, "valid: ages 1, labelled 0, speeds 0, depth 1, hidden 1, links 1, ticks 1");

    // Another copy of the same code may use the world as it is.
    Loaded again = open_library("again");
    ck_assert(again.calls->step(base, &host, text, sizeof text));
    base = replace(&running, again, base, &host);
    ck_assert(running.calls->step(base, &host, text, sizeof text));
    ck_assert_str_eq(text, "valid: ages 6, labelled 2, speeds 0, depth 3, hidden 3, links 3, ticks 3");

    Loaded second = open_library("second");
    ck_assert(!second.calls->step(base, &host, text, sizeof text) && host.errors == 1);
    base = replace(&running, second, base, &host);
    ck_assert(running.calls->step(base, &host, text, sizeof text));
    ck_assert_str_eq(text, "valid: ages 10, labelled 3, speeds 48, depth 4, hidden 4, links 4, ticks 4");

    // The older schema is refused now.
    Loaded first = open_library("first");
    ck_assert(!first.calls->step(base, &host, text, sizeof text) && host.errors == 2);
    unload(&first);

    ck_assert(host.frames == 10 && host.hook_runs == 4);
    running.calls->destroy(base);
    ck_assert(host.hook_runs == 8 && host.errors == 2);
    unload(&running);
}

TEST(a_copy_with_no_hooks_is_destroyed_after_its_library_is_gone)
{
    Host host = {0};
    Loaded running = open_library("first");
    MrtWorld *base = running.calls->load(NULL, &host);
    MrtWorld *copy = mrt_world_create_like(base, NULL);
    ck_assert(copy && mrt_world_copy(copy, base) == MRT_OK);
    base = replace(&running, open_library("second"), base, &host);
    ck_assert(!mrt_world_same_schema(copy, base));
    mrt_world_destroy(copy);
    running.calls->destroy(base);
    unload(&running);
}
