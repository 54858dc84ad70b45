/* Stands between the runtime and the system, by the linker's --wrap, and refuses calls on request. */
#ifndef TESTS_FAULT_INJECTION_SYSTEM_H
#define TESTS_FAULT_INJECTION_SYSTEM_H

#include "support.h"

/// What a call asks the system for.
typedef enum Resource { MEMORY = 1, COMMITS = 2, FILES = 4, THREADS = 8 } Resource;

/// What happened while calls were being refused.
typedef struct Fault {
    const char *call; ///< The first that was refused, or NULL if the operation made too few.
    Resource resource;
    MrtStatus status; ///< What the operation must return. MRT_OK if it can do without all that was refused.
} Fault;

/// Refuses the nth call from now, counted from 1. If `lasting`, every later call is refused too.
void begin_faults(int nth, bool lasting);
Fault end_faults(void);

/// Counts a call, and returns whether it is to fail.
bool refuses(const char *call, Resource resource, MrtStatus status);

/// How many blocks, mappings, descriptors, threads and locks have been taken and not released.
long resources_held(void);

/// A malloc that is never refused.
void *sure_malloc(size_t size);

/// An allocator whose calls are counted and refused like those to the system.
extern const MrtAllocator fallible_allocator;

#endif
