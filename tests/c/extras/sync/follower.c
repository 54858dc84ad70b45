/* Works out through reflection, value by value, what a sync or a patch owes the follower. */
#include <stdio.h>

#include "fixture.h"

enum { MAX_TYPES = 40, TOKEN_BASE = 100 };

typedef struct HookCounts {
    size_t added[MAX_TYPES], removed[MAX_TYPES];
} HookCounts;

static HookCounts seen, owed;
static MrtWorld *before, *after; // A copy of the follower as it was, and the follower.
static MrtTick since;

/* ---- Hooks ---- */

// `cache` is NULL for a type that has none.
static void note_hook(MirrorWorld *w, MrtId id, int32_t *cache, bool added)
{
    require(!before || mirror_world_restoring(w));
    (added ? seen.added : seen.removed)[id]++;
    if (cache) {
        require(*cache == (added ? DEFAULT_CACHE : HOOKED_CACHE));
        *cache = added ? HOOKED_CACHE : 0;
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses): these are parameter lists.
#define DEFINE_HOOKS(name, id, cache, ignore, ...)                                                           \
    static void name##_added(MirrorWorld *w, __VA_ARGS__, void *context)                                     \
    {                                                                                                        \
        (void)context, ignore;                                                                               \
        note_hook(w, id, cache, true);                                                                       \
    }                                                                                                        \
    static void name##_removed(MirrorWorld *w, __VA_ARGS__, void *context)                                   \
    {                                                                                                        \
        (void)context, ignore;                                                                               \
        note_hook(w, id, cache, false);                                                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_HOOKS(body, MIRROR_ID_BODY, &value->cache, (void)e, MrtEntity e, MirrorBody *value)
DEFINE_HOOKS(scratch, MIRROR_ID_SCRATCH, &value->cache, (void)e, MrtEntity e, MirrorScratch *value)
DEFINE_HOOKS(lit, MIRROR_ID_LIT, NULL, (void)e, MrtEntity e)
DEFINE_HOOKS(cargo, MIRROR_ID_CARGO, NULL, ((void)e, (void)list), MrtEntity e, MirrorCargoList list)
DEFINE_HOOKS(item, MIRROR_POOL_ITEM, &value->cache, (void)key, MirrorItemKey key, MirrorItem *value)
DEFINE_HOOKS(ally, MIRROR_RELATION_ALLY, &value->cache, ((void)a, (void)b), MrtEntity a, MrtEntity b,
             MirrorAlly *value)

void watch_follower(void)
{
    mirror_body_set_hooks(follower, (MirrorBodyHooks){body_added, body_removed, NULL});
    mirror_scratch_set_hooks(follower, (MirrorScratchHooks){scratch_added, scratch_removed, NULL});
    mirror_lit_set_hooks(follower, (MirrorLitHooks){lit_added, lit_removed, NULL});
    mirror_cargo_set_hooks(follower, (MirrorCargoHooks){cargo_added, cargo_removed, NULL});
    mirror_item_set_hooks(follower, (MirrorItemHooks){item_added, item_removed, NULL});
    mirror_ally_set_hooks(follower, (MirrorAllyHooks){ally_added, ally_removed, NULL});
}

/* ---- What differs ---- */

static bool slots_equal(const MirrorSlot *a, const MirrorSlot *b, size_t count)
{
    while (count > 0 && a[count - 1].value == b[count - 1].value)
        count--;
    return count == 0;
}

static bool bags_equal(const MirrorBag *a, const MirrorBag *b)
{
    return a->used == b->used && slots_equal(a->slots, b->slots, (size_t)a->used) && a->kind == b->kind &&
           (a->kind != MIRROR_KIND_FLAG || a->flag == b->flag) &&
           (a->kind != MIRROR_KIND_SLOT || a->slot.value == b->slot.value) &&
           (a->kind != MIRROR_KIND_WORD || strncmp(a->word, b->word, sizeof a->word) == 0);
}

static bool values_equal(MrtId id, const void *a, const void *b)
{
    const MrtType *type = mrt_world_type(after, id);
    const MrtListView *x = a, *y = b;
    if (id == MIRROR_ID_BAG)
        return bags_equal(a, b);
    if (id == MIRROR_ID_PATH)
        return x->count == y->count && slots_equal(x->values, y->values, x->count);
    if (type->element)
        return x->count == y->count && (x->count == 0 || memcmp(x->values, y->values, 4 * x->count) == 0);
    if (id == MIRROR_ID_NAME && strcmp(mrt_string_text(before, *(const MrtString *)a),
                                       mrt_string_text(after, *(const MrtString *)b)) != 0)
        return false;
    for (const MrtField *field = type->fields; field && field != type->fields + type->field_count; field++)
        if (!field->transient &&
            memcmp((const char *)a + field->offset, (const char *)b + field->offset, field->size) != 0)
            return false;
    return true;
}

static bool is_kept_equal(MrtEntity e, MrtId id)
{
    return mrt_entity_has_own(before, e, id) && mrt_entity_has_own(after, e, id) &&
           values_equal(id, mrt_entity_get(before, e, id), mrt_entity_get(after, e, id));
}

static MrtEntity source_of_pose(const MrtWorld *w, MrtEntity e)
{
    MrtEntity parent = mrt_hierarchy_parent(w, 0, e);
    return mrt_entity_has(w, parent, MIRROR_ID_POSE) && !mrt_transform_pinned(w, e, MIRROR_ID_POSE)
               ? parent
               : MRT_NULL;
}

static bool pose_has_moved(MrtEntity e)
{
    for (; !mrt_is_null(e); e = source_of_pose(after, e))
        if (!is_kept_equal(e, MIRROR_ID_POSE) ||
            !mrt_same(source_of_pose(before, e), source_of_pose(after, e)))
            return true;
    return false;
}

static bool has_lost(MrtEntity e, MrtId tag)
{
    return mrt_entity_has(before, e, tag) && !mrt_entity_has(after, e, tag);
}

/* ---- Unsaved fields ---- */

typedef struct Caches {
    int32_t *of[5];
} Caches;

// Those of a value that are live, each in a place of its own. Of a list, only the first few.
static Caches caches_in(MrtId id, const void *value)
{
    Caches caches = {{NULL}};
    const MrtField *field = mrt_type_field(mrt_world_type(after, id), "cache");
    MirrorBag *bag = (MirrorBag *)value;
    const MrtListView *list = value;
    if (value && field)
        caches.of[0] = (int32_t *)(void *)((char *)value + field->offset);
    for (size_t i = 0; value && id == MIRROR_ID_PATH && i < list->count && i < COUNT_OF(caches.of); i++)
        caches.of[i] = &((MirrorSlot *)list->values)[i].cache;
    for (int i = 0; value && id == MIRROR_ID_BAG && i < bag->used; i++)
        caches.of[i] = &bag->slots[i].cache;
    if (value && id == MIRROR_ID_BAG && bag->kind == MIRROR_KIND_SLOT)
        caches.of[4] = &bag->slot.cache;
    return caches;
}

// Checks a value's unsaved fields, and then gives them numbers that no other has. `old` is NULL if it is new.
static void check_caches(MrtId id, const void *old, const void *value)
{
    static int32_t token = TOKEN_BASE;
    Caches had = caches_in(id, old), has = caches_in(id, value);
    for (size_t i = 0; i < COUNT_OF(has.of); i++) {
        if (has.of[i] && mrt_world_type(after, id)->hooks) {
            require(*has.of[i] == HOOKED_CACHE);
        } else if (has.of[i]) {
            require(*has.of[i] == (had.of[i] ? *had.of[i] : DEFAULT_CACHE));
            *has.of[i] = token++;
        }
    }
}

/* ---- The checks ---- */

static void check_entity(MrtEntity e)
{
    bool woke = has_lost(e, MIRROR_ID_OFF) || has_lost(e, MIRROR_ID_HIDDEN);
    MrtId ids[MAX_TYPES];
    for (size_t i = 0, count = mrt_entity_types(after, e, ids, MAX_TYPES); i < count; i++) {
        MrtId id = ids[i];
        const MrtType *type = mrt_world_type(after, id);
        bool equal = is_kept_equal(e, id);
        require(equal || !type->transient);
        owed.added[id] += type->hooks && !equal;
        if (id == MIRROR_ID_POSE) {
            require(mrt_entity_changed(after, e, id, since) == (pose_has_moved(e) || woke));
            require(memcmp(mrt_transform_world(after, e, id),
                           mrt_transform_world(mirror_world_base(leader), e, id), type->size) == 0);
        } else if (type->tracked && type->role != MRT_ROLE_TAG) {
            require(mrt_entity_changed(after, e, id, since) == (!equal || woke));
        }
        check_caches(id, mrt_entity_get(before, e, id), mrt_entity_get(after, e, id));
    }
}

static void check_old_entity(MrtEntity e)
{
    MrtId ids[MAX_TYPES];
    for (size_t i = 0, count = mrt_entity_types(before, e, ids, MAX_TYPES); i < count; i++) {
        const MrtType *type = mrt_world_type(after, ids[i]);
        owed.removed[ids[i]] += type->hooks && !is_kept_equal(e, ids[i]);
        require(!type->transient || is_kept_equal(e, ids[i]) == mrt_entity_alive(after, e));
    }
}

// Returns whether the other world has no equal value.
static bool check_counterpart(const MrtWorld *w, MrtId id, const void *value, const void *other)
{
    if (w == after)
        check_caches(id, other, value);
    return !other || !values_equal(id, value, other);
}

// Counts the hooks that are owed for what `w` has and `other` has not.
static void check_links_and_items(const MrtWorld *w, const MrtWorld *other, size_t *hooks)
{
    for (MrtIter it = mrt_pool_begin(w, MIRROR_POOL_ITEM); mrt_iter_next(&it);)
        hooks[MIRROR_POOL_ITEM] += check_counterpart(w, MIRROR_POOL_ITEM, it.value,
                                                     mrt_pool_get(other, MIRROR_POOL_ITEM, it.entity));
    for (MrtId id = MIRROR_RELATION_LIKES; id <= MIRROR_RELATION_ALLY; id++) {
        MrtQueryDesc linked = {.with = &id, .with_count = 1, .include_excluded = true};
        for (MrtQuery from = mrt_query_begin(w, &linked); mrt_query_next(&from);)
            for (MrtIter it = mrt_relation_from(w, id, from.entity); mrt_iter_next(&it);)
                if (id == MIRROR_RELATION_LIKES || from.entity.index <= it.entity.index)
                    hooks[id] += check_counterpart(w, id, it.value,
                                                   mrt_relation_get(other, id, from.entity, it.entity)) &&
                                 id == MIRROR_RELATION_ALLY;
    }
}

static void check_events_and_singletons(void)
{
    size_t count = mirror_hit_count(follower);
    bool equal = count == mrt_world_count_events(before, MIRROR_EVENT_HIT);
    for (size_t i = 0; equal && i < count; i++)
        equal = values_equal(MIRROR_EVENT_HIT, mrt_world_get_event(before, MIRROR_EVENT_HIT, i),
                             mrt_world_get_event(after, MIRROR_EVENT_HIT, i));
    for (size_t i = 0; i < count; i++)
        check_caches(MIRROR_EVENT_HIT, equal ? mrt_world_get_event(before, MIRROR_EVENT_HIT, i) : NULL,
                     mrt_world_get_event(after, MIRROR_EVENT_HIT, i));
    check_caches(MIRROR_SINGLETON_RULES, mrt_world_singleton(before, MIRROR_SINGLETON_RULES),
                 mirror_rules_get(follower));
    require(mirror_sound_count(follower) == mrt_world_count_events(before, MIRROR_EVENT_SOUND));
    require(values_equal(MIRROR_SINGLETON_CAMERA, mrt_world_singleton(before, MIRROR_SINGLETON_CAMERA),
                         mirror_camera_get(follower)));
}

void check_following(void (*follow)(void))
{
    static const MrtQueryDesc everything = {.include_excluded = true};
    after = mirror_world_base(follower);
    before = mrt_world_create_like(after, NULL);
    require(mrt_world_copy(before, after) == MRT_OK);
    since = mirror_world_tick(follower);
    seen = owed = (HookCounts){{0}, {0}};
    follow();
    require(claim_error(MRT_OK) && !mirror_world_restoring(follower));
    require_equal(follower, leader);
    for (MrtQuery it = mrt_query_begin(before, &everything); mrt_query_next(&it);)
        check_old_entity(it.entity);
    for (MrtQuery it = mrt_query_begin(after, &everything); mrt_query_next(&it);)
        check_entity(it.entity);
    check_links_and_items(before, after, owed.removed);
    check_links_and_items(after, before, owed.added);
    check_events_and_singletons();
    require(memcmp(&seen, &owed, sizeof seen) == 0);
    mrt_world_destroy(before);
    before = NULL;
}
