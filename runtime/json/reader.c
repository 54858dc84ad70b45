/* Looking labels up, and saying where a scene is wrong. */
#include "json/reader.h"

#include <stdarg.h>

#include "json/output.h"

enum { MAX_STEPS = 8, MAX_QUOTE = 60 };

void mrti_scene_say(MrtiSceneReader *r, const char *format, ...)
{
    size_t used = strlen(r->cause);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(r->cause + used, sizeof r->cause - used, format, arguments);
    va_end(arguments);
}

static const char *label_of(const MrtiSceneReader *r, uint32_t item)
{
    const char *label = mrti_scene_name(json_object_get(r->items[item].object, "label"));
    json_t *owner = label ? json_object_get(r->labels, label) : NULL;
    return owner && json_integer_value(owner) == item ? label : NULL;
}

// The path starts at the nearest label above, or else at the top of the file.
static void add_item_path(MrtiSceneReader *r)
{
    uint32_t steps[MAX_STEPS], count = 0, item = r->item;
    bool skips = false;
    for (; !label_of(r, item) && r->items[item].outer != MRTI_NONE; item = r->items[item].outer) {
        skips = count == MAX_STEPS;
        if (!skips)
            steps[count++] = r->items[item].position;
    }
    if (label_of(r, item))
        mrti_scene_say(r, "\"%.160s\"", label_of(r, item));
    else
        mrti_scene_say(r, "entities[%lu]", (unsigned long)r->items[item].position);
    mrti_scene_say(r, "%s", skips ? ".." : "");
    while (count != 0)
        mrti_scene_say(r, ".children[%lu]", (unsigned long)steps[--count]);
}

bool mrti_scene_fail(MrtiSceneReader *r, MrtStatus status, const char *format, ...)
{
    if (r->status != MRT_OK)
        return false;
    r->status = status;
    if (r->item != MRTI_NONE)
        add_item_path(r);
    char field[160] = "", why[sizeof r->cause];
    if (r->place)
        mrti_place_path(r->place, true, field, sizeof field);
    const char *parts[] = {r->section, r->name, r->label, field};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (parts[i] && *parts[i])
            mrti_scene_say(r, parts[i] == r->label ? "%s\"%.160s\"" : "%s%.160s", *r->cause ? "." : "",
                           parts[i]);
        if (r->link != 0 && parts[i] == r->name)
            mrti_scene_say(r, "[%zu]", r->link - 1);
    }

    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(why, sizeof why, format, arguments);
    va_end(arguments);
    mrti_scene_say(r, "%s%s", *r->cause ? ": " : "", why);
    mrti_clean_line(r->cause);
    return false;
}

bool mrti_scene_expected(MrtiSceneReader *r, const char *what, const json_t *found)
{
    char text[MAX_QUOTE + 8];
    const char *described = text;
    if (json_is_string(found))
        (void)snprintf(text, sizeof text, "\"%.*s%s\"", MAX_QUOTE, json_string_value(found),
                       json_string_length(found) > MAX_QUOTE ? "..." : "");
    else if (json_is_integer(found))
        (void)snprintf(text, sizeof text, "%lld", (long long)json_integer_value(found));
    else if (json_is_real(found))
        mrti_number_text((MrtiNumber){.form = MRTI_REAL, .real = json_real_value(found)}, false, text);
    else if (json_is_array(found))
        (void)snprintf(text, sizeof text, "a list of %zu", json_array_size(found));
    else if (json_is_boolean(found))
        described = json_is_true(found) ? "true" : "false";
    else
        described = !found ? "nothing" : json_is_null(found) ? "null" : "an object";
    return mrti_scene_fail(r, MRT_INVALID, "expected %s, found %s", what, described);
}

void mrti_list_choice(char *list, size_t size, const char *name, bool first)
{
    size_t used = strlen(list);
    (void)snprintf(list + used, size - used, "%s%s", first ? "" : ", ", name);
}

bool mrti_scene_check_room(MrtiSceneReader *r, size_t entities)
{
    return entities <= r->room ||
           mrti_scene_fail(r, MRT_FULL, "it has %zu %s, and the world has room for %lu more", entities,
                           entities == 1 ? "entity" : "entities", (unsigned long)r->room);
}

const char *mrti_scene_name(const json_t *string)
{
    const char *text = json_string_value(string);
    return text && strlen(text) == json_string_length(string) ? text : NULL;
}

bool mrti_scene_remember(MrtiSceneReader *r, json_t *table, const char *name, uint32_t number)
{
    return json_object_set_new(table, name, json_integer(number)) == 0 ||
           mrti_scene_fail(r, MRT_NO_MEMORY, "%s", mrt_status_text(MRT_NO_MEMORY));
}

static bool is_ascii(const char *text)
{
    while (*text != '\0' && (unsigned char)*text < 0x80)
        text++;
    return *text == '\0';
}

uint32_t mrti_scene_resolve(MrtiSceneReader *r, const json_t *table, const json_t *label, const char *what)
{
    const char *name = mrti_scene_name(label);
    const json_t *number = name ? json_object_get(table, name) : NULL;
    if (number)
        return (uint32_t)json_integer_value(number);
    if (name)
        mrti_scene_fail(r, MRT_INVALID, "no %s in the scene has the label \"%.160s\"%s", what, name,
                        is_ascii(name) ? ""
                                       : " (labels match byte for byte, and an accent has two encodings)");
    else
        mrti_scene_expected(r, "a label", label);
    return MRTI_NONE;
}

json_t *mrti_scene_section(MrtiSceneReader *r, uint32_t item, json_t *object, const char *key, json_type type)
{
    json_t *section = json_object_get(object, key);
    mrti_scene_at(r, item, key);
    if (!section || json_typeof(section) == type)
        return section;
    mrti_scene_expected(r, type == JSON_ARRAY ? "a list" : "an object", section);
    return NULL;
}

bool mrti_scene_out_of_memory(MrtiSceneReader *r)
{
    mrti_scene_at(r, MRTI_NONE, NULL);
    return mrti_scene_fail(r, MRT_NO_MEMORY, "%s", mrt_status_text(MRT_NO_MEMORY));
}
