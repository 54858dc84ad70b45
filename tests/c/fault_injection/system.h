/* Stands between the runtime and the system, by the linker's --wrap, and refuses calls on request. */
#ifndef TESTS_FAULT_INJECTION_SYSTEM_H
#define TESTS_FAULT_INJECTION_SYSTEM_H

#include "support.h"

/// What a call asks the system for.
typedef enum Resource { MEMORY = 1, COMMITS = 2, FILES = 4, THREADS = 8 } Resource;

/// What happened while calls were being refused.
typedef struct Outage {
    const char *call; ///< The first that was refused, or NULL if the operation made too few.
    Resource resource;
    MrtStatus status; ///< What the operation must give. MRT_OK if it can do without all that was refused.
} Outage;

/// Refuses the nth call from now, counted from 1. A lasting outage refuses every later call too.
void begin_outage(int nth, bool lasting);
Outage end_outage(void);

/// Counts a call, and tells whether it is to fail.
bool refuses(const char *call, Resource resource, MrtStatus status);

/// How many blocks, mappings, descriptors, threads and locks have been taken and not given back.
long resources_held(void);

/// A malloc that is never refused.
void *sure_malloc(size_t size);

/// An allocator whose calls are refused in their turn.
extern const MrtAllocator fallible_allocator;

#endif
