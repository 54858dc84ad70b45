/* How much each type and query holds, and how scattered it is. */
#include "base/report.h"
#include "dynamic/query.h"
#include "event/queue.h"
#include "extras/reflect/reflect.h"
#include "hierarchy/forest.h"
#include "index/index.h"
#include "mortise/internal/list.h"
#include "mortise/internal/tag.h"
#include "mortise/internal/transform.h"
#include "relation/relation.h"

static const MrtType *checked_type(const MrtWorld *w, MrtId id)
{
    const MrtType *type = mrt_world_type(w, id);
    if (!type)
        mrti_report(&mrti_const_inner(w)->desc, MRT_INVALID, MRT_NULL, "cannot use id %d: no type has it",
                    id);
    return type;
}

static const MrtiQueue *queue_by_id(const MrtWorld *w, MrtId id)
{
    return mrti_queue(w, id - mrti_end_of_relations(mrti_const_inner(w)->schema));
}

size_t mrt_world_count(const MrtWorld *w, MrtId id)
{
    const MrtType *type = checked_type(w, id);
    if (!type || type->role == MRT_ROLE_SINGLETON)
        return type ? 1 : 0;
    if (type->role == MRT_ROLE_EVENT)
        return mrti_queue_count(queue_by_id(w, id));
    const MrtiStore *store = mrti_store(w, id);
    if (type->role == MRT_ROLE_RELATION)
        return store->links->by_age.count;
    return type->inherited ? store->tag->count : store->count;
}

/* ---- Runs ---- */

typedef struct RunCount {
    MrtUsage usage;
    uint32_t next_word; ///< The word after the last, if the last ended with a member.
} RunCount;

// Those of some bits of a word whose index comes just after another of them.
static uint64_t index_followers(RunCount *runs, uint32_t word, uint64_t bits)
{
    uint64_t followers = bits & (bits << 1 | (word != 0 && runs->next_word == word));
    runs->next_word = bits >> 63 ? word + 1 : 0;
    return followers;
}

// Those of some followers whose value in a store comes just after that of the index before, or is absent in
// both.
static uint64_t value_followers(const MrtiStore *store, uint32_t word, uint64_t followers)
{
    uint64_t present = store->effective.words[word];
    uint64_t before = present << 1 | ((followers & 1) ? store->effective.words[word - 1] >> 63 : 0);
    followers &= ~(present ^ before);
    if (!(store->flags & MRTI_PACKED))
        return followers;
    for (uint64_t rest = followers & present & (store->offsets[word] == MRTI_SCATTERED ? UINT64_MAX : 1);
         rest != 0;) {
        uint32_t index = word * 64 + mrti_pop_bit(&rest);
        followers ^= store->slots[index] == store->slots[index - 1] + 1 ? 0 : mrti_bit(index);
    }
    return followers;
}

static void count_word(MrtUsage *usage, uint64_t bits, uint64_t followers)
{
    usage->count += mrti_count_bits(bits);
    usage->runs += mrti_count_bits(bits ^ followers);
    usage->scatter = usage->count > 1 ? (float)(usage->runs - 1) / (float)(usage->count - 1) : 0;
}

/* ---- Types ---- */

// What a store takes for each index of a word in which it has a value.
static size_t bytes_per_index(const MrtiStore *store)
{
    size_t bytes = (store->flags & MRTI_PACKED) ? sizeof *store->slots : store->size;
    bytes += (store->flags & MRTI_TRACKED) ? sizeof(MrtTick) : 0;
    bytes += (store->flags & MRTI_HOOKED) ? sizeof *store->phases : 0;
    bytes += store->transform ? store->transform->kind->world_size + sizeof(uint32_t) : 0;
    bytes += store->arena ? sizeof *store->arena->rooms : 0;
    return bytes + store->type->key_count * (sizeof(MrtiChainNode) + sizeof(uint32_t));
}

static MrtUsage store_usage(const MrtiStore *store)
{
    RunCount runs = {.next_word = 0};
    MRTI_EACH_BIT (word, store->effective.summary, mrti_words_for(store->handles->limit)) {
        uint64_t bits = store->effective.words[word];
        count_word(&runs.usage, bits, value_followers(store, word, index_followers(&runs, word, bits)));
        runs.usage.bytes += sizeof bits + 64 * bytes_per_index(store);
    }
    if (store->flags & MRTI_PACKED)
        runs.usage.bytes += store->used * (store->size + (store->keeps_owners ? sizeof *store->owners : 0));
    if (store->arena)
        runs.usage.bytes += store->arena->top * store->arena->size;
    MRTI_EACH_KEY_INDEX (index, store)
        runs.usage.bytes +=
            (index->field->unique ? store->count : index->numbers.count) * sizeof(MrtiKeyEntry);
    return runs.usage;
}

MrtUsage mrt_type_usage(const MrtWorld *w, MrtId id)
{
    const MrtType *type = checked_type(w, id);
    if (!type)
        return (MrtUsage){.count = 0};
    size_t count = mrt_world_count(w, id);
    if (type->role == MRT_ROLE_SINGLETON)
        return (MrtUsage){.count = count, .bytes = type->size, .runs = 1};
    if (type->role == MRT_ROLE_EVENT)
        return (MrtUsage){.count = count, .bytes = count * type->size};
    if (type->role != MRT_ROLE_RELATION)
        return store_usage(mrti_store(w, id));
    size_t each = sizeof(MrtiLinkRecord) + 2 * sizeof(uint32_t) + type->size;
    return (MrtUsage){.count = count, .bytes = mrti_relation(mrti_const_inner(w), id)->numbers.limit * each};
}

size_t mrt_world_bytes(const MrtWorld *w)
{
    // Each array ends inside a page, and a type has a few of them.
    enum { SLACK = 4 * 4096 };
    const MrtiWorld *inner = mrti_const_inner(w);
    // A generation, a time of birth and scratch space, and a node in each hierarchy.
    size_t per_index = 4 * sizeof(uint32_t) + sizeof *inner->born +
                       (size_t)inner->schema->hierarchy_count * sizeof *inner->forests->nodes;
    size_t bytes = 4 * SLACK + inner->entities.limit * per_index + inner->strings.used +
                   ((size_t)inner->strings.count + inner->strings.lookup_size) * sizeof(uint32_t);
    for (MrtId id = 0; mrt_world_type(w, id); id++) {
        bytes += SLACK + mrt_type_usage(w, id).bytes;
        if (mrt_world_type(w, id)->role == MRT_ROLE_RELATION && mrt_world_count(w, id) != 0)
            bytes += inner->entities.limit * 2 * sizeof(MrtiChain);
    }
    return bytes;
}

/* ---- Queries ---- */

// Lists each store whose values the query reads, and returns their number. The description is valid.
static size_t list_read_stores(const MrtWorld *w, const MrtQueryDesc *desc, const MrtiStore **stores)
{
    uint64_t mask[MRTI_MAX_IDS / 64 + 1] = {0};
    MrtId id_count = mrti_const_inner(w)->schema->id_count;
    for (size_t i = 0; i < desc->with_count; i++)
        mrti_mask_add(mask, id_count, desc->with[i]);
    for (size_t i = 0; i < desc->changed_count; i++)
        mrti_mask_add(mask, id_count, desc->changed[i]);
    for (size_t i = 0; desc->declared && i < desc->declared->term_count; i++)
        if (desc->declared->terms[i].reads)
            mrti_mask_add(mask, id_count, desc->declared->terms[i].id);
    size_t count = 0;
    MRTI_EACH_BIT (id, mask, (uint32_t)id_count)
        if (mrti_has_values(mrti_store(w, (MrtId)id)))
            stores[count++] = mrti_store(w, (MrtId)id);
    return count;
}

static size_t bytes_read(const MrtiStore *store, uint32_t word, uint64_t bits)
{
    bits &= store->present.words[word];
    size_t bytes =
        mrti_count_bits(bits) * (store->transform ? store->transform->kind->world_size : store->size);
    while (store->arena && bits != 0) {
        const MrtiList *list = mrti_store_value(store, word * 64 + mrti_pop_bit(&bits));
        bytes += list->count * store->arena->size;
    }
    return bytes;
}

MrtUsage mrt_query_usage(const MrtWorld *w, const MrtQueryDesc *desc)
{
    MrtQuery it = mrt_query_begin(w, desc);
    const MrtiStore *stores[2 * MRT_MAX_QUERY_IDS];
    size_t store_count = desc && it.cursor.term_count != MRTI_NONE ? list_read_stores(w, desc, stores) : 0;
    RunCount runs = {.next_word = 0};
    uint32_t word;
    for (uint64_t bits; (bits = mrti_query_next_word(&it, &word)) != 0;) {
        uint64_t followers = index_followers(&runs, word, bits);
        for (size_t i = 0; i < store_count; i++) {
            followers = value_followers(stores[i], word, followers);
            runs.usage.bytes += bytes_read(stores[i], word, bits);
        }
        count_word(&runs.usage, bits, followers);
    }
    return runs.usage;
}
