/* The worlds, patches and random changes that these tests share. */
#ifndef TESTS_SYNC_FIXTURE_H
#define TESTS_SYNC_FIXTURE_H

#include "mirror.h"
#include "support.h"

/// What an unsaved field holds: in a new value, in any of the leader's, and once an `added` hook has run.
enum { DEFAULT_CACHE = 7, LEADERS_CACHE = -1, HOOKED_CACHE = 1 };

extern MirrorWorld *leader, *follower;

/// For FIXTURE.
void create_worlds(void);
void destroy_worlds(void);

/// A world that reports to record_error.
MirrorWorld *create_world(size_t capacity);

/// Its owner frees `data`.
typedef struct Patch {
    unsigned char *data;
    size_t size;
} Patch;

Patch make_patch(const MirrorWorld *from, const MirrorWorld *to);

/// Makes a patch, applies it, and returns its size.
size_t follow_by_patch(MirrorWorld *w, const MirrorWorld *to);

/// Requires that `w` is sound, and equal to `other`.
void require_equal(const MirrorWorld *w, const MirrorWorld *other);

// changes.c

/// Calls that are refused do no harm.
void change_something(MirrorWorld *w, Random *random);
/// Changes only transient types.
void change_something_transient(MirrorWorld *w, Random *random);

// follower.c

/// Gives the follower hooks that check their own pairing.
void watch_follower(void);

/// Has `follow` make the follower equal the leader, and checks each value's hooks, mark and unsaved fields
/// against what the two worlds held before.
void check_following(void (*follow)(void));

#endif
