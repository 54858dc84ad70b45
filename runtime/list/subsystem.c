/* The memory of lists, and how they follow their stores. */
#include "base/subsystem.h"

#include "base/guard.h"
#include "list/arena.h"

enum { LEAST_SPARE_BYTES = 1024 };

static uint32_t element_capacity(const MrtiWorld *w, const MrtType *type)
{
    uint64_t capacity =
        type->capacity ? type->capacity : (uint64_t)w->desc.capacity * MRTI_ELEMENTS_PER_ENTITY;
    return capacity < MRT_MAX_CAPACITY ? (uint32_t)capacity : MRT_MAX_CAPACITY;
}

static void lay_out_arena(MrtiLayout *layout, const MrtiWorld *w, const MrtType *type, MrtiArena *arena)
{
    const MrtType *element = type->element;
    arena->size = element->size;
    arena->capacity = element_capacity(w, type);
    // A defragmentation reads the summary of `owners`, so it must be worth that many bytes.
    arena->spare = (uint32_t)((LEAST_SPARE_BYTES + w->desc.capacity / 512) / element->size);
    if (arena->committed == 0)
        arena->committed = layout->first_commit;
    arena->rooms = mrti_layout_array(layout, layout->entities, sizeof *arena->rooms);
    arena->owners = mrti_layout_bitset(layout, layout->entities);

    // The block is aligned only for the stores, so one more element makes room to align these.
    MrtiLength length = {mrti_arena_length(arena, arena->capacity) + 1,
                         mrti_arena_length(arena, mrti_min(arena->committed, arena->capacity)) + 1};
    unsigned char *start = mrti_layout_array(layout, length, element->size);
    arena->elements = start ? start + (0 - (uintptr_t)start) % element->align : NULL;
}

static void lay_out_lists(MrtiLayout *layout, MrtiWorld *w)
{
    for (MrtId id = 0; id < w->schema->id_count; id++) {
        const MrtType *type = &w->schema->types[id];
        if (!type->element)
            continue;
        MrtiArena unplaced = {0}, *arena = mrti_layout_array(layout, mrti_fixed_length(1), sizeof *arena);
        if (layout->failed)
            return;
        lay_out_arena(layout, w, type, arena ? arena : &unplaced);
        if (arena) {
            mrti_store(w, id)->arena = arena;
            mrti_store(w, id)->capacity = w->entities.capacity; // The type's own counts elements.
        }
    }
}

// A new list is empty, and so has no block.
static void lists_inserted(MrtiStore *store, uint32_t word, uint64_t bits)
{
    (void)store;
    (void)word;
    (void)bits;
}

static void lists_erasing(MrtiStore *store, uint32_t word, uint64_t bits)
{
    while (bits != 0)
        mrti_arena_release(store, word * 64 + mrti_pop_bit(&bits));
    const MrtiWorld *w = (const MrtiWorld *)(const void *)(store - store->id) - 1;
    if (store->arena->top == 0 && !mrti_may(w, MRTI_SET)) // The world is being cleared.
        mrti_arena_trim(w, store->arena, 0);
}

static MrtStatus set_list_by_id(MrtiWorld *w, MrtId id, MrtEntity e, const void *value)
{
    MrtiList list = mrti_list_or_empty(value);
    return value ? mrti_list_set(w, id, e, list.values, list.count) : mrti_list_add(w, id, e);
}

static void init_lists(MrtiWorld *w)
{
    static const MrtiStoreExtension extension = {
        .inserted = lists_inserted, .erasing = lists_erasing, .set = set_list_by_id};
    MRTI_EACH_LIST (store, w) {
        store->extension = &extension;
        store->flags |= MRTI_EXTENDED;
        w->slow_destroy_mask[store->id / 64] |= mrti_bit(store->id);
    }
}

MRTI_DEFINE_SUBSYSTEM(list, lay_out_lists, init_lists, NULL, NULL, NULL)
