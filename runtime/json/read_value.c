/* Reads one value. The note of each place is its JSON. */
#include "strings/table.h"
#include "json/reader.h"

typedef struct Reading {
    MrtiSceneReader *r;
    const json_t *whole;
    unsigned char *value;
    const void *before; // A copy of the value as it was, if its type is partly live.
} Reading;

static bool is_called(const char *text, const char *name, const char *was)
{
    return strcmp(text, name) == 0 || (was && strcmp(text, was) == 0);
}

/* ---- Text and references ---- */

// Measures a string, or a list of strings and byte values, and copies it unless `bytes` is NULL.
static bool join_text(MrtiSceneReader *r, const json_t *json, unsigned char *bytes, size_t *length)
{
    *length = 0;
    bool is_list = json_is_array(json);
    for (size_t i = 0; i < (is_list ? json_array_size(json) : 1); i++) {
        const json_t *piece = is_list ? json_array_get(json, i) : json;
        static const MrtField byte_field = {.kind = MRT_KIND_UINT, .size = 1};
        unsigned char byte = 0;
        bool is_byte = is_list && json_is_number(piece) && mrti_scene_store_number(&byte_field, &byte, piece);
        if (!is_byte && !json_is_string(piece))
            return mrti_scene_expected(r, is_list ? "a text or a byte from 0 to 255" : "a text", piece);
        size_t size = is_byte ? 1 : json_string_length(piece);
        if (bytes)
            memcpy(bytes + *length, is_byte ? (const void *)&byte : json_string_value(piece), size);
        *length += size;
    }
    return true;
}

// The text is too long for the array, and is cut between UTF-8 characters.
static bool read_cut_chars(MrtiSceneReader *r, const json_t *json, size_t length, unsigned char *chars,
                           size_t size)
{
    unsigned char *text = mrti_zeroed(length, 1);
    if (!text)
        return mrti_scene_fail(r, MRT_NO_MEMORY, "%s", mrt_status_text(MRT_NO_MEMORY));
    join_text(r, json, text, &length);
    size_t kept = mrti_cut_length(text, size);
    memcpy(memset(chars, 0, size), text, kept);
    free(text);
    return true;
}

// Only a list may fill the array, so that nobody loses the terminator by accident.
static bool read_chars(MrtiSceneReader *r, const json_t *json, unsigned char *chars, size_t size)
{
    size_t length, most = json_is_array(json) ? size : size - 1;
    if (!join_text(r, json, NULL, &length))
        return false;
    if (length > most && mrti_scene_drop_part(r, "", "a text was cut to fit the shorter array"))
        return read_cut_chars(r, json, length, chars, size);
    if (length > most)
        return mrti_scene_fail(r, MRT_INVALID, "expected a text of at most %zu byte%s, found %zu", most,
                               mrti_plural(most), length);
    memset(chars, 0, size);
    return join_text(r, json, chars, &length);
}

static bool read_string(MrtiSceneReader *r, const json_t *json, void *element)
{
    size_t length;
    if (!join_text(r, json, NULL, &length))
        return false;
    unsigned char *text = mrti_zeroed(length + 1, 1);
    if (!text)
        return mrti_scene_fail(r, MRT_NO_MEMORY, "%s", mrt_status_text(MRT_NO_MEMORY));
    join_text(r, json, text, &length);
    bool has_zero = memchr(text, 0, length) != NULL;
    MrtString string;
    MrtStatus status = mrti_strings_add(r->side, (const char *)text, &string);
    free(text);
    memcpy(element, &string, sizeof string);
    if (has_zero)
        return mrti_scene_fail(r, MRT_INVALID, "a string cannot hold a zero byte");
    if (status == MRT_NO_MEMORY)
        return mrti_scene_fail(r, status, "%s", mrt_status_text(status));
    return status == MRT_OK || mrti_scene_fail(r, MRT_FULL, "the string table is full (string_bytes is %zu)",
                                               r->side->desc.string_bytes);
}

static bool read_reference(MrtiSceneReader *r, const MrtField *field, const json_t *json, void *element)
{
    MrtEntity handle = MRT_NULL;
    if (!json_is_null(json)) {
        MrtId pool = field->kind == MRT_KIND_KEY ? mrti_pool_of(r->schema, field) : MRT_NO_ID;
        uint32_t index = pool != MRT_NO_ID
                             ? mrti_scene_resolve(r, r->pool_labels[pool], json, field->type->name)
                             : mrti_scene_resolve(r, r->labels, json, "entity");
        if (index == MRTI_NONE)
            return false;
        handle = mrti_handle_at(pool != MRT_NO_ID ? mrti_store(r->side, pool)->handles : &r->side->entities,
                                index);
    }
    memcpy(element, &handle, sizeof handle);
    return true;
}

/* ---- Structs and arrays ---- */

static const json_t *member_for(const json_t *object, const MrtField *field)
{
    const json_t *member = mrti_is_saved(field) ? json_object_get(object, field->name) : NULL;
    return member || !field->was || !mrti_is_saved(field) ? member : json_object_get(object, field->was);
}

static bool check_key(MrtiSceneReader *r, const MrtType *record, const json_t *object, const char *key)
{
    char known[256] = "";
    for (const MrtField *field = record->fields; field != record->fields + record->field_count; field++) {
        if (!is_called(key, field->name, field->was)) {
            if (mrti_is_saved(field))
                mrti_list_choice(known, sizeof known, field->name, known[0] == '\0');
        } else if (!mrti_is_saved(field)) {
            return mrti_scene_drop_part(r, key, MRTI_FIELD_IS_GONE) ||
                   mrti_scene_fail(r, MRT_INVALID, "the field \"%s\" is one that is never saved", key);
        } else {
            return strcmp(key, field->name) == 0 || !json_object_get(object, field->name) ||
                   mrti_scene_fail(r, MRT_INVALID, "\"%s\" is given twice, once as \"%s\"", field->name, key);
        }
    }
    return mrti_scene_drop_part(r, key, MRTI_FIELD_IS_GONE) ||
           mrti_scene_fail(r, MRT_INVALID, "there is no field \"%.160s\" (%s has %s)", key, record->name,
                           *known ? known : "none");
}

static bool check_object(MrtiSceneReader *r, const MrtType *record, const json_t *object)
{
    if (!json_is_object(object))
        return mrti_scene_expected(r, "an object", object);
    size_t known = 0;
    for (size_t i = 0; i < record->field_count; i++)
        known += member_for(object, &record->fields[i]) != NULL;
    if (known == json_object_size(object))
        return true;
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)object, key, member)
        if (!check_key(r, record, object, key))
            return false;
    return true;
}

// A vector is given whole. An array may stop early, and the rest keeps its defaults.
static bool check_list(MrtiSceneReader *r, const MrtiPlace *place, const json_t *list)
{
    size_t length = place->record ? place->record->field_count : mrti_length(place);
    bool exact = place->record || mrti_is_vector(place->outer);
    if (json_is_array(list) && (exact ? json_array_size(list) == length : json_array_size(list) <= length))
        return true;
    if (json_is_array(list) && !exact && mrti_scene_drop_part(r, "", "the array is shorter now"))
        return true;
    char what[64];
    (void)snprintf(what, sizeof what, exact ? "a list of %zu numbers" : "a list of at most %zu", length);
    return mrti_scene_expected(r, what, list);
}

static bool read_place(MrtiSceneReader *r, const MrtiPlace *place, void *at)
{
    const json_t *json = place->note;
    const MrtField *field = place->field;
    if (mrti_is_wrapper(place))
        return true;
    if (!field || (place->record && !mrti_is_vector(place)))
        return check_object(r, place->record, json);
    if (mrti_is_char_array(place))
        return read_chars(r, json, at, mrti_length(place));
    if (place->record || place->rank != 0)
        return check_list(r, place, json);
    switch (field->kind) {
    case MRTI_NUMBER_KINDS: return mrti_scene_read_number(r, field, json, at);
    case MRT_KIND_STRING: return read_string(r, json, at);
    case MRT_KIND_ENTITY:
    case MRT_KIND_KEY: return read_reference(r, field, json, at);
    case MRT_KIND_STRUCT:
    case MRTI_UNSAVED_KINDS: break;
    }
    return true;
}

/* ---- Counted arrays and unions ---- */

static bool scene_gives_count(const MrtiPlace *array)
{
    const MrtiPlace *holder = array->outer;
    while (holder->record->is_union)
        holder = holder->outer;
    return member_for(holder->note, array->field->counter) != NULL;
}

// A scene that states a count has said that the rest is not live. One that does not has more likely
// forgotten.
static bool apply_count(MrtiSceneReader *r, MrtiPlace *place, unsigned char *holder)
{
    const MrtField *field = place->field;
    size_t given = json_array_size(place->note), live = mrti_live_length(field, holder);
    if (mrti_is_char_array(place))
        join_text(r, place->note, NULL, &given);
    if (given > mrti_length(place))
        mrti_set_count(field, holder, live);
    place->count = mrt_field_live_count(field, holder);
    return given <= live || scene_gives_count(place) ||
           mrti_scene_drop_part(r, "", "its count is smaller now") ||
           mrti_scene_fail(r, MRT_INVALID, "it has %zu element%s, so it needs \"%s\": %zu", given,
                           mrti_plural(given), field->counter->name, given);
}

static bool drop_dead_member(MrtiSceneReader *r, const MrtField *field)
{
    return mrti_scene_drop_part(r, "", "the tag does not select this member") ||
           mrti_scene_fail(r, MRT_INVALID, "this member is not live, so it needs \"%s\": \"%s\"",
                           field->tag->name, field->name);
}

// A member that has just become live starts from its own default, and not from the bytes of another.
static void start_member(const Reading *v, const MrtiPlace *place)
{
    const void *start = mrti_place_default(place, v->before);
    if (start)
        memcpy(v->value + place->offset, start, place->count * place->field->size);
}

/* ---- The walk ---- */

// Counts and tags have been read by the time that it comes to what depends on them.
static MrtiStep read_live_place(const Reading *v, MrtiPlace *place)
{
    if (mrti_is_field(place) && place->field->tag) {
        if (!mrti_is_selected(place->field, v->value + place->outer->offset))
            return !place->note || drop_dead_member(v->r, place->field) ? MRTI_SKIP : MRTI_STOP;
        start_member(v, place);
    }
    if (!place->note)
        return place->field && mrti_is_union(place->field) ? MRTI_ENTER : MRTI_SKIP;
    if (!read_place(v->r, place, v->value + place->offset) ||
        (mrti_is_counted(place) && !apply_count(v->r, place, v->value + place->outer->offset)))
        return MRTI_STOP;
    return mrti_is_char_array(place) ? MRTI_SKIP : MRTI_ENTER;
}

static MrtiStep visit_place(MrtiPlace *place, void *context)
{
    const Reading *v = context;
    const json_t *outer = place->note;
    if (!place->outer)
        place->note = v->whole;
    else if (!mrti_is_wrapper(place->outer))
        place->note =
            json_is_array(outer) ? json_array_get(outer, place->position) : member_for(outer, place->field);
    v->r->place = place;
    MrtiStep step = read_live_place(v, place);
    v->r->place = NULL;
    return step;
}

bool mrti_scene_read_value(MrtiSceneReader *r, const MrtType *type, const json_t *object, void *value)
{
    void *before = type->partly_live ? mrti_zeroed(1, type->size) : NULL;
    if (type->partly_live && !before)
        return mrti_scene_out_of_memory(r);
    Reading v = {r, object, value, before ? memcpy(before, value, type->size) : NULL};
    bool ok = mrti_walk(type, &(MrtiVisitor){.visit = visit_place, .context = &v, .selectors_first = true});
    free(before);
    return ok;
}
