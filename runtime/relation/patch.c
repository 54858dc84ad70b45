/* A relation in a patch is a list of edits, oldest link first, that go through the old links with a cursor.
 * After the last edit, the links from the cursor on are kept. */
#include "extras/patch/values.h"
#include "relation/relation.h"

typedef enum LinkEdit { KEEP_LINKS, CHANGE_LINK, INSERT_LINK, GO_TO_LINK, GO_TO_END, LINK_EDITS } LinkEdit;

static bool has_ends(const MrtiRelation *r, uint32_t link, uint32_t from, uint32_t to)
{
    return link != MRTI_NONE && r->links.records[link].ends[MRTI_FROM].index == from &&
           r->links.records[link].ends[MRTI_TO].index == to;
}

// Which end of a symmetric link is the first is state too.
static uint32_t find_old_link(const MrtiWorld *w, const MrtiRelation *r, uint32_t from, uint32_t to)
{
    uint32_t link = from < w->entities.limit ? mrti_link_between(r, from, to) : MRTI_NONE;
    return has_ends(r, link, from, to) ? link : MRTI_NONE;
}

/* ---- Writing ---- */

// `*kept` counts the links before this edit that stay as they are.
static void put_link_edit(MrtiPatchWriter *out, uint32_t *kept, LinkEdit edit)
{
    if (*kept != 0) {
        mrti_put_choice(out, KEEP_LINKS);
        mrti_put_number(out, *kept);
    }
    *kept = 0;
    mrti_put_choice(out, edit);
}

static void put_relation(MrtiPatchWriter *out, const MrtiRelation *before, const MrtiRelation *after)
{
    const MrtType *type = after->store->type;
    MrtiSavedBytes saved;
    mrti_find_saved_bytes(&saved, type);
    uint32_t cursor = mrti_oldest_link(before), kept = 0;
    MRTI_EACH_LINK (link, after) {
        const MrtEntity *ends = after->links.records[link].ends;
        uint32_t from = ends[MRTI_FROM].index, to = ends[MRTI_TO].index, old = cursor;
        if (!has_ends(before, cursor, from, to)) {
            old = find_old_link(out->from, before, from, to);
            put_link_edit(out, &kept, old != MRTI_NONE ? GO_TO_LINK : INSERT_LINK);
            mrti_put_number(out, from);
            mrti_put_number(out, to);
        }
        if (old == MRTI_NONE) {
            mrti_put_value(out, type, type->defaults, mrti_link_value(after, link));
            continue;
        }
        if (mrti_saved_equal(&saved, mrti_link_value(before, old), mrti_link_value(after, link))) {
            kept++;
        } else {
            put_link_edit(out, &kept, CHANGE_LINK);
            mrti_put_value(out, type, mrti_link_value(before, old), mrti_link_value(after, link));
        }
        cursor = mrti_newer_link(before, old);
    }
    if (cursor != MRTI_NONE)
        put_link_edit(out, &kept, GO_TO_END);
    mrti_put_end(out);
}

static void put_relations(MrtiPatchWriter *out)
{
    MRTI_EACH_RELATION (after, out->to)
        put_relation(out, mrti_same_relation(out->from, out->to, after), after);
}

/* ---- Reading ---- */

// Returns the link's number, or MRTI_NONE after a failure.
static uint32_t append_link(MrtiPatchReader *reader, MrtiRelation *r, uint32_t from, uint32_t to)
{
    const MrtiHandles *entities = &reader->in.world->entities;
    const char *name = r->store->type->name;
    bool alive = mrti_index_alive(entities, from) && mrti_index_alive(entities, to);
    if (!mrti_patch_require(reader, alive && mrti_link_fits(r, from, to), "links") ||
        !mrti_patch_fits(reader, name, r->links.by_age.count + 1, r->capacity) ||
        !mrti_patch_reserved(reader, mrti_links_reserve(reader->in.world, r, 1), name))
        return MRTI_NONE;
    return mrti_link_attach(r, mrti_handle_at(entities, from), mrti_handle_at(entities, to));
}

// Carries over the link at the cursor, and returns the next cursor.
static uint32_t carry_link(MrtiPatchReader *reader, const MrtiRelation *before, MrtiRelation *after,
                           uint32_t cursor, bool changes)
{
    if (!mrti_patch_require(reader, cursor != MRTI_NONE, "links"))
        return MRTI_NONE;
    const MrtEntity *ends = before->links.records[cursor].ends;
    uint32_t link = append_link(reader, after, ends[MRTI_FROM].index, ends[MRTI_TO].index);
    if (link == MRTI_NONE)
        return MRTI_NONE;
    if (changes)
        mrti_take_value(reader, after->store->type, mrti_link_value(before, cursor),
                        mrti_link_value(after, link));
    else if (after->size != 0)
        memcpy(after->links.values + link * after->size, before->links.values + cursor * after->size,
               after->size);
    return mrti_newer_link(before, cursor);
}

static void take_link_edits(MrtiPatchReader *reader, const MrtiRelation *before, MrtiRelation *after)
{
    const MrtType *type = after->store->type;
    uint32_t cursor = mrti_oldest_link(before);
    for (uint32_t edit; (edit = mrti_take_choice(reader, LINK_EDITS)) != MRTI_NONE;) {
        if (edit == KEEP_LINKS || edit == CHANGE_LINK) {
            uint32_t count = edit == KEEP_LINKS ? mrti_take_number(reader, before->links.by_age.count) : 1;
            while (count-- > 0)
                cursor = carry_link(reader, before, after, cursor, edit == CHANGE_LINK);
        } else if (edit == GO_TO_END) {
            cursor = MRTI_NONE;
        } else {
            uint32_t from = mrti_take_number(reader, UINT32_MAX), to = mrti_take_number(reader, UINT32_MAX);
            uint32_t link = edit == INSERT_LINK ? append_link(reader, after, from, to) : MRTI_NONE;
            if (link != MRTI_NONE)
                mrti_take_value(reader, type, type->defaults, mrti_link_value(after, link));
            else
                cursor = find_old_link(reader->from, before, from, to);
        }
    }
    while (cursor != MRTI_NONE)
        cursor = carry_link(reader, before, after, cursor, false);
}

static void take_relation_changes(MrtiPatchReader *reader)
{
    MRTI_EACH_RELATION (after, reader->in.world)
        take_link_edits(reader, mrti_same_relation(reader->from, reader->in.world, after), after);
}

MRTI_DEFINE_PATCH_PART(relation, put_relations, take_relation_changes)
