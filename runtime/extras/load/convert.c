/* Turns saved values into values of today's types, by the steps of a plan. */
#include <stdio.h>

#include "extras/load/conversion.h"
#include "strings/table.h"

/* ---- Elements ---- */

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
static MrtiRenumbering *renumbering_of(const MrtiLoadStep *step, uint32_t bits)
{
    int64_t number = (int64_t)mrti_number_of(MRT_KIND_ENUM, 4, bits).bits;
    MrtiRenumbering *low = step->route->renumberings, *end = low + step->saved->value_count;
    for (MrtiRenumbering *high = end; low != high;) {
        MrtiRenumbering *middle = low + (high - low) / 2;
        if (middle->from < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low != end && low->from == number ? low : NULL;
}

static void report_gone(const MrtiConversion *c, const MrtiLoadStep *step, MrtiRenumbering *renumbering,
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
static uint32_t follow_flags(const MrtiConversion *c, const MrtiLoadStep *step, uint32_t flags)
{
    for (uint64_t rest = flags; rest != 0;)
        if (!renumbering_of(step, 1u << mrti_pop_bit(&rest)))
            return flags;
    uint32_t renumbered = 0;
    for (uint64_t rest = flags; rest != 0;) {
        MrtiRenumbering *renumbering = renumbering_of(step, 1u << mrti_pop_bit(&rest));
        if (renumbering->to)
            renumbered |= (uint32_t)renumbering->to->value;
        else
            report_gone(c, step, renumbering, "it is cleared from sets of flags");
    }
    return renumbered;
}

// False if the value is gone, so that the default stays.
static bool follow_enum(const MrtiConversion *c, const MrtiLoadStep *step, MrtiNumber *number)
{
    uint32_t bits = (uint32_t)number->bits;
    MrtiRenumbering *renumbering = renumbering_of(step, bits);
    if (renumbering && !renumbering->to) {
        report_gone(c, step, renumbering, "the default takes its place");
        return false;
    }
    *number = mrti_number_of(MRT_KIND_ENUM, 4,
                             renumbering ? (uint32_t)renumbering->to->value : follow_flags(c, step, bits));
    return true;
}

static void convert_number(MrtiLoader *in, const MrtiConversion *c, const MrtiLoadStep *step, uint64_t bits,
                           void *to)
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

static void convert_element(MrtiLoader *in, const MrtiConversion *c, const MrtiLoadStep *step,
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
    if (kind == MRT_KIND_KEY && bits != 0 && !mrti_is_same_pool(in, step))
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

static void convert_elements(MrtiConversion *c, const MrtiLoadStep *step, MrtiExtent from, unsigned char *to)
{
    // A struct comes here only to be refused, whatever is live in it.
    size_t size = step->saved->size, count = step->count;
    if (step->saved->kind != MRT_KIND_STRUCT && from.size != count * size)
        count = from.size / size;
    if (step->branch && step->branch->live_length < count)
        count = step->branch->live_length;
    for (size_t i = 0; i < count; i++)
        convert_element(c->in, c, step, i != 0 ? from.bytes + i * size : from.bytes,
                        to + i * step->field->size);
}

/* ---- Text ---- */

static void intern_text(MrtiConversion *c, MrtiExtent from, MrtString *to)
{
    MrtiLoader *in = c->in;
    size_t length = mrti_text_length(from.bytes, from.size);
    if (length >= c->text_room) {
        c->text_room = 2 * length + 1;
        c->text = mrti_load_allocate(in, c->text_room, 1);
    }
    if (!c->text)
        return;
    memcpy(c->text, from.bytes, length);
    c->text[length] = '\0';
    MrtStatus status = mrti_strings_add(in->world, c->text, to);
    if (status == MRT_FULL)
        mrti_load_fail_full(in, "the string table", in->world->strings.used + mrti_string_bytes(length),
                            in->world->strings.capacity);
    else if (status != MRT_OK)
        mrti_load_fail(in, status, "there is no memory for its strings");
}

// A text that is cut keeps its terminator, and loses no part of a UTF-8 character.
static void convert_text(MrtiConversion *c, const MrtiLoadStep *step, MrtiExtent from, void *to)
{
    if (step->field->kind == MRT_KIND_STRING) {
        intern_text(c, from, to);
        return;
    }
    size_t old_size = step->count, size = step->field->dimensions[step->field->rank - 1];
    if (step->saved->kind == MRT_KIND_STRING) {
        uint64_t old = mrti_decode(from.bytes, from.size);
        const char *text =
            mrti_text_or_empty(c->in->world, old <= c->in->string_count ? c->in->strings[old] : 0);
        old_size = SIZE_MAX;
        for (from = (MrtiExtent){.bytes = (const unsigned char *)text}; from.size < size && text[from.size];)
            from.size++;
    }
    size_t kept = size < from.size ? size : from.size;
    if (size < old_size && mrti_text_length(from.bytes, kept) == size) {
        kept = mrti_cut_length(from.bytes, size);
        mrti_drop_once(step->route, "a text was cut to fit the shorter array");
    }
    memcpy(memset(to, 0, size), from.bytes, kept);
}

/* ---- Counted arrays and unions ---- */

// A count that is new, or that an array of another length cannot keep, becomes that of the loaded elements.
static void settle_count(MrtiConversion *c, const MrtiLoadStep *step, unsigned char *holder)
{
    const MrtField *field = step->field;
    const MrtiSavedField *saved = step->saved;
    size_t length = field->dimensions[0], old_length = mrti_saved_length(saved, 0);
    size_t stride = saved->count / old_length * saved->size, had = old_length;
    MrtiNumber count = mrti_selector_at(field, field->counter, holder);
    if (stride != 0)
        had = (mrti_live_reach(c, step->from, old_length * stride) + stride - 1) / stride;
    // Elements with no saved field take no bytes, so only the count tells how many there were.
    if (step->branch->count_was_saved && (stride == 0 || !(saved->flags & MRTI_SAVED_COUNTED)))
        had = mrti_bounded_count(count, had);
    if (!step->branch->count_was_saved ||
        mrti_bounded_count(count, length) != mrti_bounded_count(count, old_length))
        mrti_set_count(field, holder, had < length ? had : length);
    step->branch->live_length = mrti_live_length(field, holder);
    if (had > step->branch->live_length)
        mrti_drop_once(step->route, had > length ? "the array is shorter now" : "its count is smaller now");
}

// Returns whether the field is live.
static bool enter_branch(MrtiConversion *c, const MrtiLoadStep *step, unsigned char *to)
{
    const MrtField *field = step->field;
    const MrtiSavedField *saved = step->saved;
    if (!mrti_is_selected(field, to - field->offset)) {
        if (saved && (saved->member || !step->branch->tag_was_saved) &&
            mrti_live_reach(c, step->from, saved->count * saved->size) != 0)
            mrti_drop_once(step->route, "the tag does not select this member");
        return false;
    }
    if (step->branch->defaults)
        memcpy(to, step->branch->defaults, field->count * field->size);
    if (field->counter && saved)
        settle_count(c, step, to - field->offset);
    return true;
}

/* ---- Values ---- */

// Runs a step whose input is a prefix of its elements. `saved` is NULL if that must be found among the
// extents.
MRTI_INLINE void convert_input(MrtiConversion *c, const MrtiLoadStep *step, const unsigned char *saved,
                               unsigned char *to)
{
    size_t size = step->action == MRTI_CONVERT_ELEMENTS ? step->count * step->saved->size : step->count;
    MrtiExtent from =
        saved ? (MrtiExtent){step->from, size, saved + step->from} : mrti_extent_at(c, step->from, size);
    if (step->action == MRTI_CONVERT_ELEMENTS)
        convert_elements(c, step, from, to);
    else if (step->action == MRTI_CONVERT_TEXT && from.size != 0)
        convert_text(c, step, from, to);
    else if (from.size != 0)
        memcpy(to, from.bytes, from.size);
}

static void run_steps(MrtiConversion *c, const unsigned char *saved, unsigned char *value)
{
    memcpy(value, c->type->defaults, c->type->size);
    for (const MrtiLoadStep *step = c->first; step; step = step->next) {
        switch (step->action) {
        case MRTI_COPY_BYTES:
        case MRTI_CONVERT_ELEMENTS:
        case MRTI_CONVERT_TEXT: convert_input(c, step, saved, value + step->to); break;
        case MRTI_REPORT_TAIL:
            if (mrti_live_reach(c, step->from, step->count) != 0)
                mrti_drop_once(step->route, "the array is shorter now");
            break;
        case MRTI_BEGIN_BRANCH:
            step = enter_branch(c, step, value + step->to) ? step : step->branch->last;
            break;
        case MRTI_BEGIN_ELEMENT:
            step = step->count < step->branch->live_length ? step : step->branch->last;
            break;
        }
    }
}

const unsigned char *mrti_convert(MrtiConversion *c, const unsigned char *saved, void *values, size_t count)
{
    const MrtiSavedType *type = c->whole.type;
    for (unsigned char *value = values; count-- > 0 && mrti_load_ok(c->in); value += c->type->size) {
        const unsigned char *plain = type->parts ? NULL : saved;
        saved = plain ? saved + type->size : mrti_find_extents(c, saved);
        run_steps(c, plain, value);
    }
    return saved;
}
