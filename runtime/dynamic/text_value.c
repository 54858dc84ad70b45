/* Reads text into a part of a value: a scalar, a string, or a struct or an array in braces. */
#include "dynamic/text_reader.h"
#include "strings/table.h"

/* ---- Counts and tags ---- */

// Gives its default to what has become live in a struct or a union, now that a count or a tag is no longer
// `old`. With `all`, the union itself has just become live.
static void reset_newly_live(const MrtType *record, unsigned char *holder, const MrtField *selector,
                             MrtiNumber old, bool all)
{
    for (const MrtField *field = record->fields; field != record->fields + record->field_count; field++) {
        if (!mrti_is_selected(field, holder))
            continue;
        unsigned char *start = holder + field->offset;
        bool is_new = all || (field->tag == selector && old.bits != (uint64_t)field->tag_value);
        size_t end = mrt_field_live_count(field, holder);
        if (mrti_is_union(field)) {
            reset_newly_live(field->type, start, selector, old, is_new);
        } else if (is_new) {
            memcpy(start, field->defaults, field->count * field->size);
        } else if (field->counter == selector) {
            size_t row = field->count / field->dimensions[0];
            for (size_t i = row * mrti_bounded_count(old, field->dimensions[0]); i < end; i++)
                if (field->kind == MRT_KIND_STRUCT)
                    memcpy(start + i * field->size, field->type->defaults, field->size);
                else
                    memset(start + i * field->size, 0, field->size);
        }
    }
}

// The first live array of a struct, or of its unions, whose count is outside it; or NULL.
static const MrtField *overrun_array(const MrtType *record, const unsigned char *holder)
{
    const MrtField *found = NULL;
    for (size_t i = 0; !found && i < record->field_count; i++) {
        const MrtField *field = &record->fields[i];
        if (!mrti_is_selected(field, holder))
            continue;
        if (mrti_is_union(field))
            found = overrun_array(field->type, holder + field->offset);
        else if (field->counter &&
                 mrti_selector_at(field, field->counter, holder).bits > field->dimensions[0])
            found = field;
    }
    return found;
}

// Reads into a place, and refuses to make a count of `record` overrun. That is judged afterwards, since the
// text may change both a count and the tag that chooses its array.
static bool read_within_counts(MrtiTextCall *call, const MrtiPlace *record, const MrtiPlace *place,
                               bool (*read)(MrtiTextCall *call, const MrtiPlace *place))
{
    const MrtField *before = overrun_array(record->record, call->value + record->offset);
    if (!read(call, place))
        return false;
    const MrtField *array = overrun_array(record->record, call->value + record->offset);
    const MrtField *counter = array ? array->counter : NULL;
    return !counter || (array == before && counter != place->field) ||
           mrti_text_fail(call, MRT_INVALID, "%s counts %s, so it must be from 0 to %zu", counter->name,
                          array->name, array->dimensions[0]);
}

// The innermost struct that has a field, which is where its count or tag is.
static const MrtiPlace *struct_around(const MrtiPlace *field)
{
    const MrtiPlace *record = field->outer;
    while (record->record->is_union)
        record = record->outer;
    return record;
}

// Makes so many elements of an array live, if it is a counted one.
static bool set_live_length(MrtiTextCall *call, const MrtiPlace *place, size_t length)
{
    const MrtField *field = place->field;
    if (!mrti_is_counted(place) || mrti_live_length(field, call->value + place->outer->offset) == length)
        return true;
    const MrtiPlace *record = struct_around(place);
    void *count = call->value + record->offset + field->counter->offset;
    MrtiNumber old = mrti_number_at(field->counter, count);
    if (!mrti_number_store(field->counter, count, (MrtiNumber){.bits = length}))
        return mrti_text_fail(call, MRT_INVALID, "%s cannot count to %zu", field->counter->name, length);
    reset_newly_live(record->record, call->value + record->offset, field->counter, old, false);
    return true;
}

/* ---- Strings ---- */

static bool store_chars(MrtiTextCall *call, const MrtiPlace *place, const char *text)
{
    unsigned char *chars = call->value + place->offset;
    size_t length = strlen(text), room = mrti_length(place) - !mrti_is_counted(place);
    // What is there may have no terminator, or bytes after it.
    if (length == mrti_text_length(chars, place->count) && memcmp(chars, text, length) == 0)
        return true;
    if (length > room)
        return mrti_text_fail(call, MRT_INVALID, "the text has %zu byte%s, and %s holds %zu", length,
                              mrti_plural(length), place->field->name, room);
    if (!set_live_length(call, place, length))
        return false;
    memcpy(chars, text, length);
    memset(chars + length, 0, mrti_length(place) - length);
    return true;
}

static bool store_text(MrtiTextCall *call, const MrtiPlace *place, const char *text)
{
    if (place->field->kind == MRT_KIND_CHAR)
        return store_chars(call, place, text);
    MrtString string;
    call->status = mrti_strings_add(call->world, text, &string);
    memcpy(call->value + place->offset, &string, sizeof string);
    return call->status == MRT_OK;
}

/* ---- Braces ---- */

// The comma or the closing brace that ends a value, or else the end of the text.
static const char *end_of_item(const char *text)
{
    bool quoted = false;
    for (size_t depth = 0; *text != '\0'; text++) {
        if (*text == '"')
            quoted = !quoted;
        else if (quoted)
            text += *text == '\\' && text[1] != '\0';
        else if (depth == 0 && (*text == ',' || *text == '}'))
            break;
        else if (*text == '{' || *text == '}')
            depth = *text == '{' ? depth + 1 : depth - 1;
    }
    return text;
}

size_t mrti_text_count_items(const char *text)
{
    MrtiTextCall scan = {.next = text};
    size_t count = 0;
    for (; mrti_text_accept(&scan, count == 0 ? '{' : ',') && !mrti_text_accept(&scan, '}'); count++)
        scan.next = end_of_item(scan.next);
    return count;
}

bool mrti_text_next_item(MrtiTextCall *call, size_t position)
{
    if (mrti_text_accept(call, position == 0 ? '{' : ','))
        return !mrti_text_accept(call, '}');
    if (position == 0 || !mrti_text_accept(call, '}'))
        mrti_text_expected(call, position == 0 ? "'{'" : "',' or '}'");
    return false;
}

static bool read_text_array(MrtiTextCall *call, const MrtiPlace *place)
{
    size_t count = mrti_text_count_items(call->next);
    if (count > mrti_length(place))
        return mrti_text_fail(call, MRT_INVALID, "there are %zu elements, and %s holds %zu", count,
                              place->field->name, mrti_length(place));
    if (!set_live_length(call, place, count))
        return false;
    for (size_t position = 0; mrti_text_next_item(call, position); position++) {
        MrtiPlace element = mrti_element_place(place, position, mrti_row_size(place));
        if (!mrti_text_read(call, &element, NULL))
            return false;
    }
    return call->status == MRT_OK;
}

// Reads either the fields whose live part depends on another, or the rest. An item with no name is for the
// field after the previous one.
static bool read_text_fields(MrtiTextCall *call, const MrtiPlace *place, bool dependent)
{
    const MrtType *record = place->record;
    for (size_t item = 0, position = 0; mrti_text_next_item(call, item); item++, position++) {
        if (mrti_text_accept(call, '.')) {
            position = mrti_text_field(call, record, &call->next);
            if (position == SIZE_MAX || !(mrti_text_accept(call, '=') || mrti_text_expected(call, "'='")))
                return false;
        } else if (position == record->field_count) {
            return mrti_text_fail(call, MRT_INVALID, "%s has no field after %s", record->name,
                                  record->fields[position - 1].name);
        }
        if (mrti_is_dependent(&record->fields[position]) != dependent) {
            call->next = end_of_item(call->next);
            continue;
        }
        MrtiPlace part = mrti_field_place(place, position, call->value);
        if (!mrti_text_check_live(call, place, part.field) || !mrti_text_read(call, &part, NULL))
            return false;
    }
    return call->status == MRT_OK;
}

// Counts and tags go first, wherever the text has them.
static bool read_text_record(MrtiTextCall *call, const MrtiPlace *place)
{
    const char *start = call->next;
    if (!read_text_fields(call, place, false))
        return false;
    call->next = start;
    return read_text_fields(call, place, true);
}

static bool read_text_element(MrtiTextCall *call, const MrtiPlace *place)
{
    const MrtField *field = place->field;
    void *element = call->value + place->offset;
    bool may_select = mrti_is_field(place) && place->outer->record->partly_live && !field->tag &&
                      mrti_is_number(field->kind) && field->kind != MRT_KIND_FLOAT;
    MrtiNumber old = may_select ? mrti_number_at(field, element) : (MrtiNumber){.bits = 0};
    if (!mrti_text_read_scalar(call, field, element))
        return false;
    if (may_select)
        reset_newly_live(place->outer->record, call->value + place->outer->offset, field, old, false);
    return true;
}

bool mrti_text_read(MrtiTextCall *call, const MrtiPlace *place, void *unused)
{
    (void)unused;
    if (mrti_is_string_like(place)) {
        const char *text = mrti_text_read_quoted(call);
        return text && store_text(call, place, text);
    }
    if (place->record)
        return read_within_counts(call, place, place, read_text_record);
    return place->rank != 0 ? read_text_array(call, place) : read_text_element(call, place);
}

static bool read_to_the_end(MrtiTextCall *call, const MrtiPlace *place)
{
    if (mrti_is_string_like(place))
        return store_text(call, place, call->next);
    return mrti_text_read(call, place, NULL) && mrti_text_read_end(call);
}

bool mrti_text_read_all(MrtiTextCall *call, const MrtiPlace *place, void *unused)
{
    (void)unused;
    return mrti_is_field(place) ? read_within_counts(call, struct_around(place), place, read_to_the_end)
                                : read_to_the_end(call, place);
}
