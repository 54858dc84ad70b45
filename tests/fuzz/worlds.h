/* The schemas that the fuzzers read into. They are handled through the runtime's untyped calls, so that one
 * piece of code serves them all. An input is one byte that chooses the world, and then the file. */
#ifndef TESTS_FUZZ_WORLDS_H
#define TESTS_FUZZ_WORLDS_H

#include <mortise/dynamic.h>
#include <mortise/dynamic_features.h>
#include <mortise/dynamic_query.h>
#include <mortise/internal/generated.h>
#include <stdlib.h>
#include <string.h>

#define require(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, #condition))
_Noreturn void fail_at(const char *file, int line, const char *what);

typedef enum SchemaChoice { KEPT, BEFORE, AFTER, LEVEL, TOWN, EVERYTHING, SCHEMA_COUNT } SchemaChoice;

/// The first byte of an input is a SchemaChoice in its low bits, which wraps, and these flags.
enum {
    SCHEMA_BITS = 31,
    WITH_ALLOCATOR = 32, ///< The world's memory comes from an allocator.
    WITH_DROPS = 64,     ///< A scene may lose what the schema lacks.
    WITH_PARENT = 128    ///< A scene is loaded under an entity.
};

/// Three blocks of indexes, of which the last is partial.
enum { WORLD_CAPACITY = 2100 };

/// The failures that any world reported since they were last zeroed.
typedef struct Reports {
    int count;
    MrtStatus status;
    char message[1024];
} Reports;

extern Reports reports;

/// `choice` is the first byte of an input.
MrtiWorld *create_world(unsigned choice);

/// Advances the state. The same state gives the same number.
static inline int random_under(uint64_t *state, int bound)
{
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (int)((*state >> 32) * (uint64_t)bound >> 32);
}

/// Fills a world with values of every type, links, loops, pins, holes and deferred destroys. The seed decides
/// all.
void populate(MrtiWorld *w, uint64_t seed, int steps);

/// Sets every type on three entities, and adds links, events and a cycle in each hierarchy.
void populate_fully(MrtiWorld *w, uint64_t seed);

/// Gives some of the transient types to a few entities of each block.
void add_transient_types(MrtiWorld *w);

enum { STAGE_COUNT = 12 };

/// One world at each stage of a history that has growth, a sort, a crowd, a compaction and a clear. `stage`
/// wraps. It is built once, and lasts.
const MrtiWorld *world_at(unsigned choice, unsigned stage);

/// Its owner frees `data`.
typedef struct Bytes {
    unsigned char *data;
    size_t size;
} Bytes;

/// Every part of the runtime, since these calls serve several schemas.
extern MrtiGetStatePart *const every_state_part[];
extern MrtiGetLoadPart *const every_load_part[];
extern MrtiGetScenePart *const every_scene_part[];

uint64_t hash_of(const MrtiWorld *w);
Bytes patch_between(const MrtiWorld *from, const MrtiWorld *to);
Bytes save_of(const MrtiWorld *w);
Bytes scene_of(const MrtiWorld *w);

/// The parts of a patch that the fuzzer leaves to be made right. They are private to extras/patch/patch.c.
enum { PATCH_SIZE_AT = 28, PATCH_HEADER_SIZE = 36, PATCH_CHECKSUM_SIZE = 8 };

#endif
