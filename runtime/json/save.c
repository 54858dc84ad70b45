/* Saving a scene: its outline, and where the text goes. */
#include "../extras/file.h"
#include "survey.h"
#include "writer.h"

// Opens an object or an array under a key, and gives the mark for close_section.
static MrtiMark open_section(MrtiOutput *out, const char *key, char bracket, bool flat)
{
    MrtiMark start = mrti_output_mark(out);
    mrti_output_item(out, key);
    mrti_output_open(out, bracket, flat);
    return start;
}

// A section with nothing in it is left out.
static void close_section(MrtiOutput *out, MrtiMark start)
{
    bool empty = mrti_output_mark(out).items == 0;
    mrti_output_close(out);
    if (empty)
        mrti_output_rewind(out, start);
}

static void write_name(MrtiOutput *out, const char *key, const char *name)
{
    mrti_output_item(out, key);
    mrti_output_name(out, name);
}

static void write_stored(MrtiSceneWriter *s, const char *key, const MrtiStore *store, uint32_t index)
{
    mrti_output_item(&s->out, key);
    if (store->type->role == MRT_ROLE_TAG)
        mrti_output_raw(&s->out, "{}");
    else
        mrti_scene_write_value(s, store->type, mrti_stored_value(store, index));
}

static void write_types(MrtiSceneWriter *s, uint32_t index)
{
    const MrtiWorld *w = s->world;
    MrtiMark section = open_section(&s->out, "components", '{', false);
    MRTI_EACH_BIT (id, mrti_candidate_types(&w->entities, index), (uint32_t)w->schema->id_count) {
        const MrtiStore *store = mrti_store(w, (MrtId)id);
        if (mrti_bitset_has(&store->present, index))
            write_stored(s, store->type->name, store, index);
    }
    close_section(&s->out, section);

    section = open_section(&s->out, "pinned", '[', true);
    for (int i = 0; i < w->schema->transform_count; i++)
        if (mrti_bitset_has(&w->transforms[i].pinned, index))
            write_name(&s->out, NULL, w->transforms[i].store->type->name);
    close_section(&s->out, section);
}

static void write_links(MrtiSceneWriter *s, uint32_t index)
{
    const MrtiWorld *w = s->world;
    const MrtiEntry *entries = s->entities.entries;
    MrtiMark section = open_section(&s->out, "links", '{', false);
    for (int h = 0; h < w->schema->hierarchy_count; h++) {
        const MrtiForest *forest = &w->forests[h];
        uint32_t child = mrti_node(forest, index).first_child;
        if (forest == s->nest || child == MRTI_NONE)
            continue;
        MrtiMark list = open_section(&s->out, forest->info->name, '[', false);
        for (; child != MRTI_NONE; child = forest->nodes[child].next)
            if (entries[child].saved)
                write_name(&s->out, NULL, entries[child].label);
        close_section(&s->out, list);
    }
    close_section(&s->out, section);

    section = open_section(&s->out, "suspended", '{', false);
    for (int h = 0; h < w->schema->hierarchy_count; h++) {
        uint32_t parent = mrti_scene_suspended_parent(s, &w->forests[h], index);
        if (parent != MRTI_NONE)
            write_name(&s->out, w->forests[h].info->name, entries[parent].label);
    }
    close_section(&s->out, section);
}

static void write_entities(MrtiSceneWriter *s)
{
    MrtiOutput *out = &s->out;
    const MrtiRoster *roster = &s->entities;
    open_section(out, "entities", '[', false);
    for (uint32_t place = 0; out->status == MRT_OK && place < roster->count; place++) {
        uint32_t index = roster->order[place];
        const MrtiEntry *entry = &roster->entries[index];
        open_section(out, NULL, '{', false);
        if (entry->label)
            write_name(out, "label", entry->label);
        uint32_t parent = s->nest && entry->depth == 0 ? mrti_node(s->nest, index).parent : MRTI_NONE;
        if (parent != MRTI_NONE && roster->entries[parent].saved)
            write_name(out, "parent", roster->entries[parent].label);
        write_types(s, index);
        write_links(s, index);

        int next_depth = place + 1 < roster->count ? roster->entries[roster->order[place + 1]].depth : 0;
        if (next_depth > entry->depth)
            open_section(out, "children", '[', false);
        // This entity ends, and with each level that ends, a list of children and their parent.
        for (int brackets = 1 + 2 * (entry->depth - next_depth); brackets > 0; brackets--)
            mrti_output_close(out);
    }
    mrti_output_close(out);
}

static void write_scene(MrtiSceneWriter *s)
{
    const MrtiSchema *schema = s->world->schema;
    MrtiOutput *out = &s->out;
    char version[MRTI_NUMBER_TEXT];
    mrti_number_text((MrtiNumber){.bits = MRT_JSON_VERSION}, false, version);
    mrti_output_open(out, '{', false);
    mrti_output_item(out, "version");
    mrti_output_raw(out, version);
    if (s->nest)
        write_name(out, "hierarchy", s->nest->info->name);

    MrtiMark section = open_section(out, "singletons", '{', false);
    for (MrtId position = schema->id_count; s->whole && position < mrti_first_pool(schema); position++)
        write_stored(s, schema->types[position].name, mrti_store(s->world, position), 0);
    close_section(out, section);

    section = open_section(out, "pools", '{', false);
    for (MrtId position = mrti_first_pool(schema); position < mrti_store_count(schema); position++) {
        const MrtiRoster *roster = &s->pools[position];
        MrtiMark values = open_section(out, schema->types[position].name, '{', false);
        for (const uint32_t *index = roster->order; index != roster->order + roster->count; index++)
            write_stored(s, roster->entries[*index].label, mrti_store(s->world, position), *index);
        close_section(out, values);
    }
    close_section(out, section);

    write_entities(s);
    mrti_output_close(out);
    mrti_output_raw(out, "\n");
}

static void write_file(FILE *file, void *context)
{
    const MrtiOutput *out = context;
    (void)fwrite(out->text, 1, out->length, file);
}

static void deliver(MrtiOutput *out, const MrtJsonSaveDesc *desc)
{
    if (desc->length)
        *desc->length = out->length;
    if (desc->path) {
        int error = mrti_file_replace(desc->path, write_file, out);
        if (error != 0)
            mrti_output_fail(out, MRT_IO, strerror(error));
    } else if (desc->text && desc->size <= out->length) {
        mrti_output_fail(out, MRT_FULL, "the buffer is too small for the text and its terminator");
    } else if (desc->text) {
        memcpy(desc->text, out->text, out->length);
        desc->text[out->length] = '\0';
    }
}

MrtStatus mrti_json_save_with(const MrtiWorld *w, const MrtJsonSaveDesc *desc)
{
    if (!desc)
        return mrti_report(&w->desc, MRT_INVALID, MRT_NULL, "cannot save a scene: no destination is given");
    int h = mrti_scene_hierarchy(w->schema, desc->hierarchy);
    if (h < 0 && desc->hierarchy)
        return mrti_report(&w->desc, MRT_INVALID, MRT_NULL, "cannot save a scene: there is no hierarchy '%s'",
                           desc->hierarchy);
    MrtiSceneWriter s = {.world = w,
                         .nest = h >= 0 ? &w->forests[h] : NULL,
                         .whole = mrt_is_null(desc->root),
                         .all_fields = desc->all_fields};
    if (!s.whole && !mrti_alive(&w->entities, desc->root))
        mrti_output_fail(&s.out, MRT_DEAD, "its root is dead");
    else if (!mrti_scene_plan(&s, desc->root))
        mrti_output_fail(&s.out, MRT_NO_MEMORY, mrt_status_text(MRT_NO_MEMORY));
    else
        write_scene(&s);
    mrti_scene_forget(&s);
    if (s.out.status == MRT_OK && mrti_scene_survey(s.out.text, s.out.length).values > MRTI_SCENE_MAX_VALUES)
        mrti_output_fail(&s.out, MRT_FULL, "it would have more values than a scene may have");
    if (s.out.status == MRT_OK)
        deliver(&s.out, desc);
    free(s.out.text);

    if (s.out.status == MRT_OK)
        return MRT_OK;
    char label[MRTI_PATH_LABEL];
    if (desc->path)
        return mrti_report(&w->desc, s.out.status, desc->root, "cannot save '%s': %s",
                           mrti_path_label(desc->path, label), s.out.cause);
    return mrti_report(&w->desc, s.out.status, desc->root, "cannot save a scene: %s", s.out.cause);
}

MrtStatus mrti_json_save(const MrtiWorld *w, const char *path)
{
    return mrti_json_save_with(w, path ? &(MrtJsonSaveDesc){.path = path} : NULL);
}
