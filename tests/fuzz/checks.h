/* What must hold of a world, whatever input it was given. Each of these aborts if it does not. */
#ifndef TESTS_FUZZ_CHECKS_H
#define TESTS_FUZZ_CHECKS_H

#include "worlds.h"

/// Gives hooks to a new world, which check that each value and link has `added` and then `removed`, once. One
/// world is watched at a time.
void watch_hooks(MrtiWorld *w);

/// The watched world is valid, and every value and link has had its `added` hook.
void require_valid(const MrtiWorld *w);

/// Call it just before the watched world is given an input. Returns its hash.
uint64_t begin_trial(const MrtiWorld *w);

/// Since begin_trial, the status was reported once, no hook ran, and the world stayed as it was.
void require_refusal(const MrtiWorld *w, MrtStatus status, uint64_t hash);

/// The watched world survives a save and a load, and can be queried, changed, compacted and cleared.
void require_usable(MrtiWorld *w);

/// Each fuzzer defines it.
int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);

#endif
