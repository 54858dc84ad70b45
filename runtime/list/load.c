/* Reads each list type from its section. */
#include "extras/load/loader.h"
#include "list/arena.h"

static void read_elements(MrtiLoader *in, const MrtiSavedType *saved, MrtiConversion *conversion,
                          MrtiStore *store, uint32_t index)
{
    MrtiArena *arena = store->arena;
    uint32_t count = (uint32_t)mrti_read_number(in, 4);
    const unsigned char *rows = mrti_read_values(in, saved, count);
    MrtStatus status = mrti_load_ok(in) ? mrti_arena_reserve(in->world, arena, count) : MRT_OK;
    if (status == MRT_FULL)
        mrti_load_fail_full(in, store->type->name, (uint64_t)arena->live + count, arena->capacity);
    else if (status != MRT_OK)
        mrti_load_fail(in, status, "there is no memory for the elements of %s", store->type->name);
    if (!mrti_load_ok(in))
        return;
    mrti_arena_assign(in->world, store, index, count, (MrtListView){NULL, 0});
    mrti_convert(conversion, rows, mrti_list_at(store, index)->values, count);
}

static void read_list_section(MrtiLoader *in, const MrtiSavedType *saved, MrtiStore *store)
{
    MrtiWorld *w = in->world;
    MrtiBitset *present = &store->present;
    mrti_read_set(in, present, &w->entities.alive, w->entities.limit);
    // The world is new, so each list starts empty.
    MRTI_EACH_BIT (word, present->summary, w->entities.limit / 64) {
        MrtiIndexes some = mrti_indexes(word, present->words[word]);
        present->words[word] = 0;
        mrti_store_insert(w, store, some, w->entities.generations[some.first], MRTI_DIRECT);
    }
    MrtiConversion *conversion = mrti_plan_conversion(in, saved, store->type->element);
    MRTI_EACH_MEMBER (index, present, mrti_load_ok(in) ? w->entities.limit : 0)
        read_elements(in, saved, conversion, store, index);
}

static void read_lists(MrtiLoader *in)
{
    for (size_t i = 0; mrti_load_ok(in) && i < in->type_count; i++) {
        const MrtiSavedType *saved = &in->types[i];
        if (saved->role == MRT_ROLE_LIST && saved->type_index >= 0 &&
            mrti_open_section(in, MRTI_SECTION_LIST, saved->name, NULL))
            read_list_section(in, saved, mrti_store(in->world, saved->type_index));
    }
}

MRTI_DEFINE_LOAD_PART(list, read_lists)
