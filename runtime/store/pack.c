/* The calls that move packed values. Each writes the slot that every value should get into store->slots,
 * and then has them all moved there. */
#include <string.h>

#include "forest.h"
#include "hooks.h"
#include "merge_sort.h"
#include "mortise/internal/hierarchy.h"
#include "report.h"

static void swap_bytes(unsigned char *a, unsigned char *b, size_t size)
{
    unsigned char held[256];
    for (size_t done = 0; done < size; done += sizeof held) {
        size_t piece = size - done < sizeof held ? size - done : sizeof held;
        memcpy(held, a + done, piece);
        memcpy(a + done, b + done, piece);
        memcpy(b + done, held, piece);
    }
}

static bool is_hole(MrtEntity owner)
{
    return owner.generation == 0;
}

// Each exchange puts one value in its place for good, so this takes linear time.
static void move_to_slots(MrtiStore *store)
{
    MrtEntity *owners = store->owners;
    for (uint32_t slot = 0; slot < store->used; slot++) {
        while (!is_hole(owners[slot]) && store->slots[owners[slot].index] != slot) {
            uint32_t target = store->slots[owners[slot].index];
            MrtEntity displaced = owners[target];
            unsigned char *from = store->values + slot * store->size,
                          *to = store->values + target * store->size;
            if (is_hole(displaced))
                memcpy(to, from, store->size);
            else
                swap_bytes(to, from, store->size);
            owners[target] = owners[slot];
            owners[slot] = displaced;
        }
    }
    store->used = store->count;
    store->tree_order = NULL;
}

static void close_holes(MrtiStore *store)
{
    uint32_t rank = 0;
    for (uint32_t slot = 0; slot < store->used; slot++)
        if (!is_hole(store->owners[slot]))
            store->slots[store->owners[slot].index] = rank++;
    move_to_slots(store);
}

MrtiPack mrti_pack(MrtiWorld *w, MrtiStore *store)
{
    if (store->used != store->count) {
        if (w->frozen) {
            mrti_refuse(w, MRT_BUSY, MRT_NULL, "pack", store->type->name);
            return (MrtiPack){store->values, store->owners, 0};
        }
        close_holes(store);
    }
    for (uint32_t slot = 0; (store->flags & MRTI_TRACKED) && slot < store->count; slot++)
        mrti_stamp(&store->ticks, store->owners[slot].index, w->tick);
    return (MrtiPack){store->values, store->owners, store->count};
}

typedef struct SlotOrder {
    const MrtiStore *store;
    MrtiComparison comparison;
} SlotOrder;

static int compare_slots(uint32_t a, uint32_t b, void *context)
{
    const SlotOrder *order = context;
    const MrtiStore *store = order->store;
    return order->comparison.call(order->comparison.compare, store->values + a * store->size,
                                  store->values + b * store->size, order->comparison.context);
}

MrtStatus mrti_sort(MrtiWorld *w, MrtiStore *store, MrtiComparison comparison)
{
    if (w->frozen || !comparison.compare)
        return mrti_refuse(w, w->frozen ? MRT_BUSY : MRT_INVALID, MRT_NULL, "sort", store->type->name);

    uint32_t *next = w->scratch, head = MRTI_NONE;
    for (uint32_t slot = store->used; slot-- > 0;) {
        if (!is_hole(store->owners[slot])) {
            next[slot] = head;
            head = slot;
        }
    }
    mrti_freeze(w);
    head = mrti_merge_sort(next, head, compare_slots, &(SlotOrder){store, comparison});
    mrti_thaw(w);
    for (uint32_t rank = 0; head != MRTI_NONE; head = next[head])
        store->slots[store->owners[head].index] = rank++;
    move_to_slots(store);
    return MRT_OK;
}

MrtStatus mrti_sort_by_tree(MrtiWorld *w, MrtiStore *store, int h)
{
    if (w->frozen)
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "sort", store->type->name);
    const MrtiForest *forest = &w->forests[h];
    if (mrti_in_tree_order(store, forest))
        return MRT_OK;
    uint32_t rank = 0;
    MRTI_EACH_MEMBER (root, &w->entities.alive, w->entities.limit) {
        if (mrti_node(forest, root).parent != MRTI_NONE)
            continue;
        for (uint32_t index = root; index != MRTI_NONE; index = mrti_next_in_tree(forest, index, root))
            if (mrti_bitset_has(&store->present, index))
                store->slots[index] = rank++;
    }
    move_to_slots(store);
    mrti_note_tree_order(store, forest);
    return MRT_OK;
}

MrtStatus mrti_world_tidy(MrtiWorld *w)
{
    if (w->frozen)
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "tidy", "the world");
    for (MrtId id = 0; id < w->schema->id_count; id++) {
        MrtiStore *store = mrti_store(w, id);
        if (!(store->flags & MRTI_PACKED))
            continue;
        uint32_t rank = 0;
        MRTI_EACH_MEMBER (index, &store->present, w->entities.limit)
            store->slots[index] = rank++;
        move_to_slots(store);
    }
    return MRT_OK;
}
