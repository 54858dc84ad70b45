#include "strings/state.h"

#include "extras/check/compare.h"
#include "extras/check/validate.h"
#include "extras/copy/clone.h"
#include "extras/copy/copy.h"
#include "extras/fields/contents.h"
#include "extras/save/writer.h"
#include "store/store.h"

static MrtStatus prepare_strings_copy(const MrtiCopy *copy)
{
    MrtiStrings *to = &copy->dst->strings;
    MrtStatus status =
        mrti_copy_check_capacity(copy, "the string table", copy->src->strings.used, to->capacity);
    return status == MRT_OK ? mrti_copy_commit(copy, &to->committed, copy->src->strings.used) : status;
}

static void copy_strings(const MrtiCopy *copy)
{
    MrtiStrings *dst = &copy->dst->strings;
    const MrtiStrings *src = &copy->src->strings;
    mrti_copy_prefix(dst->text, src->text, 0, src->used, 1);
    mrti_copy_prefix(dst->starts, src->starts, 0, src->count, sizeof *dst->starts);
    mrti_copy_prefix(dst->lookup, src->lookup, 0, src->lookup_size, sizeof *dst->lookup);
    dst->count = src->count;
    dst->used = src->used;
    dst->lookup_size = src->lookup_size;
    dst->seed = src->seed;
}

static void write_texts(MrtiWriter *out, const MrtiWorld *w, const void *item)
{
    (void)item;
    mrti_write_u32(out, w->strings.count);
    for (MrtString string = 1; string <= w->strings.count; string++)
        mrti_write_text(out, mrti_string_text(w, string));
}

static void write_strings(MrtiWriter *out, const MrtiWorld *w)
{
    mrti_write_section(out, MRTI_SECTION_STRINGS, "", write_texts, w, NULL);
}

uint32_t mrti_shared_strings(const MrtiWorld *a, const MrtiWorld *b)
{
    uint32_t count = mrti_min(a->strings.count, b->strings.count), shared = 0;
    // The bytes between texts mean nothing, but after a copy they too are equal.
    if (memcmp(a->strings.text, b->strings.text, mrti_min(a->strings.used, b->strings.used)) == 0)
        return count;
    while (shared < count &&
           strcmp(mrti_text_or_empty(a, shared + 1), mrti_text_or_empty(b, shared + 1)) == 0)
        shared++;
    return shared;
}

static bool strings_differ(MrtiComparing *c)
{
    bool differ = mrti_shared_strings(c->a, c->b) != mrti_max(c->a->strings.count, c->b->strings.count);
    return differ &&
           mrti_found_difference(c, NULL, "the worlds have interned different texts, or in another order");
}

static const char *validate_strings(const MrtiWorld *w)
{
    for (MrtString string = 1; string <= w->strings.count; string++)
        MRTI_REQUIRE(mrti_string_find(w, mrti_string_text(w, string)) == string, "a string cannot be found");
    return NULL;
}

typedef struct Interning {
    const MrtiCloning *cloning;
    const unsigned char *value;
    MrtStatus status;
} Interning;

static bool intern_in_destination(Interning *n, MrtString string)
{
    n->status = mrti_strings_add(n->cloning->dst, mrti_text_or_empty(n->cloning->src, string), &string);
    return n->status == MRT_OK;
}

static MrtiStep intern_field(MrtiPlace *place, void *context)
{
    Interning *n = context;
    const MrtField *field = place->field;
    if (field && (field->transient || (mrti_is_leaf(place) && field->kind != MRT_KIND_STRING)))
        return MRTI_SKIP;
    if (!mrti_is_leaf(place) || place->rank != 0)
        return MRTI_ENTER;
    return intern_in_destination(n, *(const MrtString *)(const void *)(n->value + place->offset)) ? MRTI_SKIP
                                                                                                  : MRTI_STOP;
}

static void intern_value(const MrtType *type, const void *value, void *context)
{
    Interning *n = context;
    n->value = value;
    if (n->status == MRT_OK)
        mrti_walk_value(type, value, &(MrtiVisitor){.visit = intern_field, .context = n});
}

// Interning is the one step of a clone that can fail after it has changed something, so it is undone then.
static MrtStatus intern_for_clones(MrtiCloning *c)
{
    if (c->src == c->dst || c->src->strings.count == 0)
        return MRT_OK;
    Interning n = {c, NULL, MRT_OK};
    uint32_t count_before = c->dst->strings.count;
    for (MrtString string = 1; c->merge && n.status == MRT_OK && string <= c->src->strings.count; string++)
        intern_in_destination(&n, string);
    for (uint32_t i = 0; !c->merge && i < c->count; i++) {
        MRTI_EACH_STORE_OF (store, c->src, c->originals[i]) {
            MRTI_EACH_CONTENT (n.value, store, c->originals[i])
                intern_value(mrti_content_type(store->type), n.value, &n);
        }
    }
    if (!c->merge && c->each_link_value)
        c->each_link_value(c, intern_value, &n);
    if (n.status != MRT_OK)
        mrti_strings_truncate(&c->dst->strings, count_before);
    return n.status;
}

MRTI_DEFINE_STATE_PART(strings, prepare_strings_copy, copy_strings, write_strings, NULL, strings_differ,
                       validate_strings, NULL, intern_for_clones, NULL)
