/* What a library that is reloaded offers its host, as the symbol `library`. */
#ifndef TESTS_RELOAD_LIBRARY_H
#define TESTS_RELOAD_LIBRARY_H

#include <mortise/mortise.h>

/// It belongs to the host, and so outlives each library.
typedef struct Host {
    void *block; ///< The memory of the latest world.
    size_t block_size;
    int frames, hook_runs, errors;
    MrtEntity last;
} Host;

typedef struct Library {
    /// Adopts the world, or creates one for NULL.
    MrtWorld *(*load)(MrtWorld *base, Host *host);
    /// Adds a unit, uses every feature, and describes the world. False if the world is refused.
    bool (*step)(MrtWorld *base, Host *host, char *text, size_t size);
    void (*destroy)(MrtWorld *base);
} Library;

#endif
