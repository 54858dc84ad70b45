/* Events in a plain array, with a count that is checked against its capacity. */
#include "operations.h"

typedef struct Hit {
    uint32_t victim, generation;
    float amount;
} Hit;

static Hit *hits;
static size_t hit_count, hit_capacity;

static void open_array(size_t capacity)
{
    hits = allocate_cold(capacity, sizeof *hits);
    hit_capacity = capacity;
}

static void send_hits(const uint32_t *victims, size_t count, float amount)
{
    for (size_t i = 0; i < count; i++)
        if (hit_count < hit_capacity)
            hits[hit_count++] = (Hit){victims[i], 1, amount};
}

static void read_hits(float *healths)
{
    for (size_t i = 0; i < hit_count; i++)
        healths[hits[i].victim] -= hits[i].amount;
    hit_count = 0;
}

Contenders events_arrays(void)
{
    static const EventOperations operations = {open_array, send_hits, read_hits};
    static const Contender contender = {.library = LIBRARY_ARRAYS, .operations = &operations};
    return (Contenders){&contender, 1};
}
