/* Gives each entity or pool value the label in its [label] field. For the others that need one, it makes up a
 * readable label: the first text that they hold, or else their type and a count. */
#include "strings/table.h"
#include "json/writer.h"

enum { MAX_STEM = 128, MAX_LABEL = MAX_STEM + 24 };

typedef struct Naming {
    const MrtiWorld *world;
    const unsigned char *value;
    char stem[MAX_STEM + 1];
} Naming;

static MrtiStep take_first_text(MrtiPlace *place, void *context)
{
    Naming *n = context;
    const MrtField *field = place->field;
    if (field && !mrti_is_saved(field))
        return MRTI_SKIP;
    if (!field || field->kind == MRT_KIND_STRUCT)
        return mrti_is_vector(place) ? MRTI_SKIP : MRTI_ENTER;
    const char *text = (const char *)n->value + place->offset;
    size_t most = MAX_STEM, length = 0;
    if (mrti_is_char_array(place)) {
        most = place->count < most ? place->count : most;
    } else if (field->kind == MRT_KIND_STRING) {
        text = mrti_text_or_empty(n->world, (MrtString)mrti_scalar_bits(field, text));
    } else {
        return MRTI_SKIP;
    }
    while (length < most && (unsigned char)text[length] >= ' ')
        length++;
    length = mrti_utf8_prefix(text, length);
    memcpy(n->stem, text, length);
    n->stem[length] = '\0';
    return length != 0 ? MRTI_STOP : MRTI_SKIP;
}

static void look_for_text(Naming *n, const MrtiStore *store, uint32_t index)
{
    if (n->stem[0] != '\0' || !mrti_has_values(store))
        return;
    n->value = mrti_store_value(store, index);
    mrti_walk_value(store->type, n->value, &(MrtiVisitor){.visit = take_first_text, .context = n});
}

// Also returns the name of its first type.
static const char *look_at_entity(Naming *n, uint32_t index)
{
    const MrtiWorld *w = n->world;
    const char *first = NULL;
    MRTI_EACH_STORE_OF (store, w, index) {
        if (store->type->transient)
            continue;
        first = first ? first : store->type->name;
        look_for_text(n, store, index);
    }
    return first ? first : "entity";
}

// Returns the table's own copy, or NULL if memory ran out.
static const char *keep_label(json_t *labels, const char *label)
{
    if (json_object_set_new(labels, label, json_null()) != 0)
        return NULL;
    return json_object_iter_key(json_object_iter_at(labels, label));
}

// The text of a [label] field, if a load would put just that back. Otherwise NULL.
static const char *held_label(const MrtiWorld *w, const MrtiStore *store, uint32_t index)
{
    if (!mrti_bitset_has(&store->present, index))
        return NULL;
    const MrtField *field = store->type->label;
    const char *text = (const char *)mrti_store_value(store, index) + field->offset;
    if (field->kind == MRT_KIND_STRING)
        text = mrti_text_or_empty(w, (MrtString)mrti_scalar_bits(field, text));
    else if (!memchr(text, 0, field->count))
        return NULL;
    size_t length = strlen(text);
    return length != 0 && *text != MRTI_MADE_UP && mrti_utf8_prefix(text, length) == length ? text : NULL;
}

// Of several that hold one label, the first in the file gets it.
static bool take_held_labels(const MrtiWorld *w, MrtiSelection *selection, const MrtiStore *store)
{
    for (uint32_t place = 0; place < selection->count; place++) {
        MrtiEntry *entry = &selection->entries[place];
        const char *label = held_label(w, store, entry->index);
        if (!label || json_object_get(selection->labels, label))
            continue;
        entry->label = keep_label(selection->labels, label);
        if (!entry->label)
            return false;
    }
    return true;
}

// `counts` remembers how far each stem has got, so that many equal stems take linear time.
static const char *claim(json_t *labels, json_t *counts, const char *stem, bool may_be_bare)
{
    json_int_t count = json_integer_value(json_object_get(counts, stem));
    char label[MAX_LABEL];
    do {
        if (++count == 1 && may_be_bare)
            (void)snprintf(label, sizeof label, "%s", stem);
        else
            (void)snprintf(label, sizeof label, "%s#%lld", stem, (long long)count);
    } while (json_object_get(labels, label));
    return json_object_set_new(counts, stem, json_integer(count)) == 0 ? keep_label(labels, label) : NULL;
}

bool mrti_scene_label(const MrtiSceneWriter *s, MrtiSelection *selection, const MrtiStore *pool)
{
    json_t *counts = json_object();
    selection->labels = json_object();
    MrtId id = pool ? MRT_NO_ID : mrti_label_component(s->world->schema);
    const MrtiStore *holder = id != MRT_NO_ID ? mrti_store(s->world, id) : pool;
    bool holds = holder && holder->type->label;
    bool ok = counts && selection->labels && (!holds || take_held_labels(s->world, selection, holder));
    for (uint32_t place = 0; ok && place < selection->count; place++) {
        MrtiEntry *entry = &selection->entries[place];
        uint32_t index = entry->index;
        if (entry->label || (!pool && !entry->referred_to))
            continue;
        Naming n = {.world = s->world};
        if (pool)
            look_for_text(&n, pool, index);
        const char *type = pool ? pool->type->name : look_at_entity(&n, index);
        bool has_text = n.stem[0] != '\0';
        char stem[MAX_STEM + 2] = {MRTI_MADE_UP};
        (void)snprintf(stem + holds, MAX_STEM + 1, "%s", has_text ? n.stem : type);
        entry->label = claim(selection->labels, counts, stem, has_text || holds);
        ok = entry->label != NULL;
    }
    json_decref(counts);
    return ok;
}
