#include "base/posix.h"

#include "prefab/prefault.h"

#include "base/layout.h"

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

static void populate(void *array, size_t size, uint32_t first, uint32_t count)
{
#if defined(__linux__) && defined(MADV_POPULATE_WRITE)
    char *start = (char *)array + first * size;
    size_t into_page = (uintptr_t)start % (uintptr_t)sysconf(_SC_PAGESIZE);
    (void)madvise(start - into_page, count * size + into_page, MADV_POPULATE_WRITE);
#else
    (void)array, (void)size, (void)first, (void)count;
#endif
}

void mrti_prefault(const MrtiWorld *w, const MrtPrefab *prefab, uint32_t first, uint32_t count)
{
    if (!mrti_layout_reserves(&w->desc))
        return;
    count = mrti_min(count, w->entities.capacity - first);
    populate(w->entities.generations, sizeof *w->entities.generations, first, count);
    populate(w->born, sizeof *w->born, first, count);
    for (size_t i = 0; i < prefab->member_count; i++) {
        const MrtiStore *store = mrti_store(w, prefab->members[i].id);
        if (store->flags & MRTI_DIRECT)
            populate(store->values, store->size, first, count);
        if (store->flags & MRTI_TRACKED)
            populate(store->ticks.of_index, sizeof *store->ticks.of_index, first, count);
        if (store->flags & MRTI_PACKED) {
            uint32_t slots = mrti_min(count, store->slot_capacity - store->used);
            populate(store->slots, sizeof *store->slots, first, count);
            if (store->keeps_owners)
                populate(store->owners, sizeof *store->owners, store->used, slots);
            populate(store->values, store->size, store->used, slots);
        }
    }
}
