/* Hooks that check that they were due, and then take random steps. */
#include "run.h"

static Value *enter(Run *run, MrtId id, MrtEntity e, const int *stored)
{
    update_model(run);
    Record *record = model_find(&run->model, e);
    require(record && record->values[id].present && stored == types[id].get(run->w, e));
    model_compare_entity(&run->model, run->w, e);
    return &record->values[id];
}

static void take_steps(Run *run, MrtEntity e)
{
    MrtEntity outer_focus = run->focus;
    run->focus = e;
    run->hook_depth++;
    while (run->hook_depth < 4 && roll(run, 2) == 0)
        step(run);
    run->hook_depth--;
    run->focus = outer_focus;
}

static void added(Run *run, MrtId id, MrtEntity e, const int *stored)
{
    Value *value = enter(run, id, e, stored);
    require(!value->announced);
    value->announced = true;
    // A value has one fate at a time, so a hook that runs early, just before its value goes, stays quiet.
    if (value->fate == FATE_NONE)
        take_steps(run, e);
}

static void removed(Run *run, MrtId id, MrtEntity e, const int *stored)
{
    Value *value = enter(run, id, e, stored);
    Record *record = model_find(&run->model, e);
    if (value->fate == FATE_NONE) {
        require(run->hook_depth == 0 && (record->dying || (run->sweeping && record->deferred)));
        record->dying = true;
    }
    require(value->announced);
    value->announced = false;
    take_steps(run, e);

    if (value->fate == FATE_REMOVE)
        model_remove(&run->model, record, id);
    else if (value->fate == FATE_OVERWRITE)
        value->number = value->next_number;
    value->fate = FATE_NONE;
}

static void packed_added(SampleWorld *w, MrtEntity e, SampleHookedPacked *value, void *run)
{
    (void)w;
    added(run, SAMPLE_ID_HOOKED_PACKED, e, &value->value);
}

static void packed_removed(SampleWorld *w, MrtEntity e, SampleHookedPacked *value, void *run)
{
    (void)w;
    removed(run, SAMPLE_ID_HOOKED_PACKED, e, &value->value);
}

static void direct_added(SampleWorld *w, MrtEntity e, SampleHookedDirect *value, void *run)
{
    (void)w;
    added(run, SAMPLE_ID_HOOKED_DIRECT, e, &value->value);
}

static void direct_removed(SampleWorld *w, MrtEntity e, SampleHookedDirect *value, void *run)
{
    (void)w;
    removed(run, SAMPLE_ID_HOOKED_DIRECT, e, &value->value);
}

void install_hooks(Run *run)
{
    sample_hooked_packed_set_hooks(run->w, (SampleHookedPackedHooks){packed_added, packed_removed, run});
    sample_hooked_direct_set_hooks(run->w, (SampleHookedDirectHooks){direct_added, direct_removed, run});
}
