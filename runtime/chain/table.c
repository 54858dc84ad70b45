#include "chain/table.h"

#include <string.h>

// A change of size leaves SPREAD slots for each number. The table shrinks once it has more than SPARSE.
enum { SPREAD = 4, SPARSE = 16, SMALL = 64 };

// The largest size for a table that has at most this many numbers.
static uint32_t size_for(const MrtiTable *table, uint32_t count)
{
    return count < table->capacity / (SPREAD / 2) ? SPREAD * count : 2 * table->capacity;
}

void mrti_table_layout(MrtiLayout *layout, MrtiTable *table, uint32_t capacity)
{
    if (table->capacity == 0)
        *table = (MrtiTable){.capacity = capacity,
                             .committed = layout->first_commit,
                             .seed = mrti_table_mix((uintptr_t)table)};
    uint32_t count = mrti_min(capacity, table->committed);
    MrtiLength slots = {size_for(table, capacity) + capacity, size_for(table, count) + count};
    table->slots = mrti_layout_array(layout, slots, sizeof *table->slots);
}

uint32_t mrti_table_hash_bytes(const MrtiTable *table, const void *bytes, size_t size)
{
    uint64_t hash = table->seed;
    for (size_t done = 0; done < size; done += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + done, size - done < sizeof word ? size - done : sizeof word);
        hash = mrti_table_mix(hash ^ word) + table->seed;
    }
    return mrti_table_hash(table, hash + size);
}

static void place_slot(MrtiTable *table, MrtiTableSlot slot)
{
    uint32_t at = mrti_table_probe(table, slot.hash).slot;
    while (table->slots[at].entry != 0)
        at = mrti_table_after(table, at);
    table->slots[at] = slot;
}

static void fill_table(MrtiTable *table, uint32_t size, const MrtiTableSlot *slots, uint32_t slot_count)
{
    table->size = size;
    memset(table->slots, 0, size * sizeof *table->slots);
    for (uint32_t i = 0; i < slot_count; i++)
        if (slots[i].entry != 0)
            place_slot(table, slots[i]);
}

static MRTI_NOINLINE void resize_table(MrtiTable *table, uint32_t size)
{
    MrtiTableSlot *spare = table->slots + mrti_max(size, table->size);
    // Empty slots are written too and then overwritten, because a branch on them would mispredict.
    for (uint32_t i = 0, found = 0; found < table->count; i++) {
        spare[found] = table->slots[i];
        found += table->slots[i].entry != 0;
    }
    fill_table(table, size, spare, table->count);
}

void mrti_table_insert(MrtiTable *table, uint32_t hash, uint32_t number)
{
    if (table->count >= table->size / 2)
        resize_table(table, size_for(table, table->count + 1));
    table->count++;
    place_slot(table, (MrtiTableSlot){hash, number + 1});
}

static uint32_t slots_between(const MrtiTable *table, uint32_t from, uint32_t to)
{
    return to >= from ? to - from : to + table->size - from;
}

void mrti_table_remove(MrtiTable *table, uint32_t hash, uint32_t number)
{
    MrtiTableSlot *slots = table->slots;
    uint32_t hole = mrti_table_probe(table, hash).slot;
    while (slots[hole].entry != number + 1)
        hole = mrti_table_after(table, hole);
    // Later entries move back, unless that would put them before the slot where a search starts.
    for (uint32_t at = mrti_table_after(table, hole); slots[at].entry != 0;
         at = mrti_table_after(table, at)) {
        uint32_t start = mrti_table_probe(table, slots[at].hash).slot;
        if (slots_between(table, start, at) >= slots_between(table, hole, at)) {
            slots[hole] = slots[at];
            hole = at;
        }
    }
    slots[hole].entry = 0;
    if (--table->count < table->size / SPARSE && table->size > SMALL)
        resize_table(table, size_for(table, table->count));
}

void mrti_table_copy(MrtiTable *dst, const MrtiTable *src)
{
    dst->seed = src->seed;
    dst->count = src->count;
    if (src->size <= size_for(dst, dst->committed)) {
        dst->size = src->size;
        memcpy(dst->slots, src->slots, src->size * sizeof *dst->slots);
    } else {
        fill_table(dst, size_for(dst, src->count), src->slots, src->size);
    }
}

void mrti_table_trim(MrtiWorld *w, MrtiTable *table)
{
    if (table->size > size_for(table, table->count))
        resize_table(table, size_for(table, table->count));
    mrti_layout_discard(w, &table->committed, table->count);
}
