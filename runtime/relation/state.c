#include "relation/state.h"

#include "base/guard.h"
#include "base/merge_sort.h"
#include "base/report.h"
#include "extras/check/compare.h"
#include "extras/check/validate.h"
#include "extras/copy/clone.h"
#include "extras/save/writer.h"

/* ---- Copying ---- */

static MrtStatus prepare_relations_copy(const MrtiCopy *copy)
{
    MRTI_EACH_RELATION (to, copy->dst) {
        const MrtiRelation *from = mrti_same_relation(copy->src, copy->dst, to);
        uint32_t count = from->numbers.count;
        MrtStatus status = mrti_copy_check_capacity(copy, to->store->type->name, count, to->capacity);
        if (status == MRT_OK)
            status = mrti_copy_commit(copy, &to->numbers.committed,
                                      mrti_copy_keeps_numbers(to, from) ? from->numbers.limit : count);
        if (status == MRT_OK && !to->single)
            status = mrti_copy_commit(copy, &to->table.committed, count);
        if (status != MRT_OK)
            return status;
    }
    return MRT_OK;
}

static void copy_link_arrays(MrtiRelation *dst, const MrtiRelation *src, MrtiLimits limits)
{
    // The chains of the entities that are linked in both worlds are overwritten below.
    MRTI_EACH_BIT (word, dst->linked.summary, limits.dst / 64) {
        uint64_t unlinked = dst->linked.words[word] & ~(word < limits.src / 64 ? src->linked.words[word] : 0);
        while (unlinked != 0) {
            uint32_t index = word * 64 + mrti_pop_bit(&unlinked);
            dst->links.chains[MRTI_FROM][index].count = dst->links.chains[MRTI_TO][index].count = 0;
        }
    }
    mrti_copy_bitset(&dst->linked, &src->linked, limits);
    mrti_copy_bitset(&dst->store->present, &src->store->present, limits);
    for (int end = 0; end < (src->symmetric ? 1 : 2); end++)
        mrti_copy_members(dst->links.chains[end], src->links.chains[end], sizeof(MrtiChain), &src->linked,
                          limits.src);
    mrti_copy_prefix(dst->links.records, src->links.records, 0, src->numbers.limit, sizeof(MrtiLinkRecord));
    mrti_copy_prefix(dst->links.successors, src->links.successors, 0, src->numbers.limit,
                     2 * sizeof *dst->links.successors);
    mrti_numbers_copy(&dst->numbers, &src->numbers);
    if (!src->single)
        mrti_table_copy(&dst->table, &src->table);
    dst->links.by_age = src->links.by_age;
    dst->links.newest = src->links.newest;
}

void mrti_copy_links(MrtiRelation *dst, const MrtiRelation *src, MrtiLimits limits)
{
    if (mrti_copy_keeps_numbers(dst, src)) {
        copy_link_arrays(dst, src, limits);
        return;
    }
    mrti_links_forget(dst, limits.dst);
    MRTI_EACH_LINK (link, src)
        mrti_link_attach(dst, src->links.records[link].ends[MRTI_FROM],
                         src->links.records[link].ends[MRTI_TO]);
}

void mrti_copy_relation(MrtiRelation *dst, const MrtiRelation *src, MrtiLimits limits)
{
    mrti_copy_links(dst, src, limits);
    if (mrti_copy_keeps_numbers(dst, src)) {
        mrti_copy_prefix(dst->links.values, src->links.values, 0, src->numbers.limit, src->size);
    } else if (src->size != 0) {
        uint32_t age = 0;
        MRTI_EACH_LINK (link, src)
            memcpy(dst->links.values + age++ * src->size, src->links.values + link * src->size, src->size);
    }
}

static void copy_relations(const MrtiCopy *copy)
{
    MRTI_EACH_RELATION (to, copy->dst)
        mrti_copy_relation(to, mrti_same_relation(copy->src, copy->dst, to), copy->entities);
}

/* ---- Writing and comparing ---- */

static void write_relation(MrtiWriter *out, const MrtiWorld *w, const void *item)
{
    (void)w;
    const MrtiRelation *r = item;
    if (r->links.by_age.count == 0)
        return;
    mrti_write_number(out, r->symmetric, 1);
    mrti_write_u32(out, r->links.by_age.count);
    MRTI_EACH_LINK (link, r) {
        const MrtEntity *ends = r->links.records[link].ends;
        mrti_write_number(out, (uint64_t)ends[MRTI_TO].index << 32 | ends[MRTI_FROM].index, 8);
        if (r->size != 0)
            mrti_write_array(out, r->store->type, mrti_link_value(r, link), 1);
    }
}

static void write_relations(MrtiWriter *out, const MrtiWorld *w)
{
    MRTI_EACH_RELATION (r, w)
        mrti_write_section(out, MRTI_SECTION_LINKS, r->store->type->name, write_relation, w, r);
}

static bool links_from_differ(MrtiComparing *c, const MrtiRelation *a, const MrtiRelation *b, uint32_t index)
{
    const MrtType *type = a->store->type;
    const MrtiChain *in_a = &a->links.chains[MRTI_FROM][index], *in_b = &b->links.chains[MRTI_FROM][index];
    if (in_a->count != in_b->count)
        return mrti_found_difference(c, type->name, "the number of links from it differs");
    uint32_t other = mrti_chain_first(in_b);
    MRTI_EACH_IN_CHAIN (node, mrti_link_nodes(&a->links), in_a) {
        if (mrti_other_end(mrti_link_nodes(&a->links), node).index !=
            mrti_other_end(mrti_link_nodes(&b->links), other).index)
            return mrti_found_difference(c, type->name,
                                         "it is linked to other entities, or in another order");
        if (a->size != 0 && mrti_values_differ(c, type, mrti_link_value(a, mrti_link_of(node)),
                                               mrti_link_value(b, mrti_link_of(other))))
            return true;
        other = mrti_link_nodes(&b->links)[other].next;
    }
    return false;
}

static bool entity_links_differ(MrtiComparing *c, uint32_t index)
{
    MRTI_EACH_RELATION (a, c->a)
        if (links_from_differ(c, a, mrti_same_relation(c->b, c->a, a), index))
            return true;
    return false;
}

// Every entity has the same links by now.
static bool link_ages_differ(MrtiComparing *c)
{
    MRTI_EACH_RELATION (a, c->a) {
        const MrtiRelation *b = mrti_same_relation(c->b, c->a, a);
        uint32_t other = mrti_oldest_link(b);
        MRTI_EACH_LINK (link, a) {
            if (memcmp(a->links.records[link].ends, b->links.records[other].ends, 2 * sizeof(MrtEntity)) != 0)
                return mrti_found_difference(c, a->store->type->name,
                                             "its links were made in another order or direction");
            other = mrti_newer_link(b, other);
        }
    }
    return false;
}

/* ---- Validating ---- */

static const char *check_link_chain(const MrtiRelation *r, const MrtiChain *chain)
{
    return mrti_chain_check(mrti_link_nodes(&r->links), chain, r->numbers.limit * MRTI_NODES_PER_LINK,
                            r->links.newest);
}

static const char *check_links_of(const MrtiRelation *r, uint32_t index, uint64_t *nodes)
{
    uint32_t from = r->links.chains[MRTI_FROM][index].count, to = r->links.chains[MRTI_TO][index].count;
    MRTI_REQUIRE(mrti_bitset_has(&r->store->present, index) == (from != 0) &&
                     mrti_bitset_has(&r->linked, index) == (from != 0 || to != 0),
                 "a set of linked entities is wrong");
    MRTI_REQUIRE(!r->single || from <= 1, "an entity has several links of a single relation");
    for (int end = 0; end < (r->symmetric ? 1 : 2); end++) {
        const MrtiChain *chain = &r->links.chains[end][index];
        MRTI_PASS_ON(check_link_chain(r, chain));
        *nodes += chain->count;
        MRTI_EACH_IN_CHAIN (node, mrti_link_nodes(&r->links), chain)
            MRTI_REQUIRE(r->links.records[mrti_link_of(node)].ends[node & 1].index == index &&
                             *mrti_successor(&r->links, node) == mrti_link_nodes(&r->links)[node].next &&
                             mrti_link_nodes(&r->links)[node].stamp == mrti_link_stamp(r, mrti_link_of(node)),
                         "a link is in the wrong chain");
    }
    return NULL;
}

static const char *check_relation(const MrtiWorld *w, const MrtiRelation *r)
{
    uint32_t count = r->links.by_age.count;
    bool in_hook = !mrti_may(w, MRTI_WHOLE_WORLD);
    MRTI_PASS_ON(check_link_chain(r, &r->links.by_age));
    MRTI_REQUIRE(count <= r->capacity && (in_hook || count == r->numbers.count) &&
                     (r->single || count == r->table.count),
                 "a relation's count is wrong");
    MRTI_PASS_ON(mrti_validate_set(&w->entities, &r->linked, &count));
    MRTI_PASS_ON(mrti_validate_set(&w->entities, &r->store->present, &count));
    uint64_t nodes = 0;
    for (uint32_t index = 0; index < w->entities.limit; index++)
        MRTI_PASS_ON(check_links_of(r, index, &nodes));
    MRTI_EACH_LINK (link, r) {
        MrtEntity from = r->links.records[link].ends[MRTI_FROM], to = r->links.records[link].ends[MRTI_TO];
        MRTI_REQUIRE(mrti_alive(&w->entities, from) && mrti_alive(&w->entities, to), "a link has a dead end");
        MRTI_REQUIRE(mrti_link_between(r, from.index, to.index) == link, "a link cannot be found");
        MRTI_REQUIRE(!r->phases || in_hook || r->phases[link] == MRTI_HOOK_IDLE,
                     "a hook was left unfinished");
        nodes -= r->symmetric && from.index == to.index ? 1 : 2;
    }
    MRTI_REQUIRE(nodes == 0, "a link is missing from a chain");
    return NULL;
}

static const char *validate_relations(const MrtiWorld *w)
{
    MRTI_EACH_RELATION (r, w)
        MRTI_PASS_ON(check_relation(w, r));
    MRTI_EACH_RELATION (r, w)
        if (r->store->type->partly_live)
            MRTI_EACH_LINK (link, r)
                MRTI_PASS_ON(mrti_validate_value(w->schema, r->store->type, mrti_link_value(r, link)));
    return NULL;
}

/* ---- Cloning ---- */

// `node` is in the chain of links from an original.
static bool is_cloned(const MrtiCloning *c, const MrtiRelation *from, uint32_t node)
{
    uint32_t other = mrti_other_end(mrti_link_nodes(&from->links), node).index;
    if (mrti_clone_includes(c, other)) // A symmetric link is then met twice, once by each of its nodes.
        return node % MRTI_NODES_PER_LINK == MRTI_FROM;
    return c->src == c->dst && !mrti_dying(c->src, other) && !(from->single && from->symmetric);
}

// Counts the links that the clones get, and lists them unless `links` is NULL.
static uint32_t find_cloned_links(const MrtiCloning *c, const MrtiRelation *from, uint32_t *links)
{
    uint32_t count = 0;
    for (uint32_t i = 0; from->links.by_age.count != 0 && i < c->count; i++) {
        MRTI_EACH_IN_CHAIN (node, mrti_link_nodes(&from->links),
                            &from->links.chains[MRTI_FROM][c->originals[i]]) {
            if (!is_cloned(c, from, node))
                continue;
            if (links)
                links[count] = mrti_link_of(node);
            count++;
        }
    }
    return count;
}

static void each_cloned_link_value(const MrtiCloning *c, MrtiVisitValue *visit, void *context)
{
    MRTI_EACH_RELATION (to, c->dst) {
        const MrtiRelation *from = mrti_same_relation(c->src, c->dst, to);
        uint32_t count = to->size != 0 ? find_cloned_links(c, from, to->sorting) : 0;
        for (uint32_t i = 0; i < count; i++)
            visit(to->store->type, mrti_link_value(from, to->sorting[i]), context);
    }
}

static MrtStatus reserve_cloned_links(MrtiCloning *c)
{
    MRTI_EACH_RELATION (to, c->dst) {
        uint32_t count = find_cloned_links(c, mrti_same_relation(c->src, c->dst, to), NULL);
        uint32_t room =
            mrti_min(to->capacity - to->links.by_age.count, to->numbers.capacity - to->numbers.count);
        if (count > room)
            return mrti_report(&c->dst->desc, MRT_FULL, MRT_NULL,
                               "cannot add %lu link%s of %s: it has room for %lu more (its capacity is %lu)",
                               (unsigned long)count, mrti_plural(count), to->store->type->name,
                               (unsigned long)room, (unsigned long)to->capacity);
        if (!mrti_links_reserve(c->dst, to, count))
            return mrti_refuse(c->dst, MRT_NO_MEMORY, MRT_NULL, "link by", to->store->type->name);
    }
    c->each_link_value = each_cloned_link_value;
    return MRT_OK;
}

typedef struct ListedLinks {
    const MrtiRelation *relation;
    const uint32_t *links;
} ListedLinks;

static int by_link_age(uint32_t a, uint32_t b, void *context)
{
    const ListedLinks *listed = context;
    return mrti_link_stamp(listed->relation, listed->links[a]) >
           mrti_link_stamp(listed->relation, listed->links[b]);
}

static MrtEntity cloned_end(const MrtiCloning *c, MrtEntity end)
{
    uint32_t clone = mrti_clone_of(c, end.index);
    return clone != MRTI_NONE ? mrti_handle_at(&c->dst->entities, clone) : end;
}

static void clone_relations(MrtiCloning *c)
{
    MRTI_EACH_RELATION (to, c->dst) {
        const MrtiRelation *from = mrti_same_relation(c->src, c->dst, to);
        uint32_t *links = to->sorting, count = find_cloned_links(c, from, links), *next = links + count;
        for (uint32_t i = 0; i < count; i++)
            next[i] = i + 1 < count ? i + 1 : MRTI_NONE;
        uint32_t i =
            count != 0 ? mrti_merge_sort(next, 0, by_link_age, &(ListedLinks){from, links}) : MRTI_NONE;
        for (; i != MRTI_NONE; i = next[i]) {
            const MrtEntity *ends = from->links.records[links[i]].ends;
            uint32_t link =
                mrti_link_attach(to, cloned_end(c, ends[MRTI_FROM]), cloned_end(c, ends[MRTI_TO]));
            if (to->size != 0)
                mrti_clone_value(c, to->store->type, mrti_link_value(to, link),
                                 mrti_link_value(from, links[i]));
            if (to->phases)
                to->phases[link] = MRTI_HOOK_ADDED_PENDING;
        }
    }
}

MRTI_DEFINE_STATE_PART(relation, prepare_relations_copy, copy_relations, write_relations, entity_links_differ,
                       link_ages_differ, validate_relations, NULL, reserve_cloned_links, clone_relations)
