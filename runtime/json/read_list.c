#include "json/read_list.h"

#include <stdio.h>

#include "mortise/internal/list.h"

// No fewer than the elements of all an entity's lists. Those of earlier entities are in `counts`.
static uint64_t count_elements(const MrtiSceneReader *r, uint32_t item, const uint64_t *counts)
{
    const char *name = mrti_scene_name(json_object_get(r->items[item].object, "base"));
    const json_t *base = name ? json_object_get(r->labels, name) : NULL;
    uint64_t count = base ? counts[json_integer_value(base)] : 0;
    json_t *value;
    json_object_foreach (json_object_get(r->items[item].object, "components"), name, value)
        count += json_array_size(value);
    return count;
}

size_t mrti_scene_capacity_for_lists(MrtiSceneReader *r, const MrtiWorld *w)
{
    bool any = false;
    MRTI_EACH_ID_STORE (store, w)
        any |= store->arena && store->type->capacity == 0;
    if (!any)
        return 0;
    uint64_t *counts = mrti_zeroed(r->count, sizeof *counts), total = 0;
    if (!counts)
        mrti_scene_out_of_memory(r);
    for (uint32_t item = 0; counts && item < r->count; item++)
        total += counts[item] = count_elements(r, item, counts);
    free(counts);
    uint64_t capacity = total / MRTI_ELEMENTS_PER_ENTITY + 1;
    return capacity < w->desc.capacity ? (size_t)capacity : w->desc.capacity;
}

static bool read_list_elements(MrtiSceneReader *r, const MrtType *element, const json_t *array, MrtiList list)
{
    const char *outer_name = r->name;
    char name[192];
    r->name = name;
    bool ok = true;
    for (size_t i = 0; ok && i < list.count; i++) {
        (void)snprintf(name, sizeof name, "%.128s[%zu]", element->name, i);
        void *value = memcpy((char *)list.values + i * element->size, element->defaults, element->size);
        ok = !mrti_is_saved(element->fields) ||
             mrti_scene_read_value(r, element, json_array_get(array, i), value);
    }
    r->name = outer_name;
    return ok;
}

bool mrti_scene_read_list(MrtiSceneReader *r, uint32_t item, MrtId id, const json_t *array)
{
    const MrtiStore *store = mrti_store(r->side, id);
    if (!json_is_array(array))
        return (json_is_object(array) &&
                mrti_scene_drop(r, store->type->name, "", "the type is a list now")) ||
               mrti_scene_expected(r, "a list of elements", array);
    size_t count = json_array_size(array);
    if (count > store->arena->capacity)
        return mrti_scene_fail_full(r, store);
    MrtiList list = {mrti_zeroed(count, store->arena->size), count};
    if (!list.values)
        return mrti_scene_out_of_memory(r);
    bool ok = read_list_elements(r, store->type->element, array, list) && mrti_scene_add(r, item, id, &list);
    free(list.values);
    return ok;
}
