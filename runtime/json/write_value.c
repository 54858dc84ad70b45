/* Writes one value. Each part is written, and then taken back if it turns out to be at its default. */
#include <math.h>

#include "extras/fields/scalar_text.h"
#include "json/writer.h"

// A struct or an array that is open.
typedef struct Part {
    MrtiMark start;
    MrtiMark kept; // The end of the last item that differs from its default.
    bool differs;
} Part;

typedef struct Writing {
    MrtiSceneWriter *s;
    const unsigned char *value, *defaults;
    size_t depth;
    Part parts[MRTI_OUTPUT_DEPTH];
} Writing;

static void write_number(MrtiOutput *out, const MrtField *field, const void *element)
{
    uint64_t bits = mrti_scalar_bits(field, element);
    MrtiNumber number = mrti_number_at(field, element);
    bool real = number.form == MRTI_REAL;
    char text[MRTI_NUMBER_TEXT];
    mrti_element_text(field, element, text);
    if (real ? !isfinite(number.real) : number.form == MRTI_NATURAL && bits > INT64_MAX)
        mrti_output_name(out, text);
    else // A parser takes -0 for the integer zero.
        mrti_output_raw(out, strcmp(text, "-0") == 0 ? "-0.0" : text);
}

static void write_scalar(MrtiSceneWriter *s, const MrtField *field, const void *element)
{
    uint64_t bits = mrti_scalar_bits(field, element);
    if (field->kind == MRT_KIND_STRING && bits > s->world->strings.count) {
        mrti_output_fail(&s->out, MRT_INVALID, "a field holds a string that this world did not issue");
    } else if (field->kind == MRT_KIND_STRING) {
        const char *text = mrti_string_text(s->world, (MrtString)bits);
        mrti_output_text(&s->out, text, strlen(text), false);
    } else if (field->kind == MRT_KIND_BOOL) {
        mrti_output_raw(&s->out, bits ? "true" : "false");
    } else if (field->kind == MRT_KIND_CHAR && bits >= ' ' && bits < 127) {
        mrti_output_text(&s->out, element, 1, false);
    } else if (!field->enumeration || !mrti_scene_write_enum(&s->out, field, element)) {
        write_number(&s->out, field, element);
    }
}

// Returns whether it refers to something in the scene.
static bool write_reference(MrtiSceneWriter *s, const MrtField *field, const void *element)
{
    const MrtiEntry *entry = mrti_entry_at(mrti_selection_of(s, field), element);
    if (entry)
        mrti_output_name(&s->out, entry->label);
    else
        mrti_output_raw(&s->out, "null");
    return entry != NULL;
}

// Returns whether it must stay, because its default cannot stand for it.
static bool write_leaf(const Writing *v, const MrtiPlace *place)
{
    const MrtField *field = place->field;
    const unsigned char *at = v->value + place->offset, *usual = mrti_place_default(place, v->defaults);
    MrtiOutput *out = &v->s->out;
    if (mrti_is_char_array(place)) {
        size_t length = field->text ? mrti_text_length(at, place->count) : place->count;
        while (length != 0 && at[length - 1] == 0)
            length--;
        mrti_output_text(out, (const char *)at, length, length == mrti_length(place));
        return field->text ? !mrti_texts_equal(at, usual, place->count)
                           : memcmp(at, usual, place->count) != 0;
    }
    switch (field->kind) {
    case MRTI_NUMBER_KINDS:
    case MRT_KIND_STRING:
        write_scalar(v->s, field, at);
        return mrti_scalar_bits(field, at) != mrti_scalar_bits(field, usual) ||
               (field->enumeration && !mrti_enum_default_is_stated(field, usual));
    case MRT_KIND_ENTITY:
    case MRT_KIND_KEY: return write_reference(v->s, field, at);
    case MRT_KIND_STRUCT:
    case MRTI_UNSAVED_KINDS: break;
    }
    return false;
}

static bool has_key(const MrtiPlace *place)
{
    return place->field && place->outer && place->outer->record && !mrti_is_vector(place->outer) &&
           !mrti_is_wrapper(place->outer);
}

static void finish_place(Writing *v, const MrtiPlace *place, MrtiMark start, bool differs)
{
    bool is_counted_element = mrti_is_element(place) && mrti_is_counted(place->outer);
    if (differs || v->s->all_fields || is_counted_element) {
        v->parts[v->depth].differs = true;
        v->parts[v->depth].kept = mrti_output_mark(&v->s->out);
    } else if (has_key(place)) {
        mrti_output_rewind(&v->s->out, start);
    }
}

static MrtiStep open_place(MrtiPlace *place, void *context)
{
    Writing *v = context;
    MrtiOutput *out = &v->s->out;
    if (place->field && !mrti_is_saved(place->field))
        return MRTI_SKIP;
    MrtiMark start = mrti_output_mark(out);
    if (place->outer && !mrti_is_wrapper(place->outer))
        mrti_output_item(out, has_key(place) ? place->field->name : NULL);
    if (mrti_is_leaf(place) && (place->rank == 0 || mrti_is_char_array(place))) {
        finish_place(v, place, start, write_leaf(v, place));
        return MRTI_SKIP;
    }
    bool flat = mrti_is_vector(place) || (place->rank == 1 && mrti_is_leaf(place));
    if (!mrti_is_wrapper(place))
        mrti_output_open(out, place->record && !flat ? '{' : '[', flat);
    if (out->status != MRT_OK)
        return MRTI_STOP;
    v->parts[++v->depth] = (Part){start, mrti_output_mark(out), false};
    return MRTI_ENTER;
}

static void close_place(const MrtiPlace *place, void *context)
{
    Writing *v = context;
    Part part = v->parts[v->depth--];
    if (place->rank != 0 && !mrti_is_vector(place->outer))
        mrti_output_rewind(&v->s->out, part.kept);
    if (!mrti_is_wrapper(place))
        mrti_output_close(&v->s->out);
    finish_place(v, place, part.start, part.differs);
}

void mrti_scene_write_value(MrtiSceneWriter *s, const MrtType *type, const void *value)
{
    Writing v; // Its parts are many, and each is set before it is read.
    v.s = s;
    v.value = value;
    v.defaults = type->defaults;
    v.depth = 0;
    mrti_walk_value(type, value, &(MrtiVisitor){open_place, close_place, &v, false});
}
