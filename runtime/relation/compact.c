/* Packing links by age, and attaching them again to their ends' new indexes. */
#include "extras/compact/compact.h"

#include "base/bytes.h"
#include "relation/relation.h"

// Each exchange puts one link in its place for good. A free number has no place to go to.
static void pack_by_age(MrtiRelation *r)
{
    uint32_t *places = memset(r->sorting, 0xff, r->numbers.limit * sizeof *places), count = 0;
    MRTI_EACH_LINK (link, r)
        places[link] = count++;
    for (uint32_t link = 0; link < r->numbers.limit; link++) {
        for (uint32_t place; (place = places[link]) != link && place != MRTI_NONE;) {
            mrti_swap_bytes((void *)&r->links.records[link], (void *)&r->links.records[place],
                            sizeof(MrtiLinkRecord));
            if (r->size != 0)
                mrti_swap_bytes(mrti_link_value(r, link), mrti_link_value(r, place), r->size);
            places[link] = places[place];
            places[place] = place;
        }
    }
}

static MrtEntity moved_end(const MrtiCompaction *c, MrtEntity end)
{
    return mrti_handle_at(&c->world->entities, c->new_indexes[end.index]);
}

static void move_relations(MrtiCompaction *c)
{
    MRTI_EACH_RELATION (r, c->world) {
        uint32_t count = r->links.by_age.count;
        pack_by_age(r);
        mrti_links_forget(r, c->limit);
        for (const MrtiLinkRecord *link = r->links.records; link != r->links.records + count; link++)
            mrti_link_attach(r, moved_end(c, link->ends[MRTI_FROM]), moved_end(c, link->ends[MRTI_TO]));
    }
}

static void each_link_value(MrtiCompaction *c)
{
    MRTI_EACH_RELATION (r, c->world)
        if (r->size != 0 && mrti_compact_affects(c, r->store->type))
            MRTI_EACH_LINK (link, r)
                mrti_compact_value(c, r->store->type, mrti_link_value(r, link));
}

static void trim_relations(MrtiCompaction *c)
{
    MRTI_EACH_RELATION (r, c->world) {
        mrti_compact_discard(c, r->sorting, (size_t)r->numbers.limit * 2 * sizeof *r->sorting);
        mrti_layout_discard(c->world, &r->numbers.committed, r->numbers.limit);
        if (!r->single)
            mrti_table_trim(c->world, &r->table);
    }
}

MRTI_DEFINE_COMPACT_PART(relation, NULL, move_relations, each_link_value, trim_relations)
