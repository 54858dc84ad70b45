/* Matches the types of the old world to today's, and carries over each of their values. */
#include "event/queue.h"
#include "extras/adopt/carry.h"
#include "extras/fields/contents.h"
#include "group/group.h"
#include "list/arena.h"
#include "relation/relation.h"

// A type in both schemas.
typedef struct TypePair {
    MrtiCarry carry;
    MrtId from, to;
    bool whole; ///< One of the two is transient, so the load has left it empty.
} TypePair;

static MrtiQueue *queue_at(const MrtiWorld *w, MrtId type_index)
{
    return mrti_queue(w, type_index - mrti_end_of_relations(w->schema));
}

static bool has_any_value(const MrtiWorld *w, MrtId type_index)
{
    MrtRole role = w->schema->types[type_index].role;
    if (role == MRT_ROLE_EVENT)
        return mrti_queue_count(queue_at(w, type_index)) != 0;
    if (role == MRT_ROLE_RELATION)
        return mrti_relation(w, type_index)->links.by_age.count != 0;
    return role == MRT_ROLE_SINGLETON || mrti_store(w, type_index)->count != 0;
}

/* ---- Filling in the types that the load left empty, with defaults ---- */

static void fill_list(MrtiLoader *in, MrtiStore *to, uint32_t index, size_t count)
{
    MrtStatus status = mrti_arena_reserve(in->world, to->arena, count);
    if (status == MRT_FULL)
        mrti_load_fail_full(in, to->type->name, (uint64_t)to->arena->live + count, to->arena->capacity);
    else if (status != MRT_OK)
        mrti_load_fail(in, status, "there is no memory for the elements of %s", to->type->name);
    else
        mrti_arena_assign(in->world, to, index, (uint32_t)count, (MrtListView){NULL, 0});
    for (size_t i = 0; status == MRT_OK && i < count; i++)
        memcpy(mrti_element_at(to, index, i), to->type->element->defaults, to->type->element->size);
}

// As in a load, it gets no tick, and no hook is pending.
static void add_value(MrtiLoader *in, const MrtiStore *from, MrtiStore *to, uint32_t index)
{
    if (mrti_other_in_group(to, index))
        return;
    mrti_store_insert(in->world, to, mrti_indexes(index / 64, mrti_bit(index)),
                      to->handles->generations[index], to->flags & (MRTI_EXTENDED | MRTI_PACKED));
    if (mrti_has_values(to))
        memcpy(mrti_store_value(to, index), to->defaults, to->size);
    if (to->arena)
        fill_list(in, to, index, mrti_list_at(from, index)->count);
}

static void fill_store(MrtiLoader *in, const MrtiStore *from, MrtiStore *to)
{
    if (from->count > to->capacity)
        mrti_load_fail_full(in, to->type->name, from->count, to->capacity);
    // A store that has been sorted knows the owner of each slot, and so can keep its order.
    for (uint32_t slot = 0; mrti_load_ok(in) && from->keeps_owners && slot < from->used; slot++) {
        MrtEntity owner = from->owners[slot];
        if (mrti_holds(from->handles, from, owner) && from->slots[owner.index] == slot)
            add_value(in, from, to, owner.index);
    }
    MRTI_EACH_MEMBER (index, &from->present, from->keeps_owners ? 0 : from->handles->limit)
        if (mrti_load_ok(in))
            add_value(in, from, to, index);
    if (to->count != from->count)
        mrti_load_drop(in, to->type->name, "", "some entities have another tag of its group");
}

static void fill_queue(MrtiLoader *in, MrtiQueue *to, size_t count)
{
    if (count > to->capacity)
        mrti_load_fail_full(in, to->type->name, count, to->capacity);
    else if (mrti_queue_reserve(in->world, to, count) != MRT_OK)
        mrti_load_fail(in, MRT_NO_MEMORY, "there is no memory for its %s events", to->type->name);
    else
        mrti_queue_extend(to, count);
    for (size_t i = 0; to->type->size != 0 && i < mrti_queue_count(to); i++)
        memcpy(mrti_queue_value(to, to->first + i), to->type->defaults, to->type->size);
}

/* ---- Visiting each value ---- */

static void carry_store(const TypePair *pair, const MrtiStore *from, MrtiStore *to)
{
    if (pair->whole)
        fill_store(pair->carry.in, from, to);
    if (!pair->carry.steps || !mrti_load_ok(pair->carry.in))
        return;
    MRTI_EACH_MEMBER (index, &to->present, to->handles->limit) {
        void *value;
        for (size_t i = 0; (value = mrti_content_at(to, index, i)) != NULL; i++)
            mrti_carry_value(&pair->carry, mrti_content_at(from, index, i), value);
    }
}

static void carry_links(const TypePair *pair, const MrtiRelation *from, MrtiRelation *to)
{
    if (!pair->carry.steps)
        return;
    MRTI_EACH_LINK (link, to) {
        const MrtEntity *ends = to->links.records[link].ends;
        uint32_t old_link = mrti_link_between(from, ends[MRTI_FROM].index, ends[MRTI_TO].index);
        mrti_carry_value(&pair->carry, mrti_link_value(from, old_link), mrti_link_value(to, link));
    }
}

static void carry_queue(const TypePair *pair, const MrtiQueue *from, MrtiQueue *to)
{
    if (pair->whole)
        fill_queue(pair->carry.in, to, mrti_queue_count(from));
    for (size_t i = 0; pair->carry.steps && i < mrti_queue_count(to); i++)
        mrti_carry_value(&pair->carry, mrti_queue_value(from, from->first + i),
                         mrti_queue_value(to, to->first + i));
}

static void carry_type(MrtiLoader *in, const MrtiWorld *old, TypePair pair)
{
    const MrtiWorld *w = in->world;
    const MrtType *from = &old->schema->types[pair.from], *to = &w->schema->types[pair.to];
    if (pair.whole)
        mrti_take_drop(in, from->name, "");
    pair.carry = mrti_plan_carry(in, old, mrti_content_type(from), mrti_content_type(to), pair.whole);
    if (to->role == MRT_ROLE_SINGLETON)
        mrti_carry_value(&pair.carry, mrti_store(old, pair.from)->values, mrti_store(w, pair.to)->values);
    else if (to->role == MRT_ROLE_RELATION)
        carry_links(&pair, mrti_relation(old, pair.from), mrti_relation(w, pair.to));
    else if (to->role == MRT_ROLE_EVENT)
        carry_queue(&pair, queue_at(old, pair.from), queue_at(w, pair.to));
    else
        carry_store(&pair, mrti_store(old, pair.from), mrti_store(w, pair.to));
}

/* ---- Matching ---- */

// The save describes the old schema's types in their order, and the load has matched those that it could.
static MrtId loaded_type(const MrtiLoader *in, MrtId type_index)
{
    for (size_t i = 0; i < in->type_count; i++)
        if (in->types[i].type_index == type_index)
            return (MrtId)i;
    return MRT_NO_ID;
}

static MrtId unloaded_type(const MrtiLoader *in, const MrtiSchema *old, const char *name, MrtRole role)
{
    for (MrtId i = 0; name && i < mrti_reflected_count(old); i++)
        if (in->types[i].type_index < 0 && strcmp(old->types[i].name, name) == 0 &&
            mrti_role_family(old->types[i].role) == mrti_role_family(role))
            return i;
    return MRT_NO_ID;
}

static TypePair match_type(const MrtiLoader *in, const MrtiSchema *old, MrtId type_index)
{
    const MrtType *type = &in->schema->types[type_index];
    MrtId from = loaded_type(in, type_index);
    // Indexes and transforms have been built from the save alone.
    if (from != MRT_NO_ID || type->key_count != 0 || type->role == MRT_ROLE_TRANSFORM)
        return (TypePair){.from = from, .to = type_index};
    from = unloaded_type(in, old, type->name, type->role);
    if (from == MRT_NO_ID)
        from = unloaded_type(in, old, type->was, type->role);
    return (TypePair){.from = from, .to = type_index, .whole = true};
}

void mrti_carry_types(MrtiLoader *in, const MrtiWorld *old)
{
    bool *matched = mrti_load_allocate(in, in->type_count, sizeof *matched);
    for (MrtId i = 0; mrti_load_ok(in) && i < mrti_reflected_count(in->schema); i++) {
        TypePair pair = match_type(in, old->schema, i);
        if (pair.from == MRT_NO_ID || !has_any_value(old, pair.from))
            continue;
        matched[pair.from] = true;
        carry_type(in, old, pair);
    }
    for (MrtId i = 0; mrti_load_ok(in) && i < mrti_reflected_count(old->schema); i++)
        if (old->schema->types[i].transient && !matched[i] && has_any_value(old, i))
            mrti_load_drop(in, old->schema->types[i].name, "",
                           "the type is gone, or is another kind of type now");
}
