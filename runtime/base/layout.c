#include "layout.h"

#include "kinds.h"
#include "pages.h"
#include "propagate.h"

enum { CACHE_LINE = 64, EVERYTHING = INT32_MAX };

// One walk over the arrays serves to measure the block, to place the arrays in it and to commit them.
typedef struct Carver {
    unsigned char *base; // NULL while measuring.
    uint64_t used;
    bool commits, failed;
} Carver;

// How many elements an array has room for, and how many of them need memory now.
typedef struct Extent {
    uint32_t capacity, committed;
} Extent;

static Extent whole(uint32_t count)
{
    return (Extent){count, count};
}

// One element for each `group` elements of another array.
static Extent per(Extent extent, uint32_t group)
{
    return (Extent){(extent.capacity + group - 1) / group, (extent.committed + group - 1) / group};
}

static Extent by_index(const MrtiHandles *handles)
{
    uint32_t capacity = mrti_blocks_for(handles->capacity) * MRTI_BLOCK;
    return (Extent){capacity, mrti_min(capacity, handles->committed)};
}

static void *carve_aligned(Carver *carver, Extent extent, size_t size, size_t align)
{
    const uint64_t most = SIZE_MAX / 2;
    if (carver->used > most || (size != 0 && extent.capacity > (most - carver->used) / size)) {
        carver->failed = true;
        return NULL;
    }
    uint64_t bytes = (uint64_t)extent.capacity * size;
    // Capacities tend to be powers of two. Without a stagger, the same index of every array would fall in
    // the same cache set.
    if (bytes >= 16384)
        carver->used += 3 * (uint64_t)CACHE_LINE;
    align = align < CACHE_LINE ? CACHE_LINE : align;
    uint64_t offset = (carver->used + align - 1) / align * align;
    carver->used = offset + bytes;
    if (!carver->base)
        return NULL;
    size_t needed = extent.committed * size;
    if (carver->commits && needed != 0 && !mrti_pages_commit(carver->base + offset, needed))
        carver->failed = true;
    return carver->base + offset;
}

static void *carve(Carver *carver, Extent extent, size_t size)
{
    return carve_aligned(carver, extent, size, CACHE_LINE);
}

static MrtiBitset carve_bitset(Carver *carver, Extent members)
{
    MrtiBitset set;
    set.summary = carve(carver, per(members, 64 * 64), sizeof(uint64_t));
    set.words = carve(carver, per(members, 64), sizeof(uint64_t));
    return set;
}

static void carve_handles(Carver *carver, MrtiHandles *handles)
{
    Extent indexes = by_index(handles), kinds = whole(handles->kind_capacity);
    size_t mask_size = handles->mask_words * sizeof(uint64_t);
    handles->kind_words = per(indexes, 64 * 64).capacity;
    handles->kind_stride = handles->kind_words + mrti_words_for(handles->kind_words);
    // The small tables that a first entity touches share pages.
    handles->unused_blocks = carve_bitset(carver, per(indexes, MRTI_BLOCK));
    handles->block_kinds = carve(carver, per(indexes, MRTI_BLOCK), 1);
    handles->kinds = carve(carver, kinds, sizeof(MrtiKind));
    if (handles->kind_capacity > 1) {
        handles->kind_lookup = carve(carver, whole(MRTI_KIND_LOOKUP), sizeof(uint16_t));
        handles->kind_masks = carve(carver, kinds, mask_size);
    }
    handles->kind_bits = carve(carver, kinds, handles->kind_stride * sizeof(uint64_t));
    handles->barred = carve(carver, per(indexes, 64), sizeof(uint64_t));
    handles->alive = carve_bitset(carver, indexes);
    handles->occupancy = carve(carver, per(indexes, 64), mask_size);
    handles->generations = carve(carver, indexes, sizeof(uint32_t));
}

static void carve_store(Carver *carver, MrtiStore *store)
{
    Extent indexes = by_index(store->handles);
    store->present = carve_bitset(carver, indexes);
    if (store->flags & MRTI_DIRECT)
        store->values = carve_aligned(carver, indexes, store->size, store->type->align);
    if (store->flags & MRTI_PACKED) {
        Extent slots = {store->capacity, mrti_min(store->capacity, indexes.committed)};
        store->values = carve_aligned(carver, slots, store->size, store->type->align);
        store->owners = carve(carver, slots, sizeof(MrtEntity));
        store->slots = carve(carver, indexes, sizeof(uint32_t));
    }
    if (store->flags & MRTI_TRACKED) {
        store->ticks.of_group = carve(carver, per(indexes, 64 * 64), sizeof(MrtTick));
        store->ticks.of_word = carve(carver, per(indexes, 64), sizeof(MrtTick));
        store->ticks.of_index = carve(carver, indexes, sizeof(MrtTick));
    }
    if (store->flags & MRTI_HOOKED)
        store->phases = carve(carver, indexes, 1);
}

static void carve_forest(Carver *carver, MrtiForest *forest, Extent entities)
{
    forest->members = carve_bitset(carver, entities);
    forest->parents = carve_bitset(carver, entities);
    forest->nodes = carve(carver, entities, sizeof(MrtiNode));
    if (forest->info->reports_loops) {
        forest->ring = carve_bitset(carver, entities);
        forest->wanted = carve(carver, entities, sizeof(uint32_t));
    }
}

static void carve_transform(Carver *carver, MrtiTransform *t, const MrtType *local, Extent entities)
{
    t->draft = carve_aligned(carver, whole(1), local->size, local->align);
    t->dirty = carve_bitset(carver, entities);
    t->pinned = carve_bitset(carver, entities);
    t->ahead_of_source = carve_bitset(carver, entities);
    t->covered = carve_bitset(carver, entities);
    t->order_lengths = carve(carver, per(entities, 64), 1);
    t->orders = carve(carver, entities, 1);
    t->measured = carve_bitset(carver, entities);
    t->extents = carve(carver, entities, sizeof(MrtiExtent));
    t->sources = carve(carver, entities, sizeof(uint32_t));
    t->worlds = carve_aligned(carver, entities, t->kind->world_size, local->align);
}

static void carve_strings(Carver *carver, MrtiStrings *strings)
{
    Extent bytes = {strings->capacity, mrti_min(strings->capacity, strings->committed)};
    Extent texts = per(bytes, MRTI_STRING_GRAIN);
    strings->text = carve(carver, bytes, 1);
    strings->starts = carve(carver, texts, sizeof(uint32_t));
    // The lookup table has a power of two of entries, fewer than four for each string.
    strings->lookup = carve(carver, texts, 4 * sizeof(uint32_t));
}

static uint32_t first_commit(const MrtWorldDesc *desc)
{
    return MRTI_EXPLICIT_COMMIT && mrti_layout_reserves(desc) ? MRTI_BLOCK : EVERYTHING;
}

static void describe_world(MrtiWorld *w, const MrtiSchema *schema, const MrtWorldDesc *desc)
{
    w->schema = schema;
    w->desc = *desc;
    w->entities =
        (MrtiHandles){.capacity = (uint32_t)desc->capacity,
                      .mask_words = schema->id_count ? mrti_words_for((uint32_t)schema->id_count) : 1,
                      .kind_count = 1,
                      .first_barred = MRTI_NONE,
                      .kind_capacity = MRTI_MAX_KINDS,
                      .committed = first_commit(desc)};
    w->strings = (MrtiStrings){.capacity = (uint32_t)desc->string_bytes,
                               .seed = (uintptr_t)w * 0x9e3779b97f4a7c15u >> 32,
                               .committed = first_commit(desc)};
    for (MrtId id = 0; id < schema->id_count; id++) {
        const MrtType *type = &schema->types[id];
        w->any_hooks |= type->hooks;
        if (type->hooks || type->role == MRT_ROLE_TRANSFORM)
            w->watched_ids[id / 64] |= mrti_bit((uint32_t)id);
        if (!type->hooks && !type->tracked && type->capacity == 0)
            w->plain_ids[id / 64] |= mrti_bit((uint32_t)id);
    }
}

static void describe_store(MrtiWorld *w, MrtId position, MrtiStore *store, MrtiHandles *keys)
{
    const MrtType *type = &w->schema->types[position];
    uint32_t capacity = type->capacity ? (uint32_t)type->capacity : w->entities.capacity;
    *store = (MrtiStore){.type = type, .size = type->size, .defaults = type->defaults};
    if (type->role == MRT_ROLE_SINGLETON)
        return;
    if (type->role != MRT_ROLE_TAG)
        store->flags = type->direct ? MRTI_DIRECT : MRTI_PACKED;
    store->flags |= (type->tracked ? MRTI_TRACKED : 0u) | (type->hooks ? MRTI_HOOKED : 0u);
    if (type->role == MRT_ROLE_POOL) {
        *keys = (MrtiHandles){.capacity = capacity,
                              .mask_words = 1,
                              .kind_count = 1,
                              .first_barred = MRTI_NONE,
                              .kind_capacity = 1,
                              .committed = first_commit(&w->desc)};
        store->handles = keys;
    } else {
        store->handles = &w->entities;
        store->id = (uint32_t)position;
    }
    store->capacity = mrti_min(capacity, store->handles->capacity);
}

static size_t header_size(const MrtiSchema *schema)
{
    return sizeof(MrtiWorld) + (size_t)mrti_store_count(schema) * sizeof(MrtiStore) +
           (size_t)schema->pool_count * sizeof(MrtiHandles) +
           (size_t)schema->hierarchy_count * sizeof(MrtiForest) +
           (size_t)schema->transform_count * sizeof(MrtiTransform);
}

// While measuring there is no block to hold the world's parts, so a stand-in takes the place of each in turn.
typedef struct StandIn {
    MrtiStore store;
    MrtiHandles keys;
    MrtiForest forest;
    MrtiTransform transform;
} StandIn;

static MrtiStore *store_to_carve(const Carver *carver, MrtiWorld *w, MrtId position, StandIn *stand_in)
{
    if (carver->base)
        return mrti_store(w, position);
    describe_store(w, position, &stand_in->store, &stand_in->keys);
    return &stand_in->store;
}

static void carve_trees(Carver *carver, MrtiWorld *w, StandIn *stand_in)
{
    const MrtiSchema *schema = w->schema;
    Extent entities = by_index(&w->entities);
    for (int h = 0; h < schema->hierarchy_count; h++) {
        MrtiForest *forest = carver->base ? &w->forests[h] : &stand_in->forest;
        forest->info = &schema->hierarchies[h];
        carve_forest(carver, forest, entities);
    }
    uint32_t *path = schema->transform_count != 0 ? carve(carver, entities, sizeof *path) : NULL;
    for (int i = 0; i < schema->transform_count; i++) {
        MrtiTransform *t = carver->base ? &w->transforms[i] : &stand_in->transform;
        t->kind = mrti_transform_kind(&schema->transforms[i]);
        t->path = path;
        carve_transform(carver, t, &schema->types[schema->transforms[i].id], entities);
    }
}

static void carve_world(Carver *carver, MrtiWorld *w)
{
    const MrtiSchema *schema = w->schema;
    Extent entities = by_index(&w->entities), sortable = entities;
    StandIn stand_in;

    // Singletons come first, to share the pages that creating a world touches anyway.
    carver->used = header_size(schema);
    for (MrtId position = schema->id_count; position < mrti_first_pool(schema); position++) {
        MrtiStore *store = store_to_carve(carver, w, position, &stand_in);
        store->values = carve_aligned(carver, whole(1), store->size, store->type->align);
    }
    carve_handles(carver, &w->entities);
    for (MrtId id = 0; id < schema->id_count; id++)
        carve_store(carver, store_to_carve(carver, w, id, &stand_in));
    for (MrtId position = mrti_first_pool(schema); position < mrti_store_count(schema); position++) {
        MrtiStore *pool = store_to_carve(carver, w, position, &stand_in);
        carve_handles(carver, pool->handles);
        carve_store(carver, pool);
        Extent keys = by_index(pool->handles);
        sortable.capacity = keys.capacity > sortable.capacity ? keys.capacity : sortable.capacity;
        sortable.committed = keys.committed > sortable.committed ? keys.committed : sortable.committed;
    }
    carve_trees(carver, w, &stand_in);
    w->born = carve(carver, entities, sizeof *w->born);
    w->doomed = carve_bitset(carver, entities);
    w->dying = carve_bitset(carver, entities);
    // A search for victims writes one past those that it has found.
    w->victims = carve(carver, (Extent){entities.capacity + 1, entities.committed + 1}, sizeof *w->victims);
    w->newcomers = carve(carver, entities, sizeof *w->newcomers);
    w->scratch = carve(carver, sortable, 2 * sizeof *w->scratch);
    carve_strings(carver, &w->strings);
}

static size_t block_align(const MrtiSchema *schema)
{
    size_t align = CACHE_LINE;
    for (MrtId position = 0; position < mrti_store_count(schema); position++)
        align = schema->types[position].align > align ? schema->types[position].align : align;
    return align;
}

bool mrti_layout_reserves(const MrtWorldDesc *desc)
{
    return MRTI_VIRTUAL_MEMORY && !desc->buffer && !desc->allocator.allocate;
}

size_t mrti_layout_size(const MrtiSchema *schema, const MrtWorldDesc *desc)
{
    MrtiWorld w = {0};
    Carver carver = {0};
    describe_world(&w, schema, desc);
    carve_world(&carver, &w);
    return carver.failed ? 0 : (size_t)carver.used + block_align(schema);
}

MrtiWorld *mrti_layout_place(const MrtiSchema *schema, const MrtWorldDesc *desc, void *block)
{
    size_t padding = (0 - (uintptr_t)block) % block_align(schema);
    Carver carver = {.base = (unsigned char *)block + padding, .commits = first_commit(desc) != EVERYTHING};
    if (carver.commits && !mrti_pages_commit(carver.base, header_size(schema)))
        return NULL;

    MrtiWorld *w = (MrtiWorld *)(void *)carver.base;
    describe_world(w, schema, desc);
    MrtiHandles *keys = (MrtiHandles *)(void *)mrti_store(w, mrti_store_count(schema));
    for (MrtId position = 0; position < mrti_store_count(schema); position++)
        describe_store(w, position, mrti_store(w, position),
                       position < mrti_first_pool(schema) ? NULL : keys++);
    w->forests = (MrtiForest *)(void *)keys;
    w->transforms = (MrtiTransform *)(void *)(w->forests + schema->hierarchy_count);
    for (int i = 0; i < schema->transform_count; i++) {
        MrtiTransform *t = &w->transforms[i];
        t->forest = &w->forests[schema->transforms[i].hierarchy];
        t->store = mrti_store(w, schema->transforms[i].id);
        t->store->transform = t;
    }
    carve_world(&carver, w);
    return carver.failed ? NULL : w;
}

bool mrti_layout_commit(MrtiWorld *w, uint32_t *committed, uint32_t wanted)
{
    uint32_t before = *committed;
    while (*committed < wanted && *committed != EVERYTHING)
        *committed = *committed < MRT_MAX_CAPACITY ? 2 * *committed : EVERYTHING;
    if (*committed == before)
        return true;
    Carver carver = {.base = (unsigned char *)w, .commits = true};
    carve_world(&carver, w);
    if (carver.failed)
        *committed = before;
    return !carver.failed;
}
