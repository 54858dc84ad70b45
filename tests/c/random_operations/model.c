#include "model.h"

#include "support.h"

Record *model_find(Model *model, MrtEntity e)
{
    Record *record = e.index < model->end ? &model->records[e.index] : NULL;
    return record && record->alive && mrt_same(record->handle, e) ? record : NULL;
}

void model_create(Model *model, MrtEntity e, SampleMask mask)
{
    require(e.index < MAX_INDEXES);
    Record *record = &model->records[e.index];
    require(!record->alive && e.generation > record->handle.generation);
    *record = (Record){.handle = e, .alive = true, .birth = ++model->births};
    model->count++;
    if (e.index >= model->end)
        model->end = e.index + 1;
    for (MrtId id = 0; id < TYPE_COUNT; id++) {
        if (sample_mask_has(mask, id))
            model_add(model, record, id, DEFAULT_VALUE);
    }
}

void model_destroy(Model *model, Record *record)
{
    for (MrtId id = 0; id < TYPE_COUNT; id++) {
        if (record->values[id].present)
            model_remove(model, record, id);
    }
    *record = (Record){.handle = record->handle};
    model->count--;
}

void model_add(Model *model, Record *record, MrtId id, int number)
{
    record->values[id] = (Value){.present = true, .changed = true, .number = number};
    model->counts[id]++;
}

void model_remove(Model *model, Record *record, MrtId id)
{
    require(!record->values[id].announced);
    record->values[id] = (Value){0};
    model->counts[id]--;
}

bool model_has_room(const Model *model, MrtId id, size_t count)
{
    return id != SAMPLE_ID_RARE || model->counts[id] + count <= RARE_CAPACITY;
}

bool model_matches(const Record *record, Filter filter)
{
    if (!record->alive)
        return false;
    for (MrtId id = 0; id < TYPE_COUNT; id++) {
        bool with = sample_mask_has(filter.with, id);
        bool without = sample_mask_has(filter.without, id) || (id == SAMPLE_ID_HIDDEN && !with);
        if (record->values[id].present ? without : with)
            return false;
    }
    return !filter.changed || record->values[SAMPLE_ID_TRACKED].changed;
}

void model_forget_addresses(Model *model, MrtId id)
{
    for (uint32_t index = 0; index < model->end; index++)
        model->records[index].values[id].address = NULL;
}

void model_set_changed(Model *model, bool changed)
{
    for (uint32_t index = 0; index < model->end; index++) {
        for (MrtId id = 0; id < TYPE_COUNT; id++)
            model->records[index].values[id].changed = changed;
    }
}

void model_compare_entity(Model *model, const SampleWorld *w, MrtEntity e)
{
    Record *record = model_find(model, e);
    require(sample_entity_alive(w, e) == (record != NULL));
    SampleMask mask = sample_mask_of(w, e);
    for (MrtId id = 0; id < TYPE_COUNT; id++) {
        Value *value = record && record->values[id].present ? &record->values[id] : NULL;
        require(types[id].has(w, e) == (value != NULL) && sample_mask_has(mask, id) == (value != NULL));
        if (!value || !types[id].get)
            continue;
        const int *stored = types[id].get(w, e);
        require(stored && *stored == value->number);
        require(!value->address || value->address == stored);
        require(!types[id].changed || types[id].changed(w, e, model->since) == value->changed);
        value->address = stored;
    }
}

void model_compare(Model *model, const SampleWorld *w)
{
    require(sample_entity_count(w) == model->count && sample_item_count(w) == model->item_count);
    for (MrtId id = 0; id < TYPE_COUNT; id++)
        require(types[id].count(w) == model->counts[id]);
    for (uint32_t index = 0; index < model->end; index++) {
        const Record *record = &model->records[index];
        if (record->handle.generation == 0)
            continue;
        model_compare_entity(model, w, record->handle);
        require(!record->dying);
        for (MrtId id = 0; id < TYPE_COUNT; id++)
            require(record->values[id].announced == (types[id].hooked && record->values[id].present));
    }
    require(memcmp(sample_memory_get(w), &model->memory, sizeof model->memory) == 0);
    for (const Item *item = model->items; item < model->items + KEYS_KEPT; item++) {
        const SampleItem *stored = sample_item_get(w, item->key);
        require(item->alive ? stored && stored->value == item->number : !stored);
    }
}
