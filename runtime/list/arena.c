#include "list/arena.h"

#include "base/layout.h"
#include "base/pages.h"

enum { LEAST_TRIMMED_BYTES = 64 << 10 };

static unsigned char *place_at(const MrtiArena *arena, uint32_t place)
{
    return arena->elements + place * arena->size;
}

static uint32_t with_slack(uint32_t count)
{
    return count + count / 2;
}

static void move_elements(const MrtiArena *arena, void *to, MrtListView from)
{
    if (from.count != 0 && to != from.values)
        memmove(to, from.values, from.count * arena->size);
}

static MrtListView contents_of(const MrtiList *list)
{
    return (MrtListView){list->values, list->count};
}

static void set_top(MrtiArena *arena, uint32_t top)
{
    arena->top = top;
    arena->touched = mrti_max(arena->touched, top);
}

static void set_room(MrtiArena *arena, uint32_t index, uint32_t room)
{
    if (arena->rooms[index] == 0 && room != 0) {
        mrti_bitset_add(&arena->owners, index);
        arena->owner_count++;
    } else if (arena->rooms[index] != 0 && room == 0) {
        mrti_bitset_remove(&arena->owners, index);
        arena->owner_count--;
    }
    arena->rooms[index] = room;
}

// Gives a list a new block at the top, or none if `room` is zero.
MRTI_INLINE void move_to_top(MrtiStore *store, uint32_t index, uint32_t room, MrtListView contents)
{
    MrtiArena *arena = store->arena;
    void *block = room != 0 ? place_at(arena, arena->top) : NULL;
    if (block)
        move_elements(arena, block, contents);
    mrti_list_at(store, index)->values = block;
    set_room(arena, index, room);
    set_top(arena, arena->top + room);
}

// Copies the owners' elements to where no block is or will be. The list at `changed` gets `contents` instead.
static void copy_out(MrtiStore *store, uint32_t changed, MrtListView contents)
{
    MrtiArena *arena = store->arena;
    uint32_t place = mrti_max(arena->top, with_slack(arena->live));
    MRTI_EACH_MEMBER (index, &arena->owners, store->handles->limit) {
        MrtiList *list = mrti_list_at(store, index);
        move_elements(arena, place_at(arena, place), index == changed ? contents : contents_of(list));
        list->values = place_at(arena, place);
        place += (uint32_t)list->count;
    }
    set_top(arena, place);
}

static void copy_in(MrtiStore *store, bool slack)
{
    store->arena->top = store->arena->lent = 0;
    MRTI_EACH_MEMBER (index, &store->arena->owners, store->handles->limit) {
        MrtListView contents = contents_of(mrti_list_at(store, index));
        uint32_t count = (uint32_t)contents.count;
        move_to_top(store, index, slack ? with_slack(count) : count, contents);
    }
}

static void take_back_lent_room(MrtiStore *store)
{
    MrtiArena *arena = store->arena;
    if (arena->lent == 0)
        return;
    uint32_t *room = &arena->rooms[arena->last];
    uint32_t unused = mrti_min(arena->lent, *room - (uint32_t)mrti_list_at(store, arena->last)->count);
    *room -= unused;
    arena->top -= unused;
    arena->lent = 0;
}

MrtStatus mrti_arena_reserve(MrtiWorld *w, MrtiArena *arena, uint64_t count)
{
    if (count != 0 && arena->holds != 0)
        return MRT_BUSY;
    if (count > arena->capacity - arena->live)
        return MRT_FULL;
    uint32_t live = arena->live + (uint32_t)count;
    return live <= arena->committed || mrti_layout_commit(w, &arena->committed, live) ? MRT_OK
                                                                                      : MRT_NO_MEMORY;
}

void mrti_arena_assign(const MrtiWorld *w, MrtiStore *store, uint32_t index, uint32_t count,
                       MrtListView contents)
{
    MrtiArena *arena = store->arena;
    MrtiList *list = mrti_list_at(store, index);
    uint32_t room = arena->rooms[index];
    if (count > room && index != arena->last)
        take_back_lent_room(store);
    arena->live += count - (uint32_t)list->count;
    list->count = count;
    if (count <= room) {
        move_elements(arena, list->values, contents);
        return;
    }
    // A first block is exact, since many lists are set once. The block at the top grows where it is.
    uint32_t wanted = room != 0 ? with_slack(count) : count;
    bool is_last = room != 0 && mrti_element_at(store, index, room) == place_at(arena, arena->top);
    uint32_t start = is_last ? arena->top - room : arena->top;
    uint32_t highest = 2 * arena->live + arena->spare;
    if (start + wanted <= highest) {
        arena->top = start;
        arena->last = index;
        arena->lent = mrti_min(highest - start - wanted, arena->spare / 2);
        move_to_top(store, index, wanted + arena->lent, contents);
        return;
    }
    set_room(arena, index, wanted);
    copy_out(store, index, contents);
    copy_in(store, true);
    mrti_arena_trim(w, arena, mrti_arena_length(arena, arena->live));
}

void mrti_arena_release(MrtiStore *store, uint32_t index)
{
    MrtiArena *arena = store->arena;
    MrtiList *list = mrti_list_at(store, index);
    arena->live -= (uint32_t)list->count;
    *list = (MrtiList){NULL, 0};
    set_room(arena, index, 0);
    if (index == arena->last)
        arena->lent = 0;
    if (arena->owner_count == 0)
        arena->top = 0;
}

void mrti_arena_forget_blocks(MrtiArena *arena, uint32_t limit)
{
    MRTI_EACH_MEMBER (index, &arena->owners, limit)
        set_room(arena, index, 0);
}

void mrti_arena_adopt(const MrtiWorld *w, MrtiStore *store, bool from_itself)
{
    MrtiArena *arena = store->arena;
    arena->live = 0;
    MRTI_EACH_MEMBER (index, &store->present, w->entities.limit) {
        MrtiList *list = mrti_list_at(store, index);
        set_room(arena, index, (uint32_t)list->count);
        arena->live += (uint32_t)list->count;
        if (list->count == 0)
            list->values = NULL;
    }
    if (from_itself)
        copy_out(store, MRTI_NONE, (MrtListView){NULL, 0});
    copy_in(store, false);
}

void mrti_arena_trim(const MrtiWorld *w, MrtiArena *arena, uint32_t kept)
{
    size_t bytes = arena->touched > kept ? (arena->touched - kept) * arena->size : 0;
    if (bytes < LEAST_TRIMMED_BYTES || !mrti_layout_reserves(&w->desc))
        return;
    mrti_pages_discard(place_at(arena, kept), bytes);
    arena->touched = kept;
}
