/* Spawning from a random prefab, with random values. */
#include "run.h"

#include <stdlib.h>

typedef struct Prefab {
    SampleMask mask;
    size_t size;
    void (*fill)(void *values, const int *numbers);
    MrtStatus (*spawn)(SampleWorld *w, const void *values, size_t count, MrtEntity *out);
} Prefab;

static MrtStatus status_of(MrtEntity e, MrtEntity *out)
{
    *out = e;
    return mrt_is_null(e) ? errors.status : MRT_OK;
}

static void fill_plain(void *values, const int *numbers)
{
    *(SamplePlain *)values =
        (SamplePlain){{numbers[SAMPLE_ID_PACKED]}, {numbers[SAMPLE_ID_DIRECT]}, {numbers[SAMPLE_ID_TRACKED]}};
}

static MrtStatus spawn_plain(SampleWorld *w, const void *values, size_t count, MrtEntity *out)
{
    return count == 1 ? status_of(sample_plain_spawn(w, values), out)
                      : sample_plain_spawn_many(w, values, count, out);
}

static void fill_scarce(void *values, const int *numbers)
{
    *(SampleScarce *)values = (SampleScarce){{numbers[SAMPLE_ID_TRACKED]}, {numbers[SAMPLE_ID_RARE]}};
}

static MrtStatus spawn_scarce(SampleWorld *w, const void *values, size_t count, MrtEntity *out)
{
    return count == 1 ? status_of(sample_scarce_spawn(w, values), out)
                      : sample_scarce_spawn_many(w, values, count, out);
}

static void fill_watched(void *values, const int *numbers)
{
    *(SampleWatched *)values = (SampleWatched){
        {numbers[SAMPLE_ID_PACKED]}, {numbers[SAMPLE_ID_HOOKED_PACKED]}, {numbers[SAMPLE_ID_HOOKED_DIRECT]}};
}

// The first hook enters the spawn in the model, so it needs the handles in `out` before the call returns.
static MrtStatus spawn_watched(SampleWorld *w, const void *values, size_t count, MrtEntity *out)
{
    return sample_watched_spawn_many(w, values, count, out);
}

void spawn_prefab(Run *run)
{
    const Prefab prefabs[] = {
        {SAMPLE_MASK(SAMPLE_ID_PACKED, SAMPLE_ID_DIRECT, SAMPLE_ID_TRACKED, SAMPLE_ID_MARKED),
         sizeof(SamplePlain), fill_plain, spawn_plain},
        {SAMPLE_MASK(SAMPLE_ID_TRACKED, SAMPLE_ID_RARE), sizeof(SampleScarce), fill_scarce, spawn_scarce},
        {SAMPLE_MASK(SAMPLE_ID_PACKED, SAMPLE_ID_HOOKED_PACKED, SAMPLE_ID_HOOKED_DIRECT),
         sizeof(SampleWatched), fill_watched, spawn_watched},
    };
    Prefab prefab = prefabs[roll(run, COUNT_OF(prefabs))];
    size_t count = random_spawn_count(run);
    bool with_values = roll(run, 4) != 0;
    MrtEntity *entities = calloc(count + 1, sizeof *entities);
    int *numbers = calloc(count + 1, TYPE_COUNT * sizeof *numbers);
    unsigned char *values = calloc(count + 1, prefab.size);
    require(entities && numbers && values);
    for (size_t i = 0; i < count * TYPE_COUNT; i++)
        numbers[i] = (int)roll(run, 1000);
    for (size_t i = 0; i < count; i++)
        prefab.fill(values + i * prefab.size, numbers + i * TYPE_COUNT);

    MrtStatus expected = spawn_outcome(&run->model, prefab.mask, count);
    run->spawn = (Spawn){prefab.mask, expected == MRT_OK ? count : 0, entities, with_values ? numbers : NULL};
    require(prefab.spawn(run->w, with_values ? values : NULL, count, entities) == expected);
    require(claim_error(expected));
    update_model(run);
    free(entities);
    free(numbers);
    free(values);
}
