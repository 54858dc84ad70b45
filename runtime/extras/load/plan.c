/* Lists the steps that turn the saved values of a type into values of today's. */
#include <stdio.h>

#include "extras/load/conversion.h"

// What holds for one element of an array holds for all, and is reported for the first alone.
static bool is_repeat(const MrtiPlace *place)
{
    while (place && !(mrti_is_element(place) && place->position != 0))
        place = place->outer;
    return place != NULL;
}

enum { FIELD_PATH_SIZE = 256 };

static void path_within(const MrtiPlace *place, const char *inner, char path[FIELD_PATH_SIZE])
{
    mrti_place_path(place, false, path, FIELD_PATH_SIZE);
    size_t used = strlen(path);
    (void)snprintf(path + used, FIELD_PATH_SIZE - used, "%s%s", used && *inner ? "." : "", inner);
}

static void drop(const MrtiConversion *c, const MrtiPlace *place, const char *inner, const char *why)
{
    char path[FIELD_PATH_SIZE];
    path_within(place, inner, path);
    mrti_load_drop(c->in, c->type->name, path, why);
}

// A member of a union is dropped only if some value turns out to have it live.
static void drop_field(const MrtiConversion *c, const MrtiPlace *place, const MrtiSavedField *lost)
{
    if (!lost->member) {
        drop(c, place, lost->name, "the field is gone, or is no longer saved");
        return;
    }
    char path[FIELD_PATH_SIZE];
    path_within(place, lost->name, path);
    lost->member->routes = mrti_load_allocate(c->in, 1, sizeof(MrtiRoute));
    if (lost->member->routes)
        *lost->member->routes = (MrtiRoute){.conversion = c, .path = mrti_load_keep(c->in, path)};
}

static MrtiSavedField *saved_field(const MrtiSavedType *saved, const MrtField *field)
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
            drop_field(c, place, &saved->fields[i]);
}

// Of several names for one number, those that are still there come first.
static int by_saved_number(const void *a, const void *b)
{
    const MrtiRenumbering *first = a, *second = b;
    int order = (first->from > second->from) - (first->from < second->from);
    order = order != 0 ? order : !first->to - !second->to;
    return order != 0 ? order : strcmp(first->name, second->name);
}

static const MrtiSavedName *saved_value(const MrtiSavedField *saved, const MrtEnumValue *value)
{
    return mrti_find_saved(saved->values, saved->value_count, sizeof *saved->values, value->name, value->was);
}

// NULL if every value has kept its number.
static MrtiRenumbering *renumber(MrtiLoader *in, const MrtiSavedField *saved, const MrtEnum *enumeration)
{
    size_t unchanged = 0;
    for (size_t i = 0; i < enumeration->value_count; i++) {
        const MrtiSavedName *from = saved_value(saved, &enumeration->values[i]);
        unchanged += from && from->value == enumeration->values[i].value;
    }
    if (unchanged == saved->value_count)
        return NULL;
    MrtiRenumbering *list = mrti_load_allocate(in, saved->value_count, sizeof *list);
    if (!list)
        return NULL;
    for (size_t i = 0; i < saved->value_count; i++)
        list[i] = (MrtiRenumbering){.from = saved->values[i].value, .name = saved->values[i].name};
    for (size_t i = 0; i < enumeration->value_count; i++) {
        const MrtiSavedName *from = saved_value(saved, &enumeration->values[i]);
        if (from)
            list[from - saved->values].to = &enumeration->values[i];
    }
    mrti_load_sort(list, saved->value_count, sizeof *list, by_saved_number);
    return list;
}

// NULL after a failure.
static MrtiRoute *route_to(const MrtiConversion *c, const MrtiPlace *place)
{
    MrtiSavedField *saved = (MrtiSavedField *)place->note;
    char path[FIELD_PATH_SIZE];
    mrti_place_path(place, false, path, sizeof path);
    MrtiRoute *route = is_repeat(place) ? saved->routes : NULL;
    for (; route && route->conversion == c; route = route->next)
        if (route->field == place->field && strcmp(route->path, path) == 0)
            return route;
    route = mrti_load_allocate(c->in, 1, sizeof *route);
    if (!route)
        return NULL;
    *route = (MrtiRoute){saved->routes, c, place->field, mrti_load_keep(c->in, path), NULL, false};
    if (place->field->kind == MRT_KIND_ENUM && saved->kind == MRT_KIND_ENUM)
        route->renumberings = renumber(c->in, saved, place->field->enumeration);
    return saved->routes = route;
}

static bool can_copy(const MrtiLoader *in, const MrtiLoadStep *step)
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
    case MRT_KIND_KEY: return mrti_is_same_pool(in, step);
    case MRT_KIND_ENUM: return step->route && !step->route->renumberings;
    case MRT_KIND_STRING: return !in->strings_moved;
    case MRT_KIND_BOOL:
    case MRT_KIND_STRUCT:
    case MRTI_UNSAVED_KINDS: break;
    }
    return false;
}

static void append_step(MrtiConversion *c, MrtiLoadStep step)
{
    MrtiLoadStep *added = mrti_load_allocate(c->in, 1, sizeof *added);
    if (added) {
        *added = step;
        *(c->last ? &c->last->next : &c->first) = added;
        c->last = added;
        c->last_is_closed = false;
    }
}

// Bytes that are neighbours in the full layout are neighbours in the file only if all of it is live.
static bool extends_last_copy(const MrtiConversion *c, const MrtiLoadStep *step)
{
    const MrtiLoadStep *last = c->last;
    return last && last->action == MRTI_COPY_BYTES && !c->last_is_closed && !c->whole.type->parts &&
           last->from + last->count == step->from && last->to + last->count == step->to;
}

static void add_step(MrtiConversion *c, const MrtiPlace *place, MrtiLoadStep step)
{
    step.saved = place->note;
    step.field = place->field;
    step.from += place->note_offset;
    step.to = place->offset;
    if (step.saved && step.field->kind == MRT_KIND_ENUM)
        step.route = route_to(c, place);
    if (step.action == MRTI_CONVERT_ELEMENTS && can_copy(c->in, &step)) {
        step.action = MRTI_COPY_BYTES;
        step.count *= step.field->size;
        if (extends_last_copy(c, &step)) {
            c->last->count += step.count;
            return;
        }
    } else if (step.saved && !step.route) {
        step.route = route_to(c, place);
    }
    append_step(c, step);
}

// The same field, seen as texts: its last dimension becomes the size of an element.
static const MrtiSavedField *as_texts(MrtiLoader *in, MrtiSavedField *chars)
{
    if (!chars->texts && (chars->texts = mrti_load_allocate(in, 1, sizeof *chars))) {
        MrtiSavedField *texts = memcpy(chars->texts, chars, sizeof *chars);
        texts->size = mrti_saved_length(chars, --texts->rank);
        texts->count /= texts->size;
        texts->flags =
            (texts->rank != 0 ? chars->flags : chars->flags & ~MRTI_SAVED_COUNTED) | MRTI_SAVED_TEXT;
        texts->routes = NULL;
    }
    return chars->texts;
}

// Notes where the place lies in the saved value, or NULL if it is not there.
static void locate(const MrtiConversion *c, MrtiPlace *place)
{
    const MrtiSavedField *saved = place->note;
    if (!place->outer) {
        place->note = &c->whole;
    } else if (saved && mrti_is_element(place)) {
        size_t indexed = place->field->rank - place->rank;
        if (place->position < mrti_saved_length(saved, indexed - 1))
            place->note_offset += place->position * mrti_saved_count(saved, indexed) * saved->size;
        else
            place->note = NULL;
    } else if (saved) {
        MrtiSavedField *found = saved_field(saved->type, place->field);
        bool was_chars = found && found->kind == MRT_KIND_CHAR && found->rank != 0;
        place->note = was_chars && place->field->kind == MRT_KIND_STRING ? as_texts(c->in, found) : found;
        place->note_offset += found ? found->offset : 0;
    }
}

static bool was_saved(const MrtiPlace *place, const MrtField *selector)
{
    const MrtiPlace *holder = place->outer;
    while (holder->record->is_union)
        holder = holder->outer;
    return selector && saved_field(((const MrtiSavedField *)holder->note)->type, selector);
}

static void begin_branch(MrtiConversion *c, const MrtiPlace *place)
{
    MrtiBranch *branch = mrti_load_allocate(c->in, 1, sizeof *branch);
    if (!branch)
        return;
    *branch =
        (MrtiBranch){.outer = c->branch,
                     .place = place,
                     .defaults = place->field->tag ? mrti_place_default(place, c->type->defaults) : NULL,
                     .tag_was_saved = was_saved(place, place->field->tag),
                     .count_was_saved = was_saved(place, place->field->counter)};
    c->branch = branch;
    add_step(c, place, (MrtiLoadStep){.action = MRTI_BEGIN_BRANCH, .branch = branch});
}

static void end_branch(const MrtiPlace *place, void *context)
{
    MrtiConversion *c = context;
    if (c->branch && c->branch->place == place) {
        c->branch->last = c->last;
        c->branch = c->branch->outer;
        c->last_is_closed = true;
    }
}

// Whether the place is an array of char that takes a text which cannot just be copied.
static bool takes_text(const MrtiPlace *place, size_t indexed)
{
    const MrtiSavedField *saved = place->note;
    if (place->rank != 1 || place->field->kind != MRT_KIND_CHAR || mrti_is_counted(place))
        return false;
    return saved->kind == MRT_KIND_STRING ||
           (saved->kind == MRT_KIND_CHAR && mrti_saved_count(saved, indexed + 1) == 1 &&
            (mrti_saved_length(saved, indexed) != mrti_length(place) ||
             (saved->flags & (MRTI_SAVED_TEXT | MRTI_SAVED_COUNTED))));
}

// What a counted array loses depends on its count. If it is counted today, its branch reports that.
static void drop_tail(MrtiConversion *c, const MrtiPlace *place, size_t kept, size_t old_length)
{
    const MrtiSavedField *saved = place->note;
    if (old_length <= kept || mrti_is_counted(place))
        return;
    size_t stride = saved->count / old_length * saved->size;
    if (mrti_is_field(place) && (saved->flags & MRTI_SAVED_COUNTED))
        add_step(c, place,
                 (MrtiLoadStep){.action = MRTI_REPORT_TAIL,
                                .from = kept * stride,
                                .count = (old_length - kept) * stride});
    else if (!is_repeat(place))
        drop(c, place, "", "the array is shorter now");
}

// A dimension that only one side has counts as having a length of one on the other.
static MrtiStep plan_saved_place(MrtiConversion *c, const MrtiPlace *place)
{
    const MrtiSavedField *saved = place->note;
    size_t indexed = place->field->rank - place->rank;
    size_t length = place->rank != 0 ? mrti_length(place) : 1;
    size_t old_length =
        place->rank != 0 ? mrti_saved_length(saved, indexed) : mrti_saved_count(saved, indexed);
    if (takes_text(place, indexed)) {
        bool was_string = saved->kind == MRT_KIND_STRING;
        drop_tail(c, place, 1, was_string ? mrti_saved_count(saved, indexed) : 1);
        add_step(c, place,
                 (MrtiLoadStep){.action = MRTI_CONVERT_TEXT, .count = was_string ? saved->size : old_length});
        return MRTI_SKIP;
    }
    drop_tail(c, place, length, old_length);
    if (place->record && saved->kind == MRT_KIND_STRUCT) {
        drop_lost_fields(c, place, saved->type);
        return MRTI_ENTER;
    }
    bool is_text = place->field->kind == MRT_KIND_STRING && (saved->flags & MRTI_SAVED_TEXT);
    bool is_row = place->rank == 1 && mrti_saved_count(saved, indexed + 1) == 1 && mrti_is_leaf(place);
    if (place->rank != 0 && (!is_row || is_text))
        return MRTI_ENTER;
    if (is_text)
        add_step(c, place, (MrtiLoadStep){.action = MRTI_CONVERT_TEXT, .count = saved->size});
    else
        add_step(c, place,
                 (MrtiLoadStep){.action = MRTI_CONVERT_ELEMENTS,
                                .count = length < old_length ? length : old_length,
                                .branch = mrti_is_counted(place) ? c->branch : NULL});
    return MRTI_SKIP;
}

static MrtiStep plan_place(MrtiPlace *place, void *context)
{
    MrtiConversion *c = context;
    locate(c, place);
    if (!mrti_load_ok(c->in))
        return MRTI_STOP;
    if (!place->field) {
        drop_lost_fields(c, place, c->whole.type);
        return MRTI_ENTER;
    }
    // Even a member that was not saved needs a step, to give it its default when the tag selects it.
    if (mrti_is_field(place) && (place->field->tag || (place->field->counter && place->note)))
        begin_branch(c, place);
    else if (place->note && mrti_is_counted(place->outer))
        append_step(
            c, (MrtiLoadStep){.action = MRTI_BEGIN_ELEMENT, .count = place->position, .branch = c->branch});
    MrtiStep step = mrti_is_union(place->field) ? MRTI_ENTER : MRTI_SKIP;
    if (place->note)
        step = plan_saved_place(c, place);
    if (step == MRTI_SKIP)
        end_branch(place, c);
    return step;
}

MrtiConversion *mrti_plan_conversion(MrtiLoader *in, const MrtiSavedType *saved, const MrtType *type)
{
    MrtiConversion *c = mrti_load_allocate(in, 1, sizeof *c);
    if (c) {
        MrtiSavedField whole = {.kind = MRT_KIND_STRUCT, .type = (MrtiSavedType *)saved};
        *c = (MrtiConversion){.in = in, .type = type, .whole = whole};
        mrti_walk(type, &(MrtiVisitor){
                            .visit = plan_place, .leave = end_branch, .context = c, .selectors_first = true});
    }
    return c;
}
