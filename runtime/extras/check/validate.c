/* The invariant checker. It works out afresh what the world keeps derived, and compares. */
#include "../hooks.h"
#include "../layout.h"
#include "../propagate.h"
#include "mortise/internal/extras.h"

#define REQUIRE(condition, fault)                                                                            \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            return fault;                                                                                    \
    } while (0)

#define PASS_ON(check)                                                                                       \
    do {                                                                                                     \
        const char *fault = check;                                                                           \
        if (fault)                                                                                           \
            return fault;                                                                                    \
    } while (0)

static const char *check_living_set(const MrtiHandles *handles, const MrtiBitset *set, uint32_t *count)
{
    *count = 0;
    for (uint32_t word = 0; word < handles->limit / 64; word++) {
        bool summarised = (set->summary[word / 64] & mrti_bit(word)) != 0;
        REQUIRE(summarised == (set->words[word] != 0), "a bitset's summary is wrong");
        REQUIRE((set->words[word] & ~handles->alive.words[word]) == 0, "a bitset holds a dead index");
        *count += mrti_count_bits(set->words[word]);
    }
    return NULL;
}

static const char *check_word(const MrtiHandles *handles, uint32_t word, uint32_t *retired)
{
    uint64_t alive = 0, available = 0;
    for (uint32_t index = word * 64; index < word * 64 + 64; index++) {
        uint32_t generation = handles->generations[index];
        REQUIRE(generation == 0 || index < handles->capacity, "an index past the capacity was issued");
        if (generation & 1)
            alive |= mrti_bit(index);
        else if (generation == MRTI_RETIRED)
            ++*retired;
        else if (index < handles->capacity)
            available |= mrti_bit(index);
    }
    REQUIRE(handles->alive.words[word] == alive, "the living set disagrees with the generations");
    REQUIRE(mrti_free_indexes(handles, word) == available, "the free indexes disagree with the generations");
    return NULL;
}

static const char *check_kind(const MrtiHandles *handles, uint32_t kind, uint32_t *open_count)
{
    MrtiBitset open = mrti_open_words(handles, kind);
    uint32_t words = handles->limit / 64, lowest = mrti_bitset_next(&open, 0, words);
    const MrtiKind *own = &handles->kinds[kind];
    REQUIRE(~own->lowest == lowest, "a kind's lowest open word is wrong");
    uint32_t second = own->second != MRTI_NO_SECOND ? ~own->second : MRTI_NONE;
    REQUIRE(own->second == 0 || second == mrti_bitset_next(&open, lowest + 1, words),
            "a kind's second open word is wrong");
    MRTI_EACH_MEMBER (word, &open, words) {
        REQUIRE(handles->block_kinds[word / MRTI_BLOCK_WORDS] == kind &&
                    mrti_free_indexes(handles, word) != 0,
                "a kind lists a word that is not open to it");
        --*open_count;
    }
    return NULL;
}

static const char *check_handles(const MrtiHandles *handles)
{
    uint32_t count, retired = 0, open_count = 0;
    for (uint32_t block = 0; block < handles->limit / MRTI_BLOCK; block++) {
        uint64_t alive = 0, available = 0;
        for (uint32_t word = block * MRTI_BLOCK_WORDS; word < (block + 1) * MRTI_BLOCK_WORDS; word++) {
            PASS_ON(check_word(handles, word, &retired));
            alive |= handles->alive.words[word];
            available |= mrti_free_indexes(handles, word);
            open_count += mrti_free_indexes(handles, word) != 0;
        }
        REQUIRE(mrti_bitset_has(&handles->unused_blocks, block) == (alive == 0 && available != 0),
                "the set of unused blocks is wrong");
    }
    for (uint32_t kind = 0; kind < handles->kind_count; kind++)
        PASS_ON(check_kind(handles, kind, &open_count));
    REQUIRE(open_count == 0, "a free index belongs to no kind");
    PASS_ON(check_living_set(handles, &handles->alive, &count));
    REQUIRE(handles->count == count && handles->retired == retired, "a count of handles is wrong");
    return NULL;
}

static const char *check_slots(const MrtiStore *store)
{
    REQUIRE(store->count <= store->used && store->used <= store->capacity,
            "a packed array's length is wrong");
    MRTI_EACH_MEMBER (index, &store->present, store->handles->limit) {
        uint32_t slot = store->slots[index];
        REQUIRE(slot < store->used && mrt_same(store->owners[slot], mrti_handle_at(store->handles, index)),
                "a packed value has the wrong owner");
    }
    // The list has no end mark. If it came back to a hole, it would go on to meet its last hole early.
    uint32_t holes = store->used - store->count, last = MRTI_NONE;
    for (uint32_t i = 0, hole = store->hole; i < holes; i++, hole = store->owners[last].index) {
        REQUIRE(hole < store->used && store->owners[hole].generation == 0, "the list of holes is broken");
        last = hole;
    }
    for (uint32_t i = 1, hole = store->hole; i < holes; i++, hole = store->owners[hole].index)
        REQUIRE(hole != last, "the list of holes has a loop");
    return NULL;
}

static const char *check_ticks(const MrtiWorld *w, const MrtiStore *store)
{
    const MrtiTicks *ticks = &store->ticks;
    MRTI_EACH_MEMBER (index, &store->present, store->handles->limit) {
        MrtTick own = ticks->of_index[index], word = ticks->of_word[index / 64];
        REQUIRE((own != 0 || w->replaced_at != 0) && own <= word &&
                    word <= ticks->of_group[index / 64 / 64] && word <= w->tick,
                "a change tick is out of order");
    }
    return NULL;
}

static const char *check_store(const MrtiWorld *w, const MrtiStore *store)
{
    uint32_t count;
    PASS_ON(check_living_set(store->handles, &store->present, &count));
    REQUIRE(store->count == count && count <= store->capacity, "a type's count is wrong");
    for (uint32_t word = 0; word < store->handles->limit / 64; word++)
        REQUIRE(((*mrti_occupancy(store, word) & mrti_bit(store->id)) != 0) ==
                    (store->present.words[word] != 0),
                "a word's mask of types is wrong");
    if (store->flags & MRTI_PACKED)
        PASS_ON(check_slots(store));
    if (store->flags & MRTI_TRACKED)
        PASS_ON(check_ticks(w, store));
    if ((store->flags & MRTI_HOOKED) && w->callbacks == 0)
        for (uint32_t index = 0; index < store->handles->limit; index++)
            REQUIRE(store->phases[index] == MRTI_SETTLED, "a hook was left unfinished");
    return NULL;
}

static bool is_member(const MrtiWorld *w, const MrtiForest *forest, uint32_t index)
{
    return index < w->entities.limit && mrti_bitset_has(&forest->members, index);
}

static const char *check_children(const MrtiWorld *w, const MrtiForest *forest, uint32_t parent)
{
    const MrtiNode *nodes = forest->nodes;
    uint32_t count = 0, last = MRTI_NONE;
    for (uint32_t child = nodes[parent].first_child; child != MRTI_NONE; child = nodes[child].next) {
        REQUIRE(is_member(w, forest, child) && nodes[child].parent == parent, "a child has the wrong parent");
        REQUIRE(count == 0 || nodes[child].previous == last, "a child has the wrong previous sibling");
        REQUIRE(++count <= nodes[parent].child_count, "a parent has too many children");
        last = child;
    }
    REQUIRE(mrti_bitset_has(&forest->parents, parent) == (count != 0), "the set of parents is wrong");
    REQUIRE(count == nodes[parent].child_count, "a parent has too few children");
    REQUIRE(count == 0 || nodes[nodes[parent].first_child].previous == last, "a last child is lost");
    return NULL;
}

static const char *check_forest(const MrtiWorld *w, const MrtiForest *forest)
{
    uint32_t members, on_rings = 0;
    PASS_ON(check_living_set(&w->entities, &forest->members, &members));
    if (forest->wanted)
        PASS_ON(check_living_set(&w->entities, &forest->ring, &on_rings));
    MRTI_EACH_MEMBER (index, &forest->members, w->entities.limit)
        PASS_ON(check_children(w, forest, index));
    MRTI_EACH_MEMBER (root, &forest->members, w->entities.limit) {
        if (forest->nodes[root].parent != MRTI_NONE)
            continue;
        for (uint32_t index = root; index != MRTI_NONE; index = mrti_next_in_tree(forest, index, root))
            members--;
        uint32_t up = mrti_requested_parent(forest, root);
        REQUIRE(up == MRTI_NONE || mrti_forest_root(forest, up) == root,
                "a link is suspended without a loop");
        for (; up != MRTI_NONE; up = forest->nodes[up].parent, on_rings--)
            REQUIRE(mrti_on_ring(forest, up), "an entity on a loop is not marked");
    }
    REQUIRE(members == 0, "an entity hangs from no root");
    REQUIRE(on_rings == 0, "an entity is marked as on a loop that is gone");
    return NULL;
}

static const char *check_source(const MrtiWorld *w, const MrtiTransform *t, uint32_t index)
{
    uint32_t parent = mrti_bitset_has(&t->pinned, index) ? MRTI_NONE : mrti_node(t->forest, index).parent;
    uint32_t source = t->sources[index];
    REQUIRE(source == mrti_source_under(t, parent), "a transform hangs from the wrong entity");
    REQUIRE(mrti_bitset_has(&t->ahead_of_source, index) == (source != MRTI_NONE && source > index),
            "a flush would compose in the wrong order");
    REQUIRE(!mrti_bitset_has(&t->measured, index) || mrti_bitset_has(&t->covered, index),
            "an extent is not covered");
    if (source == MRTI_NONE)
        return NULL;
    const MrtTick *ticks = t->store->ticks.of_index;
    if (mrti_bitset_has(&t->dirty, source))
        REQUIRE(mrti_bitset_has(&t->dirty, index) && (ticks[source] != w->tick || ticks[index] == w->tick),
                "a write did not reach a child");
    REQUIRE(!mrti_bitset_has(&t->measured, source) ||
                (index >= t->extents[source].first && index < t->extents[source].end),
            "a child lies outside its parent's extent");
    return NULL;
}

static const char *check_transform(const MrtiWorld *w, const MrtiTransform *t)
{
    const MrtiBitset *subsets[] = {&t->pinned, &t->ahead_of_source, &t->covered, &t->measured, &t->dirty};
    uint32_t count = 0;
    for (size_t i = 0; i < sizeof subsets / sizeof subsets[0]; i++) {
        PASS_ON(check_living_set(&w->entities, subsets[i], &count));
        MRTI_EACH_MEMBER (index, subsets[i], w->entities.limit)
            REQUIRE(mrti_transform_has(t, index), "a removed transform left a mark behind");
    }
    REQUIRE(count == 0 || t->any_dirty, "a flush would miss a dirty transform");
    MRTI_EACH_MEMBER (index, &t->store->present, w->entities.limit)
        PASS_ON(check_source(w, t, index));
    return NULL;
}

const char *mrti_world_validate(const MrtiWorld *w)
{
    const MrtiSchema *schema = w->schema;
    PASS_ON(check_handles(&w->entities));
    for (MrtId id = 0; id < schema->id_count; id++)
        PASS_ON(check_store(w, mrti_store(w, id)));
    for (MrtId position = mrti_first_pool(schema); position < mrti_store_count(schema); position++) {
        const MrtiStore *pool = mrti_store(w, position);
        PASS_ON(check_handles(pool->handles));
        PASS_ON(check_store(w, pool));
        REQUIRE(pool->count == pool->handles->count, "a pool has a key without a value");
    }
    for (int h = 0; h < schema->hierarchy_count; h++)
        PASS_ON(check_forest(w, &w->forests[h]));
    for (int i = 0; i < schema->transform_count; i++)
        PASS_ON(check_transform(w, &w->transforms[i]));
    uint32_t count;
    PASS_ON(check_living_set(&w->entities, &w->doomed, &count));
    REQUIRE(count == 0 || w->any_doomed, "the sweep would miss an entity");
    PASS_ON(check_living_set(&w->entities, &w->dying, &count));
    REQUIRE(count == w->victim_count && (count == 0 || w->callbacks != 0), "a destroy was left unfinished");
    for (MrtString string = 1; string <= w->strings.count; string++)
        REQUIRE(mrti_string_find(w, mrti_string_text(w, string)) == string, "a string cannot be found");
    return NULL;
}
