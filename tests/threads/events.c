/* Events that the tasks of a parallel loop send. */
#include "shared.h"

enum { BEES = 3000 };

static void buzz(const HiveFlyingSpan *s, void *w)
{
    size_t heard = hive_buzz_count(w);
    for (size_t i = s->count; i-- > 0;) {
        MrtEntity bee = hive_flying_span_entity(s, i);
        for (uint32_t note = 0; note < bee.index % 3; note++)
            hive_buzz_send_by(w, bee, (HiveBuzz){bee, note});
        hive_buzz_send_by(w, MRT_NULL, (HiveBuzz){bee, 9}); // Every task names this sender.
        hive_alarm_send_by(w, bee);
    }
    require(hive_buzz_count(w) == heard);
}

static void buzz_in_nested_loop(const HiveWorkingSpan *s, void *w)
{
    if (hive_working_span_entity(s, 0).index == 64)
        hive_flying_parallel(w, buzz, w);
}

static void buzz_elsewhere(void *w, size_t index)
{
    hive_buzz_send_by(w, MRT_NULL, (HiveBuzz){MRT_NULL, (uint32_t)index});
}

static void buzz_on_other_threads(const HiveFlyingSpan *s, void *w)
{
    if (hive_flying_span_entity(s, 0).index == 0)
        run_on_own_threads(buzz_elsewhere, w, 2, NULL);
}

uint64_t send_events(MrtTaskHook tasks)
{
    atomic_uint errors = 0;
    HiveWorld *w = populate(BEES, tasks, &errors);
    hive_flying_parallel(w, buzz, w);
    size_t sent = hive_buzz_count(w);
    require(sent > BEES && hive_alarm_count(w) == 0 && errors == 1); // The alarms do not fit.
    uint32_t last_sender = 0;
    for (HiveBuzzIter it = hive_buzz_begin(w); hive_buzz_next(&it);) {
        uint32_t sender = it.value->note == 9 ? 0 : it.value->bee.index;
        require(sender >= last_sender);
        last_sender = sender;
    }

    hive_working_parallel(w, buzz_in_nested_loop, w);
    require(hive_buzz_count(w) == 2 * sent && errors == 2);
    hive_flying_parallel(w, buzz_on_other_threads, w);
    require(hive_buzz_count(w) == 2 * sent && errors == 4 && !hive_world_validate(w));
    uint64_t hash = hive_world_hash(w);
    hive_world_destroy(w);
    return hash;
}
