/* What the parts of the program share. */
#ifndef TESTS_THREADS_SHARED_H
#define TESTS_THREADS_SHARED_H

#include "hive.h"

#include <stdatomic.h>

#define require(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, #condition))
_Noreturn void fail_at(const char *file, int line, const char *what);

/// A world of `count` entities in small trees, with holes in its packed arrays. It counts its failures in
/// `errors`, in a way that does not order the threads, since that would hide races.
HiveWorld *populate(size_t count, MrtTaskHook tasks, atomic_uint *errors);

/// A task hook that runs each piece on its own thread. Unlike a pool's lock, it never orders two pieces, so a
/// race between them is reported however they are scheduled.
void run_on_own_threads(MrtTask *task, void *job, size_t count, void *context);

/// Plays some frames of parallel loops, and returns a digest of the outcome.
uint64_t play(MrtTaskHook tasks);
/// Flushes a large forest, by itself and for a parallel loop, and returns a digest of the outcome.
uint64_t flush_trees(MrtTaskHook tasks);
/// Sends events from parallel loops, and returns the world's hash.
uint64_t send_events(MrtTaskHook tasks);
/// Runs a loop whose pieces write one value.
void race(void);
/// Makes each call that takes a const world, and returns a digest of the answers.
uint64_t read_everything(const HiveWorld *w);
/// Its part for the calls on an MrtWorld. `e` may be null.
void read_without_schema(const MrtWorld *w, MrtEntity e);
void read_whole_without_schema(const MrtWorld *w);
/// These add an answer to the calling thread's digest.
void see(uint64_t answer);
void see_bytes(const void *bytes, size_t size);

// For values without padding. NOLINTNEXTLINE(bugprone-macro-parentheses)
#define SEE_VALUE(Type, value) see_bytes((Type[]){value}, sizeof(Type))
#define SEE_ENTITY(e) SEE_VALUE(MrtEntity, e)

static inline uint64_t mix(uint64_t digest, uint64_t value)
{
    return (digest ^ value) * 0x100000001b3u + (digest >> 32);
}

#endif
