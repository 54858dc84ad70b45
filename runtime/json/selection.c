#include "json/selection.h"

static uint32_t *lookup_slot(const MrtiSelection *selection, uint32_t index)
{
    size_t size = 2 * (size_t)selection->capacity;
    size_t probe = (size_t)((uint64_t)(index * 0x9e3779b9u) * size >> 32);
    while (selection->lookup[probe] != MRTI_NONE &&
           selection->entries[selection->lookup[probe]].index != index)
        probe = (probe + 1) & (size - 1);
    return &selection->lookup[probe];
}

static bool grow_selection(MrtiSelection *selection)
{
    uint32_t capacity = selection->capacity != 0 ? 2 * selection->capacity : 16;
    MrtiEntry *entries = mrti_zeroed(capacity, sizeof *entries);
    uint32_t *lookup = entries ? mrti_zeroed(capacity, 2 * sizeof *lookup) : NULL;
    if (!lookup) {
        free(entries);
        return false;
    }
    MrtiEntry *old = selection->entries;
    free(selection->lookup);
    selection->entries = entries;
    selection->capacity = capacity;
    selection->lookup = memset(lookup, 0xff, 2 * sizeof *lookup * capacity);
    for (uint32_t place = 0; place < selection->count; place++) {
        entries[place] = old[place];
        *lookup_slot(selection, old[place].index) = place;
    }
    free(old);
    return true;
}

bool mrti_select(MrtiSelection *selection, uint32_t index)
{
    if (!selection->failed && selection->count == selection->capacity)
        selection->failed = !grow_selection(selection);
    uint32_t *slot = selection->failed ? NULL : lookup_slot(selection, index);
    if (!slot || *slot != MRTI_NONE)
        return false;
    *slot = selection->count++;
    selection->entries[*slot].index = index;
    return true;
}

MrtiEntry *mrti_entry_of(const MrtiSelection *selection, uint32_t index)
{
    uint32_t place = index != MRTI_NONE && selection->count != 0 ? *lookup_slot(selection, index) : MRTI_NONE;
    return place != MRTI_NONE ? &selection->entries[place] : NULL;
}

void mrti_free_selection(MrtiSelection *selection)
{
    free(selection->entries);
    free(selection->lookup);
    json_decref(selection->labels);
}

/* ---- Links within a selection ---- */

static uint16_t forest_bit(const MrtiSelection *selection, const MrtiForest *forest)
{
    return (uint16_t)(1u << (forest - selection->forests) % 16);
}

// The marks spare the search among the children of a parent that has many, and none in the scene.
void mrti_mark_selected_parents(MrtiSelection *selection, const MrtiWorld *w)
{
    selection->forests = w->forests;
    MRTI_EACH_FOREST (forest, w) {
        for (uint32_t place = 0; place < selection->count; place++) {
            MrtiEntry *parent =
                mrti_entry_of(selection, mrti_node(forest, selection->entries[place].index).parent);
            if (parent)
                parent->parent_in |= forest_bit(selection, forest);
        }
    }
}

static MrtiEntry *first_selected_from(const MrtiSelection *selection, const MrtiForest *forest,
                                      uint32_t child)
{
    MrtiEntry *entry = NULL;
    while (child != MRTI_NONE && !(entry = mrti_entry_of(selection, child)))
        child = forest->nodes[child].next;
    return entry;
}

MrtiEntry *mrti_first_selected_child(const MrtiSelection *selection, const MrtiForest *forest,
                                     uint32_t parent)
{
    uint32_t child = mrti_node(forest, parent).first_child;
    if (child == MRTI_NONE || !(mrti_entry_of(selection, parent)->parent_in & forest_bit(selection, forest)))
        return NULL;
    return first_selected_from(selection, forest, child);
}

MrtiEntry *mrti_next_selected_sibling(const MrtiSelection *selection, const MrtiForest *forest,
                                      uint32_t child)
{
    return first_selected_from(selection, forest, forest->nodes[child].next);
}
