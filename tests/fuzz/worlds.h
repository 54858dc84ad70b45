/* The schemas that the fuzzers read into. They are handled through the runtime's untyped calls, so that one
 * piece of code serves them all. An input is one byte that chooses the world, and then the file. */
#ifndef TESTS_FUZZ_WORLDS_H
#define TESTS_FUZZ_WORLDS_H

#include <mortise/internal/generated.h>
#include <stdlib.h>
#include <string.h>

#define require(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, #condition))
_Noreturn void fail_at(const char *file, int line, const char *what);

typedef enum SchemaChoice { KEPT, BEFORE, AFTER, LEVEL, TOWN, SCHEMA_COUNT } SchemaChoice;

/// Three blocks of indexes, of which the last is partial.
enum { WORLD_CAPACITY = 2100 };

/// The failures that any world reported since they were last zeroed.
typedef struct Reports {
    int count;
    MrtStatus status;
    char message[1024];
} Reports;

extern Reports reports;

/// `choice` is a SchemaChoice, plus SCHEMA_COUNT for a world whose memory comes from an allocator. It wraps.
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

/// Its owner frees `data`.
typedef struct Bytes {
    unsigned char *data;
    size_t size;
} Bytes;

/// Every part of the runtime, since these calls serve several schemas.
extern MrtiGetStatePart *const every_state_part[];
extern MrtiGetLoadPart *const every_load_part[];
extern MrtiGetScenePart *const every_scene_part[];

Bytes save_of(const MrtiWorld *w);
Bytes scene_of(const MrtiWorld *w);

#endif
