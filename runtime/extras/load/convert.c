/* Turns saved values into values of today's types. One walk over a type lists the steps, and they are run for
 * each of its values, on top of the defaults. */
#include <stdio.h>

#include "extras/fields/walk.h"
#include "extras/load/loader.h"

// What became of one value of a saved enum.
typedef struct Renumbering {
    int64_t from;
    const MrtEnumValue *to; // NULL if it is gone.
    const char *name;
    bool reported;
} Renumbering;

// A saved field and the path that it goes to. The steps for the elements of an array of structs share one,
// so that its enum is matched once and its drops are reported once.
typedef struct MrtiRoute {
    struct MrtiRoute *next;
    const MrtiConversion *conversion;
    const MrtField *field;
    const char *path;
    Renumbering *renumberings; // In order of `from`. NULL if every value has kept its number.
    bool reported;
} Route;

typedef struct Step {
    struct Step *next;
    enum { COPY_BYTES, CONVERT_ELEMENTS, RESIZE_TEXT } action;
    size_t from, to, count; // The count is of bytes for COPY_BYTES, and of saved elements otherwise.
    const MrtiSavedField *saved;
    const MrtField *field;
    Route *route; // COPY_BYTES needs none.
} Step;

struct MrtiConversion {
    MrtiLoader *in;
    const MrtType *type;
    MrtiSavedField whole; // The saved value, as if it were a field.
    Step *first, *last;
};

/* ---- Planning ---- */

// How many of the field's elements a place in the save holds, after some dimensions were indexed.
static size_t saved_count(const MrtiSavedField *saved, size_t indexed)
{
    size_t count = 1;
    for (size_t i = indexed; i < saved->rank; i++)
        count *= (size_t)mrti_decode(saved->dimensions + 4 * i, 4);
    return count;
}

static size_t saved_length(const MrtiSavedField *saved, size_t indexed)
{
    return saved_count(saved, indexed) / saved_count(saved, indexed + 1);
}

// What holds for one element of an array holds for all, and is reported for the first alone.
static bool is_repeat(const MrtiPlace *place)
{
    while (place && !(mrti_is_element(place) && place->position != 0))
        place = place->outer;
    return place != NULL;
}

static void drop(const MrtiConversion *c, const MrtiPlace *place, const char *inner, const char *why)
{
    char path[256];
    mrti_place_path(place, false, path, sizeof path);
    size_t used = strlen(path);
    (void)snprintf(path + used, sizeof path - used, "%s%s", used && *inner ? "." : "", inner);
    mrti_load_drop(c->in, c->type->name, path, why);
}

static const MrtiSavedField *saved_field(const MrtiSavedType *saved, const MrtField *field)
{
    if (!mrti_is_saved(field))
        return NULL;
    return mrti_find_saved(saved->fields, saved->field_count, sizeof *saved->fields, field->name, field->was);
}

static void drop_lost_fields(const MrtiConversion *c, const MrtiPlace *place, const MrtiSavedType *saved)
{
    if (is_repeat(place))
        return;
    size_t kept_count = 0;
    for (size_t i = 0; i < place->record->field_count; i++)
        kept_count += saved_field(saved, &place->record->fields[i]) != NULL;
    bool *kept = kept_count < saved->field_count ? mrti_load_allocate(c->in, saved->field_count, 1) : NULL;
    for (size_t i = 0; kept && i < place->record->field_count; i++) {
        const MrtiSavedField *found = saved_field(saved, &place->record->fields[i]);
        if (found)
            kept[found - saved->fields] = true;
    }
    for (size_t i = 0; kept && i < saved->field_count; i++)
        if (!kept[i])
            drop(c, place, saved->fields[i].name, "the field is gone, or is no longer saved");
}

// Of several names for one number, those that are still there come first.
static int by_saved_number(const void *a, const void *b)
{
    const Renumbering *first = a, *second = b;
    int order = (first->from > second->from) - (first->from < second->from);
    order = order != 0 ? order : !first->to - !second->to;
    return order != 0 ? order : strcmp(first->name, second->name);
}

static const MrtiSavedName *saved_value(const MrtiSavedField *saved, const MrtEnumValue *value)
{
    return mrti_find_saved(saved->values, saved->value_count, sizeof *saved->values, value->name, value->was);
}

// NULL if every value has kept its number.
static Renumbering *renumber(MrtiLoader *in, const MrtiSavedField *saved, const MrtEnum *enumeration)
{
    size_t unchanged = 0;
    for (size_t i = 0; i < enumeration->value_count; i++) {
        const MrtiSavedName *from = saved_value(saved, &enumeration->values[i]);
        unchanged += from && from->value == enumeration->values[i].value;
    }
    if (unchanged == saved->value_count)
        return NULL;
    Renumbering *list = mrti_load_allocate(in, saved->value_count, sizeof *list);
    if (!list)
        return NULL;
    for (size_t i = 0; i < saved->value_count; i++)
        list[i] = (Renumbering){.from = saved->values[i].value, .name = saved->values[i].name};
    for (size_t i = 0; i < enumeration->value_count; i++) {
        const MrtiSavedName *from = saved_value(saved, &enumeration->values[i]);
        if (from)
            list[from - saved->values].to = &enumeration->values[i];
    }
    mrti_load_sort(list, saved->value_count, sizeof *list, by_saved_number);
    return list;
}

// NULL after a failure.
static Route *route_to(const MrtiConversion *c, const MrtiPlace *place)
{
    MrtiSavedField *saved = (MrtiSavedField *)place->note;
    char path[256];
    mrti_place_path(place, false, path, sizeof path);
    Route *route = is_repeat(place) ? saved->routes : NULL;
    for (; route && route->conversion == c; route = route->next)
        if (route->field == place->field && strcmp(route->path, path) == 0)
            return route;
    route = mrti_load_allocate(c->in, 1, sizeof *route);
    if (!route)
        return NULL;
    *route = (Route){saved->routes, c, place->field, mrti_load_keep(c->in, path), NULL, false};
    if (place->field->kind == MRT_KIND_ENUM && saved->kind == MRT_KIND_ENUM)
        route->renumberings = renumber(c->in, saved, place->field->enumeration);
    return saved->routes = route;
}

static bool is_same_pool(const MrtiLoader *in, const Step *step)
{
    return step->saved->type->type_index == step->field->type - in->schema->types;
}

static bool can_copy(const MrtiLoader *in, const Step *step)
{
    MrtKind kind = step->field->kind;
    if (kind != step->saved->kind || step->field->size != step->saved->size || !mrti_is_verbatim(step->field))
        return false;
    switch (kind) {
    case MRT_KIND_CHAR:
    case MRT_KIND_INT:
    case MRT_KIND_UINT:
    case MRT_KIND_FLOAT:
    case MRT_KIND_ENTITY: return true;
    case MRT_KIND_KEY: return is_same_pool(in, step);
    case MRT_KIND_ENUM: return step->route && !step->route->renumberings;
    case MRT_KIND_STRING: return !in->strings_moved;
    case MRT_KIND_BOOL:
    case MRT_KIND_STRUCT:
    case MRTI_UNSAVED_KINDS: break;
    }
    return false;
}

static void add_step(MrtiConversion *c, const MrtiPlace *place, Step step)
{
    step.saved = place->note;
    step.field = place->field;
    step.from = place->note_offset;
    step.to = place->offset;
    if (step.field->kind == MRT_KIND_ENUM)
        step.route = route_to(c, place);
    if (step.action == CONVERT_ELEMENTS && can_copy(c->in, &step)) {
        step.action = COPY_BYTES;
        step.count *= step.field->size;
        Step *last = c->last;
        if (last && last->action == COPY_BYTES && last->from + last->count == step.from &&
            last->to + last->count == step.to) {
            last->count += step.count;
            return;
        }
    } else if (!step.route) {
        step.route = route_to(c, place);
    }
    Step *added = mrti_load_allocate(c->in, 1, sizeof *added);
    if (added) {
        *added = step;
        *(c->last ? &c->last->next : &c->first) = added;
        c->last = added;
    }
}

// Notes where the place lies in the saved value. False if it is not there.
static bool locate(const MrtiConversion *c, MrtiPlace *place)
{
    const MrtiSavedField *saved = place->note;
    if (!place->outer) {
        place->note = &c->whole;
    } else if (mrti_is_element(place)) {
        size_t indexed = place->field->rank - place->rank;
        if (place->position >= saved_length(saved, indexed - 1))
            return false;
        place->note_offset += place->position * saved_count(saved, indexed) * saved->size;
    } else {
        place->note = saved = saved_field(saved->type, place->field);
        place->note_offset += saved ? saved->offset : 0;
    }
    return place->note != NULL;
}

// A dimension that only one side has counts as having a length of one on the other.
static MrtiStep plan_place(MrtiPlace *place, void *context)
{
    MrtiConversion *c = context;
    if (!mrti_load_ok(c->in) || !locate(c, place))
        return mrti_load_ok(c->in) ? MRTI_SKIP : MRTI_STOP;
    const MrtiSavedField *saved = place->note;
    if (!place->field) {
        drop_lost_fields(c, place, saved->type);
        return MRTI_ENTER;
    }
    size_t indexed = place->field->rank - place->rank;
    size_t length = place->rank != 0 ? mrti_length(place) : 1;
    size_t old_length = place->rank != 0 ? saved_length(saved, indexed) : saved_count(saved, indexed);
    bool is_row = place->rank == 1 && saved_count(saved, indexed + 1) == 1;

    if (is_row && place->field->kind == MRT_KIND_CHAR && saved->kind == MRT_KIND_CHAR &&
        length != old_length) {
        add_step(c, place, (Step){.action = RESIZE_TEXT, .count = old_length});
        return MRTI_SKIP;
    }
    if (old_length > length && !is_repeat(place))
        drop(c, place, "", "the array is shorter now");
    if (place->record && saved->kind == MRT_KIND_STRUCT) {
        drop_lost_fields(c, place, saved->type);
        return MRTI_ENTER;
    }
    if (place->rank != 0 && !(is_row && mrti_is_leaf(place)))
        return MRTI_ENTER;
    add_step(c, place,
             (Step){.action = CONVERT_ELEMENTS, .count = length < old_length ? length : old_length});
    return MRTI_SKIP;
}

MrtiConversion *mrti_plan_conversion(MrtiLoader *in, const MrtiSavedType *saved, const MrtType *type)
{
    MrtiConversion *c = mrti_load_allocate(in, 1, sizeof *c);
    if (c) {
        MrtiSavedField whole = {.kind = MRT_KIND_STRUCT, .type = (MrtiSavedType *)saved};
        *c = (MrtiConversion){.in = in, .type = type, .whole = whole};
        mrti_walk(type, &(MrtiVisitor){.visit = plan_place, .context = c});
    }
    return c;
}

/* ---- Converting ---- */

static const char *kind_name(MrtKind kind)
{
    switch (kind) {
    case MRT_KIND_BOOL: return "a bool";
    case MRT_KIND_CHAR: return "a char";
    case MRT_KIND_INT:
    case MRT_KIND_UINT: return "an integer";
    case MRT_KIND_FLOAT: return "a floating number";
    case MRT_KIND_ENUM: return "an enum";
    case MRT_KIND_ENTITY: return "an entity";
    case MRT_KIND_STRING: return "a string";
    case MRT_KIND_KEY: return "a key";
    case MRT_KIND_STRUCT: return "a struct";
    case MRTI_UNSAVED_KINDS: break;
    }
    return "not saved";
}

// The first of the saved names of a number, or NULL. bsearch would give any of them.
static Renumbering *renumbering_of(const Step *step, uint32_t bits)
{
    int64_t number = (int64_t)mrti_number_of(MRT_KIND_ENUM, 4, bits).bits;
    Renumbering *low = step->route->renumberings, *end = low + step->saved->value_count;
    for (Renumbering *high = end; low != high;) {
        Renumbering *middle = low + (high - low) / 2;
        if (middle->from < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low != end && low->from == number ? low : NULL;
}

static void report_gone(const MrtiConversion *c, const Step *step, Renumbering *renumbering,
                        const char *outcome)
{
    if (renumbering->reported)
        return;
    char why[MRTI_MAX_SAVED_NAME + 64];
    (void)snprintf(why, sizeof why, "the value '%s' is gone, so %s", renumbering->name, outcome);
    mrti_load_drop(c->in, c->type->name, step->route->path, why);
    renumbering->reported = true;
}

// A number with no name is a set of flags if each of its bits has a name. Otherwise it stays as it is.
static uint32_t follow_flags(const MrtiConversion *c, const Step *step, uint32_t flags)
{
    for (uint64_t rest = flags; rest != 0;)
        if (!renumbering_of(step, 1u << mrti_pop_bit(&rest)))
            return flags;
    uint32_t renumbered = 0;
    for (uint64_t rest = flags; rest != 0;) {
        Renumbering *renumbering = renumbering_of(step, 1u << mrti_pop_bit(&rest));
        if (renumbering->to)
            renumbered |= (uint32_t)renumbering->to->value;
        else
            report_gone(c, step, renumbering, "it is cleared from sets of flags");
    }
    return renumbered;
}

// False if the value is gone, so that the default stays.
static bool follow_enum(const MrtiConversion *c, const Step *step, MrtiNumber *number)
{
    uint32_t bits = (uint32_t)number->bits;
    Renumbering *renumbering = renumbering_of(step, bits);
    if (renumbering && !renumbering->to) {
        report_gone(c, step, renumbering, "the default takes its place");
        return false;
    }
    *number = mrti_number_of(MRT_KIND_ENUM, 4,
                             renumbering ? (uint32_t)renumbering->to->value : follow_flags(c, step, bits));
    return true;
}

static void convert_number(MrtiLoader *in, const MrtiConversion *c, const Step *step, uint64_t bits, void *to)
{
    MrtiNumber number = mrti_number_of(step->saved->kind, step->saved->size, bits);
    if ((step->route->renumberings && !follow_enum(c, step, &number)) ||
        mrti_number_store(step->field, to, number))
        return;
    char text[MRTI_NUMBER_TEXT];
    mrti_number_text(number, step->saved->size == 4, text);
    mrti_load_fail(in, MRT_INVALID, "%s.%s cannot hold the saved value %s", c->type->name, step->route->path,
                   text);
}

static void convert_element(MrtiLoader *in, const MrtiConversion *c, const Step *step,
                            const unsigned char *from, void *to)
{
    const MrtiSavedField *saved = step->saved;
    MrtKind kind = step->field->kind;
    if (kind != saved->kind && !(mrti_is_number(kind) && mrti_is_number(saved->kind))) {
        mrti_load_fail(in, MRT_INVALID, "%s.%s was saved as %s, and is %s now", c->type->name,
                       step->route->path, kind_name(saved->kind), kind_name(kind));
        return;
    }
    uint64_t bits = mrti_decode(from, saved->size);
    if (kind == MRT_KIND_KEY && bits != 0 && !is_same_pool(in, step))
        mrti_load_fail(in, MRT_INVALID, "%s.%s was saved as a key of %s, and is one of %s now", c->type->name,
                       step->route->path, saved->type->name, step->field->type->name);
    // A number that was never issued read as "", and must not come to name a text.
    MrtString unissued = in->strings_moved ? 0 : (MrtString)bits;
    switch (kind) {
    case MRTI_NUMBER_KINDS: convert_number(in, c, step, bits, to); break;
    case MRT_KIND_STRING: *(MrtString *)to = bits <= in->string_count ? in->strings[bits] : unissued; break;
    case MRT_KIND_ENTITY:
    case MRT_KIND_KEY:
        memcpy(to, &(MrtEntity){(uint32_t)bits, (uint32_t)(bits >> 32)}, sizeof(MrtEntity));
        break;
    case MRT_KIND_STRUCT:
    case MRTI_UNSAVED_KINDS: break; // These have no step.
    }
}

// A text that is cut keeps its terminator, and loses no part of a UTF-8 character.
static void resize_text(MrtiLoader *in, const MrtiConversion *c, const Step *step, const unsigned char *from,
                        unsigned char *to)
{
    size_t size = step->field->dimensions[step->field->rank - 1],
           kept = size < step->count ? size : step->count;
    if (size < step->count && !memchr(from, 0, size)) {
        for (kept = size - 1; kept > 0 && (from[kept] & 0xc0) == 0x80;)
            kept--;
        if (!step->route->reported)
            mrti_load_drop(in, c->type->name, step->route->path, "a text was cut to fit the shorter array");
        step->route->reported = true;
    }
    memcpy(to, from, kept);
    memset(to + kept, 0, size - kept);
}

void mrti_convert(MrtiLoader *in, MrtiConversion *conversion, const unsigned char *saved, void *value)
{
    memcpy(value, conversion->type->defaults, conversion->type->size);
    for (const Step *step = conversion->first; step; step = step->next) {
        const unsigned char *from = saved + step->from;
        unsigned char *to = (unsigned char *)value + step->to;
        if (step->action == COPY_BYTES)
            memcpy(to, from, step->count);
        else if (step->action == RESIZE_TEXT)
            resize_text(in, conversion, step, from, to);
        else
            for (size_t i = 0; i < step->count; i++)
                convert_element(in, conversion, step, from + i * step->saved->size,
                                to + i * step->field->size);
    }
}
