/* Saving a scene: its outline, and where the text goes. */
#include "extras/save/file.h"
#include "json/measure.h"
#include "json/part.h"

// The label stands for its field, and for the whole component if the other fields are at their defaults.
static void write_without_label(MrtiSceneWriter *s, const char *key, const MrtType *type, const void *value)
{
    unsigned char *rest = malloc(type->size);
    if (!rest) {
        mrti_output_fail(&s->out, MRT_NO_MEMORY, mrt_status_text(MRT_NO_MEMORY));
        return;
    }
    const MrtField *field = type->label;
    memcpy(rest, value, type->size);
    memcpy(rest + field->offset, (const char *)type->defaults + field->offset, field->size * field->count);
    MrtiMark start = mrti_output_mark(&s->out);
    mrti_output_item(&s->out, key);
    size_t before = s->out.length;
    mrti_scene_write_value(s, type, rest);
    if (type->role != MRT_ROLE_POOL && s->out.length == before + strlen("{}"))
        mrti_output_rewind(&s->out, start);
    free(rest);
}

// `label` is that of the value's entity, or its own in a pool. It may be NULL.
static void write_list(MrtiSceneWriter *s, const MrtiStore *store, uint32_t index)
{
    const MrtType *element = store->type->element;
    mrti_output_open(&s->out, '[', element->fields->kind != MRT_KIND_STRUCT && element->fields->rank == 0);
    const void *value;
    MRTI_EACH_CONTENT (value, store, index) {
        mrti_output_item(&s->out, NULL);
        if (mrti_is_saved(element->fields))
            mrti_scene_write_value(s, element, value);
        else
            mrti_output_raw(&s->out, "null");
    }
    mrti_output_close(&s->out);
}

static void write_stored(MrtiSceneWriter *s, const char *label, const MrtiStore *store, uint32_t index)
{
    if (store->type->transient)
        return;
    const char *key = store->type->role == MRT_ROLE_POOL ? label : store->type->name;
    if (store->type->label && label && *label != MRTI_MADE_UP && !s->all_fields) {
        write_without_label(s, key, store->type, mrti_store_value(store, index));
        return;
    }
    mrti_output_item(&s->out, key);
    if (store->type->role == MRT_ROLE_TAG)
        mrti_output_raw(&s->out, "{}");
    else if (store->arena)
        write_list(s, store, index);
    else
        mrti_scene_write_value(s, store->type, mrti_store_value(store, index));
}

static void write_types(MrtiSceneWriter *s, const MrtiEntry *entry)
{
    MrtiMark section = mrti_output_open_section(&s->out, "components", '{', false);
    MRTI_EACH_STORE_OF (store, s->world, entry->index)
        write_stored(s, entry->label, store, entry->index);
    mrti_output_close_section(&s->out, section);
}

static void write_entities(MrtiSceneWriter *s)
{
    MrtiOutput *out = &s->out;
    const MrtiSelection *selection = &s->entities;
    mrti_output_open_section(out, "entities", '[', false);
    for (uint32_t place = 0; out->status == MRT_OK && place < selection->count; place++) {
        const MrtiEntry *entry = &selection->entries[place];
        uint32_t index = entry->index;
        mrti_output_open_section(out, NULL, '{', false);
        if (entry->label)
            mrti_output_named(out, "label", entry->label);
        uint32_t parent = s->nest && entry->depth == 0 ? mrti_node(s->nest, index).parent : MRTI_NONE;
        if (mrti_entry_of(selection, parent))
            mrti_output_named(out, "parent", mrti_entry_of(selection, parent)->label);
        write_types(s, entry);
        for (MrtiSceneParts part = s->parts; *part; part++)
            if ((*part)()->write)
                (*part)()->write(s, index);

        int next_depth = place + 1 < selection->count ? entry[1].depth : 0;
        if (next_depth > entry->depth)
            mrti_output_open_section(out, "children", '[', false);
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
        mrti_output_named(out, "hierarchy", s->nest->info->name);

    MrtiMark section = mrti_output_open_section(out, "singletons", '{', false);
    MRTI_EACH_SINGLETON (store, s->world)
        if (s->whole)
            write_stored(s, NULL, store, 0);
    mrti_output_close_section(out, section);

    section = mrti_output_open_section(out, "pools", '{', false);
    for (MrtId type_index = mrti_first_pool(schema); type_index < mrti_store_count(schema); type_index++) {
        const MrtiSelection *selection = &s->pools[type_index];
        MrtiMark values = mrti_output_open_section(out, schema->types[type_index].name, '{', false);
        for (uint32_t place = 0; place < selection->count; place++)
            write_stored(s, selection->entries[place].label, mrti_store(s->world, type_index),
                         selection->entries[place].index);
        mrti_output_close_section(out, values);
    }
    mrti_output_close_section(out, section);

    write_entities(s);
    for (MrtiSceneParts part = s->parts; *part; part++)
        if ((*part)()->write_section)
            (*part)()->write_section(s);
    mrti_output_close(out);
    mrti_output_raw(out, "\n");
}

static void write_file(MrtiFile *file, void *context)
{
    const MrtiOutput *out = context;
    mrti_file_write(file, out->text, out->length);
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

// Returns the entity that a failure of the save is about, if any.
static MrtEntity check_roots(MrtiSceneWriter *s, const MrtJsonSaveDesc *desc)
{
    if (desc->roots && !mrt_is_null(desc->root))
        mrti_output_fail(&s->out, MRT_INVALID, "both root and roots are given");
    if (!desc->roots && desc->root_count != 0)
        mrti_output_fail(&s->out, MRT_INVALID, "root_count is given without roots");
    if (!mrt_is_null(desc->root) && !mrti_alive(&s->world->entities, desc->root))
        mrti_output_fail(&s->out, MRT_DEAD, "its root is dead");
    for (size_t i = 0; desc->roots && i < desc->root_count; i++) {
        if (!mrti_alive(&s->world->entities, desc->roots[i])) {
            mrti_output_fail(&s->out, MRT_DEAD, "one of its roots is dead");
            return desc->roots[i];
        }
    }
    return desc->root;
}

MrtStatus mrti_json_save_with(const MrtiWorld *w, const MrtJsonSaveDesc *desc, MrtiSceneParts scene_parts)
{
    if (!desc)
        return mrti_report(&w->desc, MRT_INVALID, MRT_NULL, "cannot save a scene: no destination is given");
    int h = mrti_scene_hierarchy(w->schema, desc->hierarchy);
    if (h < 0 && desc->hierarchy)
        return mrti_report(&w->desc, MRT_INVALID, MRT_NULL, "cannot save a scene: there is no hierarchy '%s'",
                           desc->hierarchy);
    MrtiSceneWriter s = {.world = w,
                         .parts = scene_parts,
                         .nest = h >= 0 ? &w->forests[h] : NULL,
                         .whole = mrt_is_null(desc->root) && !desc->roots,
                         .all_fields = desc->all_fields};
    MrtEntity subject = check_roots(&s, desc);
    if (s.out.status == MRT_OK && !mrti_scene_plan(&s, desc))
        mrti_output_fail(&s.out, MRT_NO_MEMORY, mrt_status_text(MRT_NO_MEMORY));
    if (s.out.status == MRT_OK)
        write_scene(&s);
    mrti_scene_free_plan(&s);
    if (s.out.status == MRT_OK && mrti_scene_measure(s.out.text, s.out.length).values > MRTI_SCENE_MAX_VALUES)
        mrti_output_fail(&s.out, MRT_FULL, "it would have more values than a scene may have");
    if (s.out.status == MRT_OK)
        deliver(&s.out, desc);
    free(s.out.text);

    if (s.out.status == MRT_OK)
        return MRT_OK;
    return mrti_report_file(w, s.out.status, subject, "save", desc->path, "a scene", s.out.cause);
}

MrtStatus mrti_json_save(const MrtiWorld *w, const char *path, MrtiSceneParts scene_parts)
{
    return mrti_json_save_with(w, path ? &(MrtJsonSaveDesc){.path = path} : NULL, scene_parts);
}
