/* Each operation predicts its outcome from the model, and updates the model before it makes the call, because
 * the call's hooks look at both. */
#include "run.h"

#include <stdlib.h>

/// Mostly a living entity. Sometimes a stale handle, or the null one.
static MrtEntity pick(Run *run)
{
    Model *model = &run->model;
    if (model->end == 0 || roll(run, 40) == 0)
        return MRT_NULL;
    bool nearby = run->hook_depth + run->loop_depth > 0 && roll(run, 2) == 0;
    uint32_t index = (nearby ? run->focus.index + roll(run, 3) : roll(run, model->end)) % model->end;
    bool wants_living = model->count > 0 && roll(run, 10) != 0;
    while (wants_living && !model->records[index].alive)
        index = (index + 1) % model->end;
    MrtEntity e = model->records[index].handle;
    if (e.generation > 2 && roll(run, 20) == 0)
        e.generation -= 2;
    return e;
}

SampleMask random_mask(Run *run, uint32_t odds)
{
    SampleMask mask = SAMPLE_MASK_NONE;
    for (MrtId id = 0; id < TYPE_COUNT; id++) {
        bool seldom = id == SAMPLE_ID_RARE || id == SAMPLE_ID_HIDDEN;
        if (roll(run, seldom ? odds * 4 : odds) == 0)
            mask = sample_mask_with(mask, id);
    }
    return mask;
}

void update_model(Run *run)
{
    Model *model = &run->model;
    for (size_t i = 0; i < run->spawn.count; i++) {
        model_create(model, run->spawn.entities[i], run->spawn.mask);
        Value *values = model_find(model, run->spawn.entities[i])->values;
        for (size_t id = 0; run->spawn.numbers && id < COMPONENT_COUNT; id++)
            if (values[id].present)
                values[id].number = run->spawn.numbers[i * TYPE_COUNT + id];
    }
    run->spawn.count = 0;
    // Destroys complete only between outermost hooks.
    if (run->hook_depth > 0 || sample_entity_count(run->w) == model->count)
        return;
    for (Record *record = model->records; record < model->records + model->end; record++) {
        if (record->alive && !sample_entity_alive(run->w, record->handle)) {
            require(record->dying || (run->sweeping && record->deferred));
            model_destroy(model, record);
        }
    }
}

static void expect(MrtStatus actual, MrtStatus expected)
{
    require(actual == expected);
    require(claim_error(expected));
}

size_t random_spawn_count(Run *run)
{
    size_t room = run->model.capacity - run->model.count;
    return roll(run, 8) == 0 ? room / (1 + roll(run, 3)) + roll(run, 2) : 1 + roll(run, 4);
}

MrtStatus spawn_outcome(const Model *model, SampleMask mask, size_t count)
{
    if (model->clearing)
        return MRT_BUSY;
    if (sample_mask_has(mask, SAMPLE_ID_RARE) && !model_has_room(model, SAMPLE_ID_RARE, count))
        return MRT_FULL;
    return model->count + count > model->capacity ? MRT_FULL : MRT_OK;
}

static void create(Run *run)
{
    MrtStatus expected = spawn_outcome(&run->model, SAMPLE_MASK_NONE, 1);
    MrtEntity e = sample_entity_create(run->w);
    require(mrt_is_null(e) == (expected != MRT_OK) && claim_error(expected));
    if (expected == MRT_OK)
        model_create(&run->model, e, SAMPLE_MASK_NONE);
}

static void spawn(Run *run)
{
    SampleMask mask = random_mask(run, 2);
    size_t count = random_spawn_count(run);
    MrtEntity *entities = calloc(count + 1, sizeof *entities);
    require(entities);
    MrtStatus expected = spawn_outcome(&run->model, mask, count);
    run->spawn = (Spawn){mask, expected == MRT_OK ? count : 0, entities, NULL};
    expect(sample_entity_spawn(run->w, mask, count, entities), expected);
    update_model(run);
    free(entities);
}

static void destroy(Run *run)
{
    MrtEntity e = pick(run);
    Record *record = model_find(&run->model, e);
    if (record)
        record->dying = true;
    expect(sample_entity_destroy(run->w, e), record ? MRT_OK : MRT_DEAD);
}

static void destroy_later(Run *run)
{
    uint32_t count = roll(run, 8) == 0 ? (uint32_t)run->model.count / 2 : 1;
    for (uint32_t i = 0; i < count; i++) {
        MrtEntity e = pick(run);
        Record *record = model_find(&run->model, e);
        if (record)
            record->deferred = true;
        expect(sample_entity_destroy_later(run->w, e), record ? MRT_OK : MRT_DEAD);
    }
}

static void mark_deferred_as_dying(Model *model)
{
    for (Record *record = model->records; record < model->records + model->end; record++)
        record->dying |= record->deferred;
}

static void sweep(Run *run)
{
    bool was_sweeping = run->sweeping;
    run->sweeping = true;
    expect(sample_world_sweep(run->w), MRT_OK);
    mark_deferred_as_dying(&run->model);
    run->sweeping = was_sweeping;
}

static void clear(Run *run)
{
    Model *model = &run->model;
    if (run->hook_depth > 0) {
        expect(sample_world_clear(run->w), MRT_BUSY);
        return;
    }
    if (roll(run, 4) != 0)
        return;
    for (Record *record = model->records; record < model->records + model->end; record++)
        record->dying = record->alive;
    model->clearing = true;
    expect(sample_world_clear(run->w), MRT_OK);
    model->clearing = false;
    for (size_t i = 0; i < KEYS_KEPT; i++)
        model->items[i].alive = false;
    model->item_count = 0;
    model->memory = sample_memory_default();
}

static MrtStatus put_outcome(const Model *model, const Record *record, MrtId id)
{
    if (!record)
        return MRT_DEAD;
    if (model->clearing)
        return MRT_BUSY;
    if (record->dying)
        return MRT_DEAD;
    if (record->values[id].present)
        return record->values[id].fate == FATE_NONE ? MRT_OK : MRT_BUSY;
    return model_has_room(model, id, 1) ? MRT_OK : MRT_FULL;
}

static void predict_put(Model *model, Record *record, MrtId id, bool overwrite, int number)
{
    Value *value = &record->values[id];
    if (!value->present) {
        model_add(model, record, id, number);
    } else if (overwrite && types[id].hooked) {
        value->fate = FATE_OVERWRITE;
        value->next_number = number;
    } else if (overwrite) {
        value->number = number;
    }
    value->changed = true;
}

static void add_or_set(Run *run)
{
    MrtEntity e = pick(run);
    MrtId id = (MrtId)roll(run, TYPE_COUNT);
    bool overwrite = roll(run, 2) == 0;
    int number = overwrite ? (int)roll(run, 1000) : DEFAULT_VALUE;
    Record *record = model_find(&run->model, e);
    MrtStatus expected = put_outcome(&run->model, record, id);
    if (expected == MRT_OK)
        predict_put(&run->model, record, id, overwrite, number);
    if (types[id].add_tag) {
        expect(types[id].add_tag(run->w, e), expected);
        return;
    }
    const int *stored = overwrite ? types[id].set(run->w, e, number) : types[id].add(run->w, e);
    require(claim_error(expected));
    require(stored == (expected == MRT_OK ? types[id].get(run->w, e) : NULL));
}

static void edit(Run *run)
{
    MrtEntity e = pick(run);
    MrtId id = (MrtId)roll(run, COMPONENT_COUNT);
    Record *record = model_find(&run->model, e);
    int *stored = types[id].edit(run->w, e);
    require((stored != NULL) == (record && record->values[id].present));
    if (stored) {
        *stored = record->values[id].number = (int)roll(run, 1000);
        record->values[id].changed = true;
    }
}

static void remove_value(Run *run)
{
    MrtEntity e = pick(run);
    MrtId id = (MrtId)roll(run, TYPE_COUNT);
    Record *record = model_find(&run->model, e);
    MrtStatus expected = MRT_DEAD;
    if (record)
        expected = record->values[id].present ? MRT_OK : MRT_MISSING;
    if (expected == MRT_OK && !record->dying && record->values[id].fate == FATE_NONE) {
        if (types[id].hooked)
            record->values[id].fate = FATE_REMOVE;
        else
            model_remove(&run->model, record, id);
    }
    require(types[id].remove(run->w, e) == expected);
}

static int ascending(const SampleHookedPacked *a, const SampleHookedPacked *b, void *context)
{
    (void)context;
    return a->value - b->value;
}

static void move_values(Run *run)
{
    uint32_t choice = roll(run, 3);
    if (choice == 0) {
        require(sample_packed_pack(run->w).count == run->model.counts[SAMPLE_ID_PACKED]);
        model_forget_addresses(&run->model, SAMPLE_ID_PACKED);
    } else if (choice == 1) {
        expect(sample_hooked_packed_sort(run->w, ascending, NULL), MRT_OK);
        model_forget_addresses(&run->model, SAMPLE_ID_HOOKED_PACKED);
    } else {
        expect(sample_world_tidy(run->w), MRT_OK);
        model_forget_addresses(&run->model, SAMPLE_ID_PACKED);
        model_forget_addresses(&run->model, SAMPLE_ID_TRACKED);
        model_forget_addresses(&run->model, SAMPLE_ID_HOOKED_PACKED);
    }
}

void tick(Run *run)
{
    // An open loop keeps the tick that it began with, and the model has room for only one.
    if (run->loop_depth > 0)
        return;
    run->model.since = sample_world_tick(run->w);
    model_set_changed(&run->model, false);
}

static void insert_or_erase(Run *run)
{
    Model *model = &run->model;
    Item *item = &model->items[roll(run, KEYS_KEPT)];
    if (roll(run, 4) == 0) {
        expect(sample_item_erase(run->w, item->key), item->alive ? MRT_OK : MRT_DEAD);
        model->item_count -= item->alive;
        item->alive = false;
    } else if (!item->alive) {
        MrtStatus when_idle = model->item_count == ITEM_CAPACITY ? MRT_FULL : MRT_OK;
        MrtStatus expected = model->clearing ? MRT_BUSY : when_idle;
        item->number = (int)roll(run, 1000);
        item->key = sample_item_insert(run->w, (SampleItem){item->number});
        item->alive = expected == MRT_OK;
        require((item->key.generation != 0) == item->alive && claim_error(expected));
        model->item_count += item->alive;
    }
}

static void remember(Run *run)
{
    SampleMemory *memory = &run->model.memory;
    MrtEntity e = pick(run);
    memory->references[roll(run, COUNT_OF(memory->references))] = e;
    *sample_memory_edit(run->w) = *memory;
}

void operate(Run *run)
{
    static const struct {
        void (*apply)(Run *run);
        uint32_t percent;
    } operations[] = {
        {add_or_set, 22}, {remove_value, 15}, {destroy, 13}, {spawn, 5},           {spawn_prefab, 4},
        {edit, 7},        {loop, 7},          {create, 5},   {insert_or_erase, 5}, {destroy_later, 4},
        {move_values, 3}, {sweep, 3},         {tick, 2},     {clear, 1},           {remember, 2},
        {compact, 2},
    };
    uint32_t dice = roll(run, 100);
    size_t chosen = 0;
    for (; dice >= operations[chosen].percent; chosen++)
        dice -= operations[chosen].percent;
    operations[chosen].apply(run);
}
