/* Reads the state of a save into the loader's empty world, in the order in which writer.c wrote it. */
#include "../layout.h"
#include "../propagate.h"
#include "loader.h"

static void fail_full(MrtiLoader *in, const char *what, uint64_t needed, uint32_t capacity)
{
    mrti_load_fail(in, MRT_FULL, "%s needs a capacity of at least %llu, and has %lu", what,
                   (unsigned long long)needed, (unsigned long)capacity);
}

static void read_strings(MrtiLoader *in)
{
    in->string_count = mrti_read_count(in, 2);
    if (in->string_count > in->world->strings.capacity / MRTI_STRING_GRAIN)
        fail_full(in, "the string table", (uint64_t)in->string_count * MRTI_STRING_GRAIN,
                  in->world->strings.capacity);
    in->strings = mrti_load_allocate(in, in->string_count + 1, sizeof *in->strings);
    for (MrtString old = 1; mrti_load_ok(in) && old <= in->string_count; old++) {
        const char *text = mrti_read_text(in);
        if (!mrti_load_require(in, *text != '\0', "texts"))
            return;
        in->strings[old] = mrti_string_intern(in->world, text);
        in->strings_moved |= in->strings[old] != old;
        uint64_t needed =
            in->world->strings.used + (strlen(text) / MRTI_STRING_GRAIN + 1) * MRTI_STRING_GRAIN;
        if (in->strings[old] == 0 && needed > in->world->strings.capacity)
            fail_full(in, "the string table", needed, in->world->strings.capacity);
        else if (in->strings[old] == 0)
            mrti_load_fail(in, MRT_NO_MEMORY, "there is no memory for its strings");
    }
    in->strings_moved |= in->world->strings.count != in->string_count;
}

// Gives how many there are. Kinds that differed only by types that are gone become one.
static uint32_t read_kinds(MrtiLoader *in, MrtiHandles *handles, uint8_t kinds[MRTI_MAX_KINDS])
{
    uint32_t count = (uint32_t)mrti_read_count(in, 4) + 1;
    if (!mrti_load_require(in, count <= (handles ? handles->kind_capacity : 1), "spawn masks"))
        return 0;
    kinds[0] = 0;
    for (uint32_t kind = 1; kind < count; kind++) {
        uint64_t mask[MRTI_MAX_IDS / 64] = {0};
        for (uint32_t old; (old = mrti_read_index(in)) != MRTI_NONE;) {
            bool known = mrti_load_require(in, old < in->type_count, "spawn masks");
            MrtId id = known ? in->types[old].position : MRT_NO_ID;
            if (id != MRT_NO_ID && id < in->schema->id_count)
                mrti_mask_add(mask, in->schema->id_count, id);
        }
        kinds[kind] = (uint8_t)mrti_handles_kind(handles, mask, handles->mask_words);
    }
    return count;
}

static void fill_block(MrtiLoader *in, MrtiHandles *handles, const unsigned char *generations, uint32_t reach)
{
    if (!mrti_layout_commit(in->world, &handles->committed, handles->limit + MRTI_BLOCK)) {
        mrti_load_fail(in, MRT_NO_MEMORY, "there is no memory for its entities");
        return;
    }
    for (uint32_t i = 0; i < reach; i++) {
        uint32_t index = handles->limit + i,
                 generation = (uint32_t)mrti_decode(generations + 4 * (size_t)i, 4);
        mrti_load_require(in, generation != 0, "generations");
        handles->generations[index] = generation;
        handles->count += generation & 1;
        handles->retired += generation == MRTI_RETIRED;
        if (generation & 1)
            mrti_bitset_add(&handles->alive, index);
    }
    handles->limit += MRTI_BLOCK;
}

// The handles are NULL for a pool that is gone.
static void read_handles(MrtiLoader *in, MrtiHandles *handles, const char *what)
{
    uint8_t kinds[MRTI_MAX_KINDS];
    uint32_t kind_count = read_kinds(in, handles, kinds);
    size_t blocks = mrti_read_count(in, 9);
    for (size_t block = 0; mrti_load_ok(in) && block < blocks; block++) {
        uint32_t kind = (uint32_t)mrti_read_number(in, 1), reach = (uint32_t)mrti_read_number(in, 4);
        const unsigned char *generations = mrti_read_items(in, reach, 4);
        if (!mrti_load_require(in, kind < kind_count && reach != 0 && reach <= MRTI_BLOCK, "blocks") ||
            !handles)
            continue;
        uint64_t needed = (uint64_t)(blocks - 1) * MRTI_BLOCK + (block == blocks - 1 ? reach : 1);
        if (needed > handles->capacity)
            fail_full(in, what, needed, handles->capacity);
        else
            fill_block(in, handles, generations, reach);
        if (mrti_load_ok(in))
            handles->block_kinds[block] = kinds[kind];
    }
    if (handles && mrti_load_ok(in))
        mrti_handles_reindex(handles);
}

// Reads a part of `within` into `set`, and gives its size. With no set it is only counted.
static uint32_t read_set(MrtiLoader *in, MrtiBitset *set, const MrtiBitset *within, uint32_t limit)
{
    uint32_t count = 0;
    for (uint32_t word, least = 0; (word = mrti_read_index(in)) != MRTI_NONE; least = word + 1) {
        uint64_t bits = mrti_read_number(in, 8);
        bool sound = bits != 0 && word >= least && word < (set ? limit : MRT_MAX_CAPACITY) / 64;
        if (!mrti_load_require(in, sound && (!set || (bits & ~within->words[word]) == 0), "sets of entities"))
            return 0;
        if (set)
            mrti_bitset_add_word(set, word, bits);
        count += mrti_count_bits(bits);
    }
    return mrti_load_ok(in) ? count : 0;
}

// Every slot must be named once, for a value or for a hole. `slots` is NULL if the type was not packed.
static void place_values(MrtiLoader *in, MrtiStore *store, const unsigned char *slots, uint32_t holes)
{
    MrtEntity *owners = store->owners;
    store->used = store->count + holes;
    for (uint32_t i = 0, from = 0; i < store->used; i++) {
        uint32_t slot = slots ? (uint32_t)mrti_decode(slots + 4 * (size_t)i, 4) : i;
        if (!mrti_load_require(in, slot < store->used && mrt_is_null(owners[slot]), "packed arrays"))
            return;
        if (i < store->count) {
            uint32_t index = mrti_bitset_next(&store->present, from, store->handles->limit);
            owners[slot] = mrti_handle_at(store->handles, index);
            store->slots[index] = slot;
            from = index + 1;
        } else {
            owners[slot].index = MRTI_NONE;
        }
    }
    for (uint32_t i = store->used; slots && i-- > store->count;) {
        uint32_t slot = (uint32_t)mrti_decode(slots + 4 * (size_t)i, 4);
        owners[slot].index = store->hole;
        store->hole = slot;
    }
}

static void convert_values(MrtiLoader *in, const MrtiSavedType *saved, MrtiStore *store,
                           const unsigned char *rows)
{
    MrtiConversion *conversion = mrti_plan_conversion(in, saved, store->type);
    const MrtiTransformKind *kind = store->transform ? store->transform->kind : NULL;
    MRTI_EACH_MEMBER (index, &store->present, store->handles->limit) {
        if (!mrti_load_ok(in) || store->flags == MRTI_TAG)
            return;
        void *value = mrti_value_at(store, index, store->flags, store->size);
        mrti_convert(in, conversion, rows, value);
        rows += saved->size;
        if (kind && kind->accept && !kind->accept(value))
            mrti_load_fail(in, MRT_INVALID, "a value of %s holds a NaN, an infinity or a zero rotation",
                           saved->name);
    }
}

// The store is NULL for a type that is gone.
static void read_store(MrtiLoader *in, const MrtiSavedType *saved, MrtiStore *store)
{
    MrtiBitset *present = store ? &store->present : NULL;
    uint32_t limit = store ? store->handles->limit : 0;
    uint32_t count = read_set(in, present, store ? &store->handles->alive : NULL, limit);
    MrtiBitset *pinned = store && store->transform ? &store->transform->pinned : NULL;
    if (saved->role == MRT_ROLE_TRANSFORM && read_set(in, pinned, present, limit) != 0 && store && !pinned)
        mrti_load_drop(in, store->type->name, "", "it is no longer a transform, so its pins are gone");
    uint32_t holes = saved->packed ? (uint32_t)mrti_read_count(in, 4) : 0;
    const unsigned char *slots = saved->packed ? mrti_read_items(in, (size_t)count + holes, 4) : NULL;
    const unsigned char *rows = mrti_read_items(in, count, saved->size);
    if (!store && count != 0)
        mrti_load_drop(in, saved->name, "", "the type is gone");
    if (!store ||
        !mrti_load_require(in, saved->role != MRT_ROLE_POOL || count == store->handles->count, "pools") ||
        !mrti_load_require(in, (uint64_t)count + holes <= limit, "packed arrays"))
        return;
    if (count > store->capacity) {
        fail_full(in, store->type->name, count, store->capacity);
        return;
    }
    store->count = count;
    MRTI_EACH_BIT (word, present->summary, limit / 64)
        *mrti_occupancy(store, word) |= mrti_bit(store->id);
    // If the capacity has shrunk below the old length, the values still fit once the holes are closed.
    if (store->flags & MRTI_PACKED)
        place_values(in, store, count + holes <= store->capacity ? slots : NULL,
                     count + holes <= store->capacity ? holes : 0);
    if (count != 0)
        convert_values(in, saved, store, rows);
}

static void read_singleton(MrtiLoader *in, const MrtiSavedType *saved, MrtiStore *store)
{
    const unsigned char *row = mrti_read_items(in, 1, saved->size);
    MrtiConversion *conversion = store ? mrti_plan_conversion(in, saved, store->type) : NULL;
    if (!store)
        mrti_load_drop(in, saved->name, "", "the type is gone");
    else if (mrti_load_ok(in))
        mrti_convert(in, conversion, row, store->values);
}

static bool is_alive(const MrtiLoader *in, uint32_t index)
{
    return index < in->world->entities.limit && mrti_bitset_has(&in->world->entities.alive, index);
}

static bool is_living_root(const MrtiLoader *in, const MrtiForest *forest, uint32_t index)
{
    return is_alive(in, index) && mrti_node(forest, index).parent == MRTI_NONE &&
           !mrti_on_ring(forest, index);
}

// Checking each link for a loop would take quadratic time. Instead, every child must hang from some root.
static void read_forest(MrtiLoader *in, const MrtiSavedHierarchy *saved)
{
    MrtiForest *forest = saved->forest;
    uint32_t links = 0;
    for (uint32_t parent; (parent = mrti_read_index(in)) != MRTI_NONE;)
        for (uint32_t child; (child = mrti_read_index(in)) != MRTI_NONE; links++)
            if (forest &&
                mrti_load_require(in, is_alive(in, parent) && is_living_root(in, forest, child), "links"))
                mrti_forest_attach(forest, child, parent, MRTI_NONE);
    if (forest) {
        MRTI_EACH_MEMBER (root, &forest->members, in->world->entities.limit)
            for (uint32_t index = root; forest->nodes[root].parent == MRTI_NONE &&
                                        (index = mrti_next_in_tree(forest, index, root)) != MRTI_NONE;)
                links--;
        mrti_load_require(in, links == 0, "links");
    }
    bool loses_loops = false;
    for (uint32_t child; (child = mrti_read_index(in)) != MRTI_NONE;) {
        uint32_t parent = mrti_read_index(in);
        if (!forest || !forest->wanted)
            loses_loops = true;
        else if (mrti_load_require(in,
                                   is_living_root(in, forest, child) && is_alive(in, parent) &&
                                       mrti_forest_root(forest, parent) == child,
                                   "links"))
            mrti_forest_suspend(forest, child, parent);
    }
    if (loses_loops || links != 0)
        mrti_load_drop(in, saved->name, "",
                       forest ? "loops are refused now, so its suspended links are gone"
                              : "the hierarchy is gone");
}

static void hang_loaded_transforms(MrtiWorld *w, MrtiTransform *t)
{
    const MrtiBitset *present = &t->store->present;
    MRTI_EACH_BIT (word, present->summary, w->entities.limit / 64)
        mrti_propagate_add(t, word, present->words[word]);
    MRTI_EACH_MEMBER (index, present, w->entities.limit)
        mrti_propagate_hang(t, index);
}

void mrti_read_state(MrtiLoader *in)
{
    MrtiWorld *w = in->world;
    read_strings(in);
    read_handles(in, &w->entities, "the world");
    w->any_doomed = read_set(in, &w->doomed, &w->entities.alive, w->entities.limit) != 0;
    for (size_t i = 0; mrti_load_ok(in) && i < in->type_count; i++) {
        const MrtiSavedType *saved = &in->types[i];
        MrtiStore *store = saved->position >= 0 ? mrti_store(w, saved->position) : NULL;
        if (saved->role == MRT_ROLE_POOL)
            read_handles(in, store ? store->handles : NULL, saved->name);
        if (saved->role == MRT_ROLE_SINGLETON)
            read_singleton(in, saved, store);
        else if (saved->role <= MRT_ROLE_POOL)
            read_store(in, saved, store);
    }
    for (size_t h = 0; mrti_load_ok(in) && h < in->hierarchy_count; h++)
        read_forest(in, &in->hierarchies[h]);
    mrti_load_require(in, in->next == in->end, "lengths");
    for (int i = 0; mrti_load_ok(in) && i < in->schema->transform_count; i++)
        hang_loaded_transforms(w, &w->transforms[i]);
}
