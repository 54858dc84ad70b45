/* The calls that move packed values. Each writes the slot that every value should get into store->slots,
 * and then has them all moved there. */
#include <string.h>

#include "base/bytes.h"
#include "base/guard.h"
#include "base/merge_sort.h"
#include "base/report.h"
#include "store/store.h"

static bool is_hole(MrtEntity owner)
{
    return owner.generation == 0;
}

// An erase does not touch the owners, which would cost it a cache miss.
static MRTI_NOINLINE void mark_holes(MrtiStore *store)
{
    MRTI_EACH_MEMBER (index, &store->reserved, store->handles->limit)
        store->owners[store->slots[index]].generation = 0;
}

// Each exchange puts one value in its place for good, so this takes linear time.
void mrti_move_to_slots(MrtiStore *store)
{
    MrtEntity *owners = store->owners;
    mark_holes(store);
    for (uint32_t slot = 0; slot < store->used; slot++) {
        while (!is_hole(owners[slot]) && store->slots[owners[slot].index] != slot) {
            uint32_t target = store->slots[owners[slot].index];
            MrtEntity displaced = owners[target];
            unsigned char *from = store->values + slot * store->size,
                          *to = store->values + target * store->size;
            if (is_hole(displaced))
                memcpy(to, from, store->size);
            else
                mrti_swap_bytes(to, from, store->size);
            owners[target] = owners[slot];
            owners[slot] = displaced;
        }
    }
    uint32_t word = MRTI_NONE;
    MRTI_EACH_MEMBER (index, &store->present, store->handles->limit) {
        mrti_own_slot(store, owners[store->slots[index]], word != index / 64);
        word = index / 64;
    }
    mrti_drop_holes(store);
    store->tree_order = NULL;
}

static void close_holes(MrtiStore *store)
{
    mark_holes(store);
    uint32_t rank = 0;
    for (uint32_t slot = 0; slot < store->used; slot++)
        if (!is_hole(store->owners[slot]))
            store->slots[store->owners[slot].index] = rank++;
    mrti_move_to_slots(store);
}

MrtiPack mrti_pack(MrtiWorld *w, MrtiStore *store)
{
    mrti_keep_owners(store);
    if (store->used != store->count) {
        if (!mrti_may(w, MRTI_RESTRUCTURE)) {
            mrti_refuse(w, MRT_BUSY, MRT_NULL, "pack", store->type->name);
            return (MrtiPack){store->values, store->owners, 0};
        }
        close_holes(store);
    }
    bool marks = (store->flags & MRTI_TRACKED) && !store->key_indexes; // Values with keys are read-only.
    for (uint32_t slot = 0; marks && slot < store->count; slot++)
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
    MrtStatus status = !mrti_may(w, MRTI_RESTRUCTURE) ? MRT_BUSY : comparison.compare ? MRT_OK : MRT_INVALID;
    if (status != MRT_OK)
        return mrti_refuse(w, status, MRT_NULL, "sort", store->type->name);

    mrti_keep_owners(store);
    mark_holes(store);
    uint32_t *next = w->scratch_list, head = MRTI_NONE;
    for (uint32_t slot = store->used; slot-- > 0;) {
        if (!is_hole(store->owners[slot])) {
            next[slot] = head;
            head = slot;
        }
    }
    unsigned outer = mrti_restrict(w, MRTI_FROZEN);
    head = mrti_merge_sort(next, head, compare_slots, &(SlotOrder){store, comparison});
    mrti_end_restriction(w, outer);
    for (uint32_t rank = 0; head != MRTI_NONE; head = next[head])
        store->slots[store->owners[head].index] = rank++;
    mrti_move_to_slots(store);
    return MRT_OK;
}

void mrti_pack_by_index(MrtiStore *store)
{
    mrti_keep_owners(store);
    uint32_t rank = 0;
    MRTI_EACH_MEMBER (index, &store->present, store->handles->limit)
        store->slots[index] = rank++;
    mrti_move_to_slots(store);
}

MrtStatus mrti_world_tidy(MrtiWorld *w)
{
    if (!mrti_may(w, MRTI_RESTRUCTURE))
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "tidy", "the world");
    MRTI_EACH_ID_STORE (store, w)
        if (store->flags & MRTI_PACKED)
            mrti_pack_by_index(store);
    return MRT_OK;
}
