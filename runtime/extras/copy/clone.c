#include "extras/copy/clone.h"

#include "base/guard.h"
#include "base/report.h"
#include "entity/spawn.h"
#include "mortise/internal/identity.h"
#include "store/store.h"
#include "strings/table.h"

MrtiCloning mrti_clone_begin(MrtiWorld *dst, const MrtiWorld *src)
{
    return (MrtiCloning){.dst = dst,
                         .src = src,
                         .originals = dst->scratch_list,
                         .clones = dst->pending_added + dst->pending_count,
                         .lookup = dst->scratch_table,
                         .top = MRTI_NONE};
}

/* ---- Which entities ---- */

static uint32_t *entry_for(const MrtiCloning *c, uint32_t original)
{
    uint32_t probe = (uint32_t)((uint64_t)(original * 0x9e3779b9u) * c->lookup_size >> 32);
    while (c->lookup[probe] != MRTI_NONE && c->originals[c->lookup[probe]] != original)
        probe = probe + 1 == c->lookup_size ? 0 : probe + 1;
    return &c->lookup[probe];
}

bool mrti_clone_includes(const MrtiCloning *c, uint32_t original)
{
    return c->count != 0 && *entry_for(c, original) != MRTI_NONE;
}

uint32_t mrti_clone_of(const MrtiCloning *c, uint32_t original)
{
    uint32_t place = original != MRTI_NONE && c->count != 0 ? *entry_for(c, original) : MRTI_NONE;
    return place != MRTI_NONE ? c->clones[place] : MRTI_NONE;
}

MrtStatus mrti_clone_include(MrtiCloning *c, uint32_t original)
{
    if (!mrti_may(c->dst, MRTI_CLONE))
        return mrti_report(&c->dst->desc, MRT_BUSY, MRT_NULL,
                           "cannot clone or load a scene: on_clone is running");
    if (mrti_clone_includes(c, original))
        return MRT_OK;
    MrtStatus status = mrti_check_entity_room(c->dst, (size_t)c->count + 1);
    if (status != MRT_OK)
        return status;
    uint32_t first = c->count;
    c->originals[c->count++] = original;
    if (c->count > c->lookup_size / 4 * 3) {
        c->lookup_size = 2 * c->count;
        memset(c->lookup, 0xff, c->lookup_size * sizeof *c->lookup);
        first = 0;
    }
    for (uint32_t place = first; place < c->count; place++)
        *entry_for(c, c->originals[place]) = place;
    return MRT_OK;
}

/* ---- Their values ---- */

typedef struct ClonedValue {
    const MrtiCloning *c;
    const MrtType *type;
    unsigned char *value;
} ClonedValue;

static MrtEntity remap_entity(const MrtiCloning *c, MrtEntity e)
{
    uint32_t clone = mrti_alive(&c->src->entities, e) ? mrti_clone_of(c, e.index) : MRTI_NONE;
    if (clone != MRTI_NONE)
        return mrti_handle_at(&c->dst->entities, clone);
    return c->src == c->dst ? e : MRT_NULL;
}

static void remap_key(const MrtiCloning *c, const MrtField *field, void *element)
{
    MrtId type_index = (MrtId)(field->type - c->src->schema->types);
    MrtEntity key;
    memcpy(&key, element, sizeof key);
    bool follows = c->merge && mrti_alive(mrti_store(c->src, type_index)->handles, key);
    memcpy(element, follows ? &c->merge->keys[type_index][key.index] : &MRT_NULL, sizeof key);
}

static MrtiStep remap_field(MrtiPlace *place, void *context)
{
    const ClonedValue *v = context;
    const MrtiCloning *c = v->c;
    const MrtField *field = place->field;
    if (!field)
        return MRTI_ENTER;
    void *at = v->value + place->offset;
    // A pointer in a type with hooks is theirs to make and free, so two values must not share it.
    // In a merge there is nothing to reset: such fields hold only the defaults of a type or a prefab.
    if (!c->merge && (field->transient || (field->kind == MRT_KIND_POINTER && v->type->hooks))) {
        memcpy(at, mrti_place_default(place, v->type->defaults), place->count * field->size);
        return MRTI_SKIP;
    }
    switch (field->kind) {
    case MRT_KIND_STRUCT: return MRTI_ENTER;
    case MRT_KIND_ENTITY:
        for (size_t i = 0; i < place->count; i++)
            ((MrtEntity *)at)[i] = remap_entity(c, ((MrtEntity *)at)[i]);
        break;
    case MRT_KIND_STRING:
        for (size_t i = 0; c->src != c->dst && i < place->count; i++)
            ((MrtString *)at)[i] = mrti_string_find(c->dst, mrti_text_or_empty(c->src, ((MrtString *)at)[i]));
        break;
    case MRT_KIND_KEY:
        for (size_t i = 0; c->src != c->dst && i < place->count; i++)
            remap_key(c, field, (char *)at + i * field->size);
        break;
    case MRTI_NUMBER_KINDS:
    case MRTI_UNSAVED_KINDS: break;
    }
    return MRTI_SKIP;
}

void mrti_clone_value(const MrtiCloning *c, const MrtType *type, void *to, const void *from)
{
    ClonedValue v = {c, type, memmove(to, from, type->size)};
    mrti_walk_value(type, to, &(MrtiVisitor){.visit = remap_field, .context = &v});
}

/* ---- The steps ---- */

MrtStatus mrti_clone_prepare(MrtiCloning *c, MrtiStateParts parts)
{
    MrtStatus status = MRT_OK;
    MRTI_EACH_PART (part, parts, extend_clone)
        status = status == MRT_OK ? (*part)()->extend_clone(c) : status;
    MRTI_EACH_PART_BACKWARDS (part, parts, prepare_clone)
        status = status == MRT_OK ? (*part)()->prepare_clone(c) : status;
    return status;
}

void mrti_clone_create(MrtiCloning *c, MrtiStateParts parts)
{
    for (uint32_t i = 0; i < c->count; i++) {
        uint64_t mask[MRTI_MAX_IDS / 64];
        memset(mask, 0, c->src->entities.mask_words * sizeof *mask);
        mrti_entity_mask(c->src, mrti_handle_at(&c->src->entities, c->originals[i]), mask);
        mrti_place_entities(c->dst, mask, 1, NULL, true);
    }
    MRTI_EACH_PART (part, parts, clone)
        (*part)()->clone(c);
}

/* ---- The calls ---- */

static MrtStatus include_roots(MrtiCloning *c, const MrtCloneDesc *desc)
{
    if (!desc || (!desc->roots && desc->root_count != 0))
        return mrti_report(&c->dst->desc, MRT_INVALID, MRT_NULL, "cannot clone entities: no roots are given");
    MrtStatus status = MRT_OK;
    for (size_t i = 0; status == MRT_OK && i < desc->root_count; i++) {
        MrtEntity e = desc->roots[i];
        status = mrti_alive(&c->src->entities, e)
                     ? mrti_clone_include(c, e.index)
                     : mrti_report(&c->dst->desc, MRT_DEAD, e, "cannot clone an entity: %s",
                                   mrti_cause(c->src, MRT_DEAD, e));
    }
    if (c->count == 1)
        c->top = c->originals[0];
    return status;
}

// The callback may sort, which overwrites the list of originals. So their handles take the place of the
// look-up table, which only another clone would use.
static void call_on_clone(const MrtiCloning *c, const MrtCloneDesc *desc)
{
    MrtEntity *sources = (MrtEntity *)c->lookup;
    for (uint32_t i = 0; i < c->count; i++)
        sources[i] = mrti_handle_at(&c->src->entities, c->originals[i]);
    unsigned outer = mrti_restrict(c->dst, MRTI_IN_ON_CLONE);
    for (uint32_t i = 0; i < c->count; i++)
        desc->on_clone(sources[i], mrti_handle_at(&c->dst->entities, c->clones[i]), desc->context);
    mrti_end_restriction(c->dst, outer);
}

MrtStatus mrti_entity_clone_with(MrtiWorld *dst, const MrtiWorld *src, const MrtCloneDesc *desc,
                                 MrtiStateParts parts)
{
    if (!mrti_check_match(dst, src))
        return MRT_MISMATCH;
    MrtiCloning c = mrti_clone_begin(dst, src);
    MrtStatus status = include_roots(&c, desc);
    if (status != MRT_OK || c.count == 0 || (status = mrti_clone_prepare(&c, parts)) != MRT_OK)
        return status;
    uint32_t first_pending = dst->pending_count;
    mrti_clone_create(&c, parts);
    for (size_t i = 0; desc->out && i < desc->root_count; i++)
        desc->out[i] = mrti_handle_at(&dst->entities, mrti_clone_of(&c, desc->roots[i].index));
    if (desc->on_clone)
        call_on_clone(&c, desc);
    mrti_run_pending_added(dst, first_pending);
    return MRT_OK;
}

MrtEntity mrti_entity_clone(MrtiWorld *dst, const MrtiWorld *src, MrtEntity e, MrtiStateParts parts)
{
    MrtEntity clone = MRT_NULL;
    mrti_entity_clone_with(dst, src, &(MrtCloneDesc){.roots = &e, .root_count = 1, .out = &clone}, parts);
    return clone;
}
