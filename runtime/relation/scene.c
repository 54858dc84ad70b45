/* Relations in scenes. Each is one list at the top level, oldest link first, since the order of a relation's
 * links spans its entities. */
#include "relation/relation.h"
#include "json/part.h"

/* ---- Reading ---- */

static uint32_t read_link_end(MrtiSceneReader *r, const json_t *link, const char *key)
{
    const json_t *label = json_object_get(link, key);
    if (label)
        return mrti_scene_resolve(r, r->labels, label, "entity");
    mrti_scene_fail(r, MRT_INVALID, "it has no \"%s\"", key);
    return MRTI_NONE;
}

static bool refuse_misfit(MrtiSceneReader *r, const MrtiRelation *relation)
{
    const char *why = relation->single ? "an entity has an earlier link of this single relation"
                                       : "these entities have an earlier link";
    return mrti_scene_drop(r, relation->store->type->name, "", why) ||
           mrti_scene_fail(r, MRT_INVALID, "%s", why);
}

static bool read_scene_link(MrtiSceneReader *r, MrtiRelation *relation, json_t *link)
{
    const MrtType *type = relation->store->type;
    if (!mrti_scene_check_keys(r, link, "\"from\", \"to\", \"value\""))
        return false;
    uint32_t from = read_link_end(r, link, "from"), to = read_link_end(r, link, "to");
    if (from == MRTI_NONE || to == MRTI_NONE)
        return false;
    if (!mrti_link_fits(relation, from, to))
        return refuse_misfit(r, relation);
    if (relation->links.by_age.count == relation->capacity)
        return mrti_scene_fail(r, MRT_FULL, "the capacity of %s is %lu", type->name,
                               (unsigned long)relation->capacity);
    if (!mrti_links_reserve(r->side, relation, 1))
        return mrti_scene_out_of_memory(r);
    const MrtiHandles *entities = &r->side->entities;
    uint32_t number =
        mrti_link_attach(relation, mrti_handle_at(entities, from), mrti_handle_at(entities, to));
    void *value = mrti_link_value(relation, number);
    json_t *fields = json_object_get(link, "value");
    if (!value)
        return !fields || mrti_scene_read_no_fields(r, type, fields);
    memcpy(value, type->defaults, type->size);
    return !fields || mrti_scene_read_value(r, type, fields, value);
}

static bool read_scene_relations(MrtiSceneReader *r)
{
    const char *name;
    json_t *links;
    json_object_foreach (r->relations, name, links) {
        MrtId type_index = mrti_scene_relation(r, name);
        if (type_index == MRT_NO_ID)
            continue;
        MrtiRelation *relation = mrti_relation(r->side, type_index);
        const MrtType *type = relation->store->type;
        if (type->was && json_object_get(r->relations, type->was) &&
            json_object_get(r->relations, type->name))
            return mrti_scene_fail(r, MRT_INVALID, "%s is given twice, once as %s", type->name, type->was);
        if (!json_is_array(links))
            return mrti_scene_expected(r, "a list of links", links);
        for (r->link = 1; r->link <= json_array_size(links); r->link++)
            if (!read_scene_link(r, relation, json_array_get(links, r->link - 1)))
                return false;
        r->link = 0;
    }
    return r->status == MRT_OK;
}

/* ---- Writing ---- */

// Whether a node in the chain of links from a selected entity stands for a link of the scene. A symmetric
// link has two such nodes, of which one counts.
static bool is_in_scene(const MrtiSceneWriter *s, const MrtiRelation *r, uint32_t node)
{
    return node % MRTI_NODES_PER_LINK == MRTI_FROM &&
           mrti_entry_of(&s->entities, mrti_other_end(mrti_link_nodes(&r->links), node).index);
}

static void find_link_references(MrtiSceneWriter *s, uint32_t index)
{
    MRTI_EACH_RELATION (r, s->world) {
        MRTI_EACH_IN_CHAIN (node, mrti_link_nodes(&r->links), &r->links.chains[MRTI_FROM][index]) {
            if (!is_in_scene(s, r, node))
                continue;
            for (int end = 0; end < 2; end++)
                mrti_entry_of(&s->entities, r->links.records[mrti_link_of(node)].ends[end].index)
                    ->referred_to = true;
            if (r->size != 0)
                mrti_scene_scan_value(s, r->store->type, mrti_link_value(r, mrti_link_of(node)));
        }
    }
}

static void write_scene_link(MrtiSceneWriter *s, const MrtiRelation *r, uint32_t link)
{
    const MrtEntity *ends = r->links.records[link].ends;
    mrti_output_open_section(&s->out, NULL, '{', true);
    mrti_output_named(&s->out, "from", mrti_entry_of(&s->entities, ends[MRTI_FROM].index)->label);
    mrti_output_named(&s->out, "to", mrti_entry_of(&s->entities, ends[MRTI_TO].index)->label);
    if (r->size != 0) {
        mrti_output_item(&s->out, "value");
        mrti_scene_write_value(s, r->store->type, mrti_link_value(r, link));
    }
    mrti_output_close(&s->out);
}

typedef struct AgedLink {
    uint64_t stamp;
    uint32_t link;
} AgedLink;

static int by_stamp(const void *a, const void *b)
{
    const AgedLink *first = a, *second = b;
    return (first->stamp > second->stamp) - (first->stamp < second->stamp);
}

// It starts from the selected entities, so that the time follows the scene and not the world.
static void write_scene_relation(MrtiSceneWriter *s, const MrtiRelation *r)
{
    const MrtiEntry *entries = s->entities.entries;
    const MrtiChain *chains = r->links.chains[MRTI_FROM];
    size_t most = 0, count = 0;
    for (uint32_t place = 0; place < s->entities.count; place++)
        most += chains[entries[place].index].count;
    AgedLink *links = mrti_zeroed(most, sizeof *links);
    if (!links) {
        mrti_output_fail(&s->out, MRT_NO_MEMORY, mrt_status_text(MRT_NO_MEMORY));
        return;
    }
    for (uint32_t place = 0; place < s->entities.count; place++)
        MRTI_EACH_IN_CHAIN (node, mrti_link_nodes(&r->links), &chains[entries[place].index])
            if (is_in_scene(s, r, node))
                links[count++] = (AgedLink){mrti_link_stamp(r, mrti_link_of(node)), mrti_link_of(node)};
    qsort(links, count, sizeof *links, by_stamp);
    MrtiMark list = mrti_output_open_section(&s->out, r->store->type->name, '[', false);
    for (size_t i = 0; s->out.status == MRT_OK && i < count; i++)
        write_scene_link(s, r, links[i].link);
    mrti_output_close_section(&s->out, list);
    free(links);
}

static void write_scene_relations(MrtiSceneWriter *s)
{
    MrtiMark section = mrti_output_open_section(&s->out, "relations", '{', false);
    MRTI_EACH_RELATION (r, s->world)
        write_scene_relation(s, r);
    mrti_output_close_section(&s->out, section);
}

MRTI_DEFINE_SCENE_SECTION(relation, read_scene_relations, find_link_references, write_scene_relations)
