#define _GNU_SOURCE // NOLINT: for stat64 and off64_t.
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static Fault fault;
static int calls, first_refused; // No call is refused while first_refused is zero.
static int commits, commit_stride = 1;
static bool lasts, renamed;
static long held;

void begin_faults(int nth, bool lasting)
{
    fault = (Fault){0};
    calls = commits = 0;
    commit_stride = getenv("MORTISE_EVERY_FAULT") ? 1 : 29;
    first_refused = nth;
    lasts = lasting;
    renamed = false;
}

Fault end_faults(void)
{
    first_refused = 0;
    return fault;
}

bool refuses(const char *call, Resource resource, MrtStatus status)
{
    if (first_refused == 0 || ++calls < first_refused || (calls > first_refused && !lasts))
        return false;
    if (!fault.call)
        fault = (Fault){call, resource, MRT_OK};
    if (fault.status == MRT_OK)
        fault.status = status;
    return true;
}

long resources_held(void)
{
    return held;
}

static bool refuses_memory(const char *call, Resource resource)
{
    bool refused = refuses(call, resource, MRT_NO_MEMORY);
    errno = refused ? ENOMEM : errno;
    return refused;
}

// Once the new file is in place, a save has succeeded whatever follows.
static bool refuses_file(const char *call, int error, bool needed)
{
    bool refused = refuses(call, FILES, needed && !renamed ? MRT_IO : MRT_OK);
    errno = refused ? error : errno;
    return refused;
}

// A signal must never fail an operation. Unlike other faults, it cannot last, or nothing would end.
static bool interrupts_or_refuses(const char *call, int error, bool needed)
{
    return (!lasts && refuses_file("a call that a signal interrupts", EINTR, false)) ||
           refuses_file(call, error, needed);
}

static void *count_block(void *block)
{
    held += block != NULL;
    return block;
}

// Declares the real function, and begins the one that the linker puts in its place.
#define WRAP(result, name, ...)                                                                              \
    result __real_##name(__VA_ARGS__);                                                                       \
    result __wrap_##name(__VA_ARGS__);                                                                       \
    result __wrap_##name(__VA_ARGS__)

/* ---- Memory ---- */

WRAP(void *, malloc, size_t size)
{
    return refuses_memory("malloc", MEMORY) ? NULL : count_block(__real_malloc(size));
}

void *sure_malloc(size_t size)
{
    return count_block(__real_malloc(size));
}

WRAP(void *, calloc, size_t count, size_t size)
{
    return refuses_memory("calloc", MEMORY) ? NULL : count_block(__real_calloc(count, size));
}

WRAP(void *, realloc, void *block, size_t size)
{
    if (refuses_memory("realloc", MEMORY))
        return NULL;
    held -= block != NULL;
    return count_block(__real_realloc(block, size));
}

WRAP(void, free, void *block)
{
    held -= block != NULL;
    __real_free(block);
}

// Unlike malloc, it owes its caller no errno.
static void *allocate(size_t size, void *context)
{
    (void)context;
    return refuses("allocate", MEMORY, MRT_NO_MEMORY) ? NULL : sure_malloc(size);
}

static void release(void *block, size_t size, void *context)
{
    (void)size;
    (void)context;
    __wrap_free(block);
}

const MrtAllocator fallible_allocator = {allocate, release, NULL};

// A mapping counts by its bytes, so that giving back a part of it shows.
WRAP(void *, mmap64, void *start, size_t size, int access, int flags, int descriptor, off64_t offset)
{
    if (refuses_memory("mmap", MEMORY))
        return MAP_FAILED;
    held += (long)size;
    return __real_mmap64(start, size, access, flags, descriptor, offset);
}

WRAP(int, munmap, void *start, size_t size)
{
    held -= (long)size;
    return __real_munmap(start, size);
}

WRAP(int, madvise, void *start, size_t size, int advice)
{
    return refuses("madvise", MEMORY, MRT_OK) ? -1 : __real_madvise(start, size, advice);
}

// A world commits each of its arrays in turn, in one loop. Unless MORTISE_EVERY_FAULT is set, a few stand for
// all.
WRAP(int, mprotect, void *start, size_t size, int access)
{
    bool counts = commits++ % commit_stride == 0;
    return counts && refuses_memory("mprotect", COMMITS) ? -1 : __real_mprotect(start, size, access);
}

/* ---- Files ---- */

WRAP(int, stat64, const char *path, struct stat64 *info)
{
    return interrupts_or_refuses("stat", EIO, true) ? -1 : __real_stat64(path, info);
}

WRAP(int, lstat64, const char *path, struct stat64 *info)
{
    return interrupts_or_refuses("lstat", EIO, false) ? -1 : __real_lstat64(path, info);
}

WRAP(char *, realpath, const char *path, char *resolved)
{
    return interrupts_or_refuses("realpath", EIO, true) ? NULL : __real_realpath(path, resolved);
}

WRAP(int, open64, const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    int descriptor = interrupts_or_refuses("open", EMFILE, true) ? -1 : __real_open64(path, flags, mode);
    held += descriptor >= 0;
    return descriptor;
}

// A close that fails has closed the descriptor all the same, and only a writer has lost anything.
WRAP(int, close, int descriptor)
{
    bool writes = (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
    int result = __real_close(descriptor);
    held--;
    return interrupts_or_refuses("close", EIO, writes) ? -1 : result;
}

WRAP(int, fchmod, int descriptor, mode_t mode)
{
    return interrupts_or_refuses("fchmod", EPERM, false) ? -1 : __real_fchmod(descriptor, mode);
}

// No test needs to wait for the disk.
WRAP(int, fsync, int descriptor)
{
    (void)descriptor;
    return interrupts_or_refuses("fsync", EIO, true) ? -1 : 0;
}

WRAP(int, rename, const char *from, const char *to)
{
    if (interrupts_or_refuses("rename", EACCES, true))
        return -1;
    renamed = true;
    return __real_rename(from, to);
}

WRAP(ssize_t, read, int descriptor, void *bytes, size_t size)
{
    if (interrupts_or_refuses("read", EIO, true))
        return -1;
    return __real_read(descriptor, bytes, refuses_file("short read", 0, false) ? (size + 1) / 2 : size);
}

WRAP(ssize_t, write, int descriptor, const void *bytes, size_t size)
{
    if (interrupts_or_refuses("write", ENOSPC, true))
        return -1;
    return __real_write(descriptor, bytes, refuses_file("short write", 0, false) ? (size + 1) / 2 : size);
}

/* ---- Threads ---- */

static bool refuses_threads(const char *call)
{
    bool refused = refuses(call, THREADS, MRT_NO_MEMORY);
    held += !refused;
    return refused;
}

WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *options, void *(*run)(void *), void *with)
{
    return refuses_threads("pthread_create") ? EAGAIN : __real_pthread_create(thread, options, run, with);
}

WRAP(int, pthread_join, pthread_t thread, void **result)
{
    held--;
    return __real_pthread_join(thread, result);
}

WRAP(int, pthread_mutex_init, pthread_mutex_t *mutex, const pthread_mutexattr_t *options)
{
    return refuses_threads("pthread_mutex_init") ? ENOMEM : __real_pthread_mutex_init(mutex, options);
}

WRAP(int, pthread_mutex_destroy, pthread_mutex_t *mutex)
{
    held--;
    return __real_pthread_mutex_destroy(mutex);
}

WRAP(int, pthread_cond_init, pthread_cond_t *condition, const pthread_condattr_t *options)
{
    return refuses_threads("pthread_cond_init") ? ENOMEM : __real_pthread_cond_init(condition, options);
}

WRAP(int, pthread_cond_destroy, pthread_cond_t *condition)
{
    held--;
    return __real_pthread_cond_destroy(condition);
}
