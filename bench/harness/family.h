/* A family is a set of workloads, and the contenders that run them. Each has a folder:
 *
 *     operations.h   a struct of functions: what a library must do to take part
 *     workloads.c    the rows, written once in terms of those operations, and `const Family NAME_family`
 *     mortise.c ...  the operations for each library
 *     meson.build    the sources
 *
 * To add a family, write such a folder (timeline/ is the smallest), and name it in bench/meson.build.
 *
 * An operation covers many entities, so that the call through the struct costs nothing. Each sample is a
 * process of its own, so a contender keeps its world in file-scope variables and never frees it. */
#ifndef BENCH_FAMILY_H
#define BENCH_FAMILY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/// The columns of the table.
typedef enum Library {
    LIBRARY_DIRECT,
    LIBRARY_PACKED,
    LIBRARY_ENTT,
    LIBRARY_FLECS,
    LIBRARY_PICO,
    LIBRARY_ARRAYS,
    LIBRARY_COUNT
} Library;

/// One way to use a library. Where several of a library's contenders run a workload, the fastest counts.
typedef struct Contender {
    Library library;
    const void *operations; ///< The family's struct.
    const char *form;       ///< How it differs from the library's other contenders, or NULL.
    const char *only;       ///< The workloads that it runs, such as "move,frame*"; NULL for all.
    const char *except;     ///< Those of them that it does not run, or NULL.
    size_t most_entities;   ///< It takes no part in larger worlds. Zero for no limit.
} Contender;

typedef struct Contenders {
    const Contender *items;
    size_t count;
} Contenders;

typedef struct Scale {
    size_t count; ///< Of entities.
    bool brief;   ///< Loops run just a few times: enough for a checksum, but not for a time.
} Scale;

typedef struct Sample {
    double nanoseconds; ///< For each entity, unless the workload's title names another unit.
    uint64_t checksum;  ///< Every contender must give the same.
    double preparation; ///< Nanoseconds of sorting or compacting, which `nanoseconds` leaves out.
} Sample;

typedef struct Workload {
    const char *name; ///< For the command line.
    const char *title;
    /// Builds a world and times its part. Its random choices depend only on the scale.
    Sample (*run)(const void *operations, Scale scale);
    /// The title of a second row, which shows Sample.preparation; or NULL.
    const char *preparation;
} Workload;

typedef struct Family {
    const char *title;
    const Workload *workloads;
    size_t workload_count;
    Contenders (*const *sources)(void); ///< One function for each file of contenders.
    size_t source_count;
} Family;

/// All the families, and then NULL.
extern const Family *const families[];

/// Zeroed memory whose pages are still untouched. It is never freed, and failure ends the process.
void *allocate_cold(size_t count, size_t size);

/// Memory whose pages are in place, for what is not part of the measurement: scripts and handles.
void *allocate_warm(size_t count, size_t size);

/// Puts items[order[i]] at items[i].
void permute(void *items, size_t size, const uint32_t *order, size_t count);

/// Adds a value to a checksum.
static inline uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
    return hash ^ (hash >> 29);
}

#ifdef __cplusplus
}
#endif

#endif
