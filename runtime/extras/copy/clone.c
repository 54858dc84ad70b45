/* Cloning an entity and all that cascades from it, or a whole side world. It calls no allocator: its lists
 * are as long as the number of clones, so they fit in the unused ends of the destination's own scratch
 * arrays. */
#include "clone.h"

#include "../hooks.h"
#include "../intern.h"
#include "../layout.h"
#include "../propagate.h"
#include "../report.h"
#include "../spawn.h"
#include "mortise/internal/extras.h"
#include "walk.h"

typedef struct Cloning {
    MrtiWorld *dst;
    const MrtiWorld *src;
    uint32_t *originals, *clones; // Indexes, in step.
    uint32_t count;
    uint32_t *lookup; // An open-addressed table of places in those lists.
    uint32_t lookup_size;
    uint32_t top;     // The original whose clone must be a root, or MRTI_NONE.
    MrtEntity **keys; // The clones of pool values, as in MrtiTransplant; or NULL if pools are not cloned.
    MrtStatus strings_status; // Of the latest string that was carried over.

    // The value that is being walked.
    const MrtiStore *store;
    unsigned char *value;
} Cloning;

static Cloning begin_cloning(MrtiWorld *dst, const MrtiWorld *src, uint32_t top)
{
    return (Cloning){.dst = dst,
                     .src = src,
                     .originals = dst->victims + dst->victim_count,
                     .clones = dst->newcomers + dst->newcomer_count,
                     .lookup = dst->scratch,
                     .top = top};
}

/* ---- Which entities ---- */

static uint32_t *entry_for(const Cloning *c, uint32_t original)
{
    uint32_t probe = (uint32_t)((uint64_t)(original * 0x9e3779b9u) * c->lookup_size >> 32);
    while (c->lookup[probe] != MRTI_NONE && c->originals[c->lookup[probe]] != original)
        probe = probe + 1 == c->lookup_size ? 0 : probe + 1;
    return &c->lookup[probe];
}

static uint32_t clone_of(const Cloning *c, uint32_t original)
{
    uint32_t place = original != MRTI_NONE && c->count != 0 ? *entry_for(c, original) : MRTI_NONE;
    return place != MRTI_NONE ? c->clones[place] : MRTI_NONE;
}

static MrtStatus include(Cloning *c, uint32_t original)
{
    if (c->count != 0 && *entry_for(c, original) != MRTI_NONE)
        return MRT_OK;
    MrtStatus status = mrti_admit_entities(c->dst, (size_t)c->count + 1);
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

static MrtStatus include_descendants(Cloning *c)
{
    MrtStatus status = MRT_OK;
    for (uint32_t place = 0; place < c->count; place++) {
        for (int h = 0; h < c->src->schema->hierarchy_count; h++) {
            const MrtiForest *forest = &c->src->forests[h];
            uint32_t child =
                forest->info->orphans ? MRTI_NONE : mrti_node(forest, c->originals[place]).first_child;
            for (; status == MRT_OK && child != MRTI_NONE; child = forest->nodes[child].next)
                status = include(c, child);
        }
    }
    return status;
}

/* ---- Whether they fit ---- */

static MrtStatus admit_values(const Cloning *c)
{
    // Unlike a spawn's entities, clones differ in their masks, and each mask may open a block of its own.
    MrtiHandles *handles = &c->dst->entities;
    uint32_t reach = handles->limit + c->count + mrti_min(c->count, MRTI_MAX_KINDS) * MRTI_BLOCK;
    if (!mrti_layout_commit(c->dst, &handles->committed, mrti_min(reach, handles->capacity)))
        return mrti_refuse(c->dst, MRT_NO_MEMORY, MRT_NULL, "create", "entities");
    MrtStatus status = MRT_OK;
    for (MrtId id = 0; status == MRT_OK && id < c->dst->schema->id_count; id++) {
        const MrtiStore *from = mrti_store(c->src, id), *to = mrti_store(c->dst, id);
        size_t count = 0;
        for (uint32_t place = 0; c->count > to->capacity - to->count && place < c->count; place++)
            count += mrti_bitset_has(&from->present, c->originals[place]);
        status = mrti_admit_values(c->dst, to, count);
    }
    return status;
}

static MrtString carry_string(Cloning *c, MrtString string)
{
    const char *text = string <= c->src->strings.count ? mrti_string_text(c->src, string) : "";
    c->strings_status = mrti_strings_add(c->dst, text, &string);
    return string;
}

static MrtiStep intern_strings(MrtiPlace *place, void *context)
{
    Cloning *c = context;
    if (place->field &&
        (place->field->transient || (mrti_is_scalar(place) && place->field->kind != MRT_KIND_STRING)))
        return MRTI_SKIP;
    if (!mrti_is_scalar(place) || place->rank != 0)
        return MRTI_ENTER;
    carry_string(c, *(const MrtString *)(const void *)(c->value + place->offset));
    return c->strings_status == MRT_OK ? MRTI_SKIP : MRTI_STOP;
}

static bool intern_value(Cloning *c, const MrtiStore *from, uint32_t index)
{
    c->value = mrti_value_at(from, index, from->flags, from->size);
    return mrti_walk(from->type, &(MrtiVisitor){.visit = intern_strings, .context = c});
}

static bool intern_entities(Cloning *c)
{
    for (uint32_t place = 0; c->src != c->dst && c->src->strings.count != 0 && place < c->count; place++) {
        uint32_t original = c->originals[place];
        MRTI_EACH_BIT (id, mrti_candidate_types(&c->src->entities, original),
                       (uint32_t)c->src->schema->id_count) {
            const MrtiStore *from = mrti_store(c->src, (MrtId)id);
            if (from->flags != MRTI_TAG && mrti_bitset_has(&from->present, original) &&
                !intern_value(c, from, original))
                return false;
        }
    }
    return true;
}

static bool intern_table(Cloning *c)
{
    for (MrtString string = 1; string <= c->src->strings.count; string++)
        if (carry_string(c, string) == 0)
            return false;
    return true;
}

// Interning is the one step that can fail after it has changed something, so it comes first and is undone.
static MrtStatus admit_strings(Cloning *c)
{
    uint32_t count_before = c->dst->strings.count;
    if (!(c->keys ? intern_table(c) : intern_entities(c)))
        mrti_strings_truncate(&c->dst->strings, count_before);
    return c->strings_status;
}

/* ---- Making the clones ---- */

static MrtEntity carry_reference(const Cloning *c, MrtEntity e)
{
    uint32_t clone = mrti_alive(&c->src->entities, e) ? clone_of(c, e.index) : MRTI_NONE;
    if (clone != MRTI_NONE)
        return mrti_handle_at(&c->dst->entities, clone);
    return c->src == c->dst ? e : MRT_NULL;
}

static void carry_key(const Cloning *c, const MrtField *field, void *element)
{
    MrtId position = (MrtId)(field->type - c->src->schema->types);
    MrtEntity key;
    memcpy(&key, element, sizeof key);
    bool follows = c->keys && mrti_alive(mrti_store(c->src, position)->handles, key);
    memcpy(element, follows ? &c->keys[position][key.index] : &MRT_NULL, sizeof key);
}

static MrtiStep adapt_field(MrtiPlace *place, void *context)
{
    Cloning *c = context;
    const MrtField *field = place->field;
    void *at = c->value + place->offset;
    // A pointer in a type with hooks is theirs to make and free, so two values must not share it.
    if (field && (field->transient || (field->kind == MRT_KIND_POINTER && c->store->type->hooks))) {
        memcpy(at, (const char *)c->store->defaults + place->offset, place->count * field->size);
        return MRTI_SKIP;
    }
    if (!mrti_is_scalar(place))
        return MRTI_ENTER;
    for (size_t i = 0; field->kind == MRT_KIND_ENTITY && i < place->count; i++)
        ((MrtEntity *)at)[i] = carry_reference(c, ((MrtEntity *)at)[i]);
    for (size_t i = 0; field->kind == MRT_KIND_STRING && c->src != c->dst && i < place->count; i++)
        ((MrtString *)at)[i] = carry_string(c, ((MrtString *)at)[i]);
    for (size_t i = 0; field->kind == MRT_KIND_KEY && c->src != c->dst && i < place->count; i++)
        carry_key(c, field, (char *)at + i * field->size);
    return MRTI_SKIP;
}

static void copy_value(Cloning *c, MrtId position, uint32_t original, uint32_t clone)
{
    const MrtiStore *from = mrti_store(c->src, position);
    c->store = mrti_store(c->dst, position);
    c->value = mrti_value_at(c->store, clone, from->flags, from->size);
    memcpy(c->value, mrti_value_at(from, original, from->flags, from->size), from->size);
    mrti_walk(from->type, &(MrtiVisitor){.visit = adapt_field, .context = c});
}

static void copy_values(Cloning *c, uint32_t original, uint32_t clone)
{
    MRTI_EACH_BIT (id, mrti_candidate_types(&c->src->entities, original),
                   (uint32_t)c->src->schema->id_count) {
        const MrtiStore *from = mrti_store(c->src, (MrtId)id);
        if (from->flags == MRTI_TAG || !mrti_bitset_has(&from->present, original))
            continue;
        copy_value(c, (MrtId)id, original, clone);
        if (from->transform && mrti_bitset_has(&from->transform->pinned, original))
            mrti_bitset_add(&c->store->transform->pinned, clone);
    }
}

// Links among the clones are kept, but for any that would give the top a parent.
static void copy_links(const Cloning *c, const MrtiForest *from, MrtiForest *to)
{
    for (uint32_t place = 0; place < c->count; place++) {
        uint32_t child = mrti_node(from, c->originals[place]).first_child;
        for (; child != MRTI_NONE; child = from->nodes[child].next)
            if (child != c->top && clone_of(c, child) != MRTI_NONE)
                mrti_forest_attach(to, clone_of(c, child), c->clones[place], MRTI_NONE);
    }
    for (uint32_t place = 0; from->wanted && place < c->count; place++) {
        uint32_t original = c->originals[place], parent = clone_of(c, mrti_requested_parent(from, original));
        if (original == c->top || parent == MRTI_NONE || mrti_node(from, original).parent != MRTI_NONE)
            continue;
        if (mrti_forest_would_loop(to, c->clones[place], parent))
            mrti_forest_suspend(to, c->clones[place], parent);
        else
            mrti_forest_attach(to, c->clones[place], parent, MRTI_NONE);
    }
}

static void place_clones(Cloning *c)
{
    const MrtiWorld *src = c->src;
    for (uint32_t place = 0; place < c->count; place++) {
        uint64_t mask[MRTI_MAX_IDS / 64];
        memset(mask, 0, src->entities.mask_words * sizeof *mask);
        mrti_entity_mask(src, mrti_handle_at(&src->entities, c->originals[place]), mask);
        mrti_place_entities(c->dst, mask, 1, NULL, true);
    }
    for (uint32_t place = 0; place < c->count; place++)
        copy_values(c, c->originals[place], c->clones[place]);
    for (int h = 0; h < src->schema->hierarchy_count; h++)
        copy_links(c, &src->forests[h], &c->dst->forests[h]);
}

static void hang_clones(const Cloning *c)
{
    for (int i = 0; i < c->dst->schema->transform_count; i++)
        for (uint32_t place = 0; place < c->count; place++)
            mrti_propagate_link(&c->dst->transforms[i], c->clones[place], c->dst->tick);
}

MrtEntity mrti_entity_clone(MrtiWorld *dst, const MrtiWorld *src, MrtEntity e)
{
    if (!mrti_alive(&src->entities, e)) {
        mrti_report(&dst->desc, MRT_DEAD, e, "cannot clone an entity: %s", mrti_cause(src, MRT_DEAD, e));
        return MRT_NULL;
    }
    uint32_t first_newcomer = dst->newcomer_count;
    Cloning c = begin_cloning(dst, src, e.index);
    if (include(&c, e.index) != MRT_OK || include_descendants(&c) != MRT_OK || admit_values(&c) != MRT_OK ||
        admit_strings(&c) != MRT_OK)
        return MRT_NULL;
    place_clones(&c);
    hang_clones(&c);

    MrtEntity root = mrti_handle_at(&dst->entities, c.clones[0]);
    mrti_welcome_newcomers(dst, first_newcomer);
    return root;
}

/* ---- A whole side world ---- */

static MrtStatus admit_side(Cloning *c, MrtEntity parent)
{
    MrtiWorld *dst = c->dst;
    if (!mrt_is_null(parent) && (!mrti_alive(&dst->entities, parent) || mrti_dying(dst, parent.index)))
        return mrti_refuse(dst, MRT_DEAD, parent, "load under", "a parent");
    MrtStatus status = mrti_admit_entities(dst, c->src->entities.count);
    MRTI_EACH_MEMBER (index, &c->src->entities.alive, c->src->entities.limit)
        status = status == MRT_OK ? include(c, index) : status;
    for (MrtId position = mrti_first_pool(dst->schema);
         status == MRT_OK && position < mrti_store_count(dst->schema); position++) {
        const MrtiStore *pool = mrti_store(dst, position);
        status = mrti_make_room(dst, pool->handles, mrti_store(c->src, position)->count);
        if (status != MRT_OK)
            mrti_refuse(dst, status, MRT_NULL, "load into", pool->type->name);
    }
    status = status == MRT_OK ? admit_values(c) : status;
    return status == MRT_OK ? admit_strings(c) : status;
}

typedef void PoolStep(Cloning *c, MrtId position, uint32_t original);

static void each_pool_value(Cloning *c, PoolStep *step)
{
    const MrtiSchema *schema = c->src->schema;
    for (MrtId position = mrti_first_pool(schema); position < mrti_store_count(schema); position++) {
        const MrtiStore *from = mrti_store(c->src, position);
        MRTI_EACH_MEMBER (index, &from->present, from->handles->limit)
            step(c, position, index);
    }
}

static void claim_key(Cloning *c, MrtId position, uint32_t original)
{
    MrtiStore *pool = mrti_store(c->dst, position);
    MrtEntity key = c->keys[position][original] = mrti_handles_claim_one(pool->handles, 0);
    mrti_slotmap_insert(pool, key, MRTI_PACKED);
    if (pool->flags & MRTI_HOOKED)
        pool->phases[key.index] = MRTI_ARRIVING;
}

static void copy_pool_value(Cloning *c, MrtId position, uint32_t original)
{
    copy_value(c, position, original, c->keys[position][original].index);
}

static void welcome_pool_value(Cloning *c, MrtId position, uint32_t original)
{
    MrtiStore *pool = mrti_store(c->dst, position);
    if (pool->flags & MRTI_HOOKED)
        mrti_hooks_welcome(c->dst, pool, c->keys[position][original].index);
}

// The singleton was there before, so it keeps what a scene cannot hold, such as pointers.
static MrtiStep take_saved_field(MrtiPlace *place, void *context)
{
    const Cloning *c = context;
    if (place->field && !mrti_is_saved(place->field))
        return MRTI_SKIP;
    if (!mrti_is_scalar(place))
        return MRTI_ENTER;
    adapt_field(place, context);
    memcpy(c->store->values + place->offset, c->value + place->offset, place->count * place->field->size);
    return MRTI_SKIP;
}

MrtStatus mrti_transplant(MrtiWorld *dst, MrtiWorld *side, const MrtiTransplant *plan)
{
    uint32_t first_newcomer = dst->newcomer_count;
    Cloning c = begin_cloning(dst, side, MRTI_NONE);
    c.keys = plan->keys;
    MrtStatus status = admit_side(&c, plan->parent);
    if (status != MRT_OK)
        return status;

    each_pool_value(&c, claim_key);
    place_clones(&c);
    each_pool_value(&c, copy_pool_value);
    for (MrtId position = dst->schema->id_count; position < mrti_first_pool(dst->schema); position++) {
        c.store = mrti_store(dst, position);
        c.value = mrti_store(side, position)->values;
        if (plan->singletons[position])
            mrti_walk(c.store->type, &(MrtiVisitor){.visit = take_saved_field, .context = &c});
    }
    for (uint32_t place = 0; place < c.count; place++) {
        uint32_t clone = c.clones[place];
        plan->entities[c.originals[place]] = mrti_handle_at(&dst->entities, clone);
        if (!mrt_is_null(plan->parent) &&
            mrti_requested_parent(&dst->forests[plan->hierarchy], clone) == MRTI_NONE)
            mrti_forest_attach(&dst->forests[plan->hierarchy], clone, plan->parent.index, MRTI_NONE);
    }
    hang_clones(&c);

    // Pools come first, since the hooks of components look things up there.
    each_pool_value(&c, welcome_pool_value);
    mrti_welcome_newcomers(dst, first_newcomer);
    return MRT_OK;
}
