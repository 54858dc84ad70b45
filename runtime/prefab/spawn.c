/* Spawning entities from a prefab's entry in the schema's table.
 *
 * The caller's values are an array of structs, with a member for each type. They are checked first, and then
 * dealt out to the stores a word of entities at a time, one type after another. */
#include "mortise/internal/prefab.h"

#include "base/bytes.h"
#include "base/report.h"
#include "entity/spawn.h"
#include "mortise/internal/transform.h"
#include "prefab/prefault.h"
#include "store/keys.h"
#include "store/store.h"

/// The values of some entities. The stride is zero if they all take the same.
typedef struct Rows {
    const unsigned char *first;
    size_t stride;
} Rows;

static Rows column_of(Rows rows, const MrtPrefabMember *member)
{
    return (Rows){rows.first + member->offset, rows.stride};
}

/* ---- Checking ---- */

// Only a built-in transform refuses or normalises values.
static const MrtiTransformKind *checked_kind(const MrtiStore *store)
{
    return store->transform && store->transform->kind->accept ? store->transform->kind : NULL;
}

static MrtStatus check_locals(const MrtiWorld *w, const MrtPrefab *prefab, const MrtiStore *store,
                              Rows locals, size_t count)
{
    const MrtiTransformKind *kind = store->transform->kind;
    for (size_t i = 0; i < count && (i == 0 || locals.stride != 0); i++) {
        const void *local = locals.first + i * locals.stride;
        if (!kind->is_normal(local) && !kind->accept(memcpy(store->transform->draft, local, store->size)))
            return mrti_report(&w->desc, MRT_INVALID, MRT_NULL,
                               "cannot spawn %s: %s in values[%zu] has a NaN, an infinity or a zero rotation",
                               prefab->name, store->type->name, i);
    }
    return MRT_OK;
}

// Also finds whether any of the types has hooks.
static MrtStatus check_members(MrtiWorld *w, const MrtPrefab *prefab, Rows rows, size_t count, bool *hooked)
{
    MrtStatus status = MRT_OK;
    for (size_t i = 0; status == MRT_OK && i < prefab->member_count; i++) {
        const MrtiStore *store = mrti_store(w, prefab->members[i].id);
        *hooked |= (store->flags & MRTI_HOOKED) != 0;
        status = mrti_check_value_room(w, store, count);
        if (status == MRT_OK)
            status =
                mrti_check_new_keys(w, store, rows.first + prefab->members[i].offset, rows.stride, count);
        if (status == MRT_OK && checked_kind(store))
            status = check_locals(w, prefab, store, column_of(rows, &prefab->members[i]), count);
    }
    return status;
}

/* ---- Writing ---- */

MRTI_INLINE void copy_64(unsigned char *to, Rows from, size_t size)
{
    for (size_t i = 0; i < 64; i++)
        mrti_copy_value(to + i * size, from.first + i * from.stride, size);
}

// The commonest sizes get a loop of their own, in which each copy is one or two moves.
static void copy_to_adjacent(unsigned char *to, Rows from, size_t size)
{
    switch (size) {
    case 4: copy_64(to, from, 4); break;
    case 8: copy_64(to, from, 8); break;
    case 12: copy_64(to, from, 12); break;
    case 16: copy_64(to, from, 16); break;
    default: copy_64(to, from, size);
    }
}

static void copy_column(const MrtiStore *store, MrtiIndexes owners, Rows from)
{
    if (owners.count == 64 &&
        !((store->flags & MRTI_PACKED) && store->offsets[owners.word] == MRTI_SCATTERED)) {
        copy_to_adjacent(mrti_store_value(store, owners.first), from, store->size);
        return;
    }
    for (uint64_t bits = owners.bits; bits != 0; from.first += from.stride)
        mrti_copy_value(mrti_store_value(store, owners.word * 64 + mrti_pop_bit(&bits)), from.first,
                        store->size);
}

static void normalise_locals(const MrtiStore *store, MrtiIndexes owners)
{
    const MrtiTransformKind *kind = store->transform->kind;
    for (uint64_t bits = owners.bits; bits != 0;) {
        void *local = mrti_store_value(store, owners.word * 64 + mrti_pop_bit(&bits));
        if (!kind->is_normal(local))
            kind->accept(local);
    }
}

static void insert_column(MrtiWorld *w, MrtiStore *store, MrtiIndexes owners, Rows from)
{
    if (store->flags == MRTI_PACKED)
        mrti_store_insert(w, store, owners, w->entities.generations[owners.first], MRTI_PACKED | MRTI_IN_RUN);
    else
        mrti_store_insert_any(w, store, owners, MRTI_IN_RUN);
    if (store->size != 0) // A list has no member in the prefab's struct, and starts empty.
        copy_column(store, owners, store->arena ? (Rows){store->defaults, 0} : from);
    if (checked_kind(store))
        normalise_locals(store, owners);
    mrti_link_new_keys(w, store, owners);
}

static void place_rows(MrtiWorld *w, const MrtPrefab *prefab, Rows rows, MrtiSpawning spawning)
{
    // Once a spawn reaches indexes that were never used, it takes them in order.
    for (uint32_t untouched = w->entities.limit; spawning.left != 0;) {
        MrtiIndexes claim = mrti_spawn_claim(w, &spawning);
        if (claim.first >= untouched && spawning.left >= MRTI_PREFAULT_FEWEST) {
            untouched = claim.first + mrti_min(claim.count + spawning.left, MRTI_PREFAULT_MOST);
            mrti_prefault(w, prefab, claim.first, untouched - claim.first);
        }
        if (claim.count == 64 && spawning.out && !spawning.with_hooks)
            mrti_spawn_record(w, &spawning, claim, true);
        else
            mrti_spawn_record(w, &spawning, claim, false);
        for (size_t i = 0; i < prefab->member_count; i++)
            insert_column(w, mrti_store(w, prefab->members[i].id), claim,
                          column_of(rows, &prefab->members[i]));
        rows.first += claim.count * rows.stride;
    }
}

/* ---- The calls ---- */

MrtStatus mrti_prefab_spawn_many(MrtiWorld *w, const MrtPrefab *prefab, const void *values, size_t count,
                                 MrtEntity *out)
{
    Rows rows = values ? (Rows){values, prefab->size} : (Rows){prefab->defaults, 0};
    bool hooked = false;
    MrtStatus status = mrti_check_entity_room(w, count);
    if (status == MRT_OK)
        status = check_members(w, prefab, rows, count, &hooked);
    if (status != MRT_OK || count == 0)
        return status;
    uint32_t first_pending = w->pending_count;
    place_rows(w, prefab, rows, mrti_spawn_begin(w, prefab->mask, (uint32_t)count, out, hooked));
    if (hooked)
        mrti_run_pending_added(w, first_pending);
    return MRT_OK;
}

MrtEntity mrti_prefab_spawn(MrtiWorld *w, const MrtPrefab *prefab, const void *values)
{
    MrtEntity e = MRT_NULL;
    mrti_prefab_spawn_many(w, prefab, values, 1, &e);
    return e;
}

static MRTI_NOINLINE MrtEntity create_anywhere(MrtiWorld *w, const MrtPrefab *prefab)
{
    if (mrti_check_room(w, 1) != MRT_OK)
        return MRT_NULL;
    return mrti_create_in_group(w, mrti_handles_group(&w->entities, prefab->mask, w->entities.mask_words));
}

// Nearly always the prefab's group is the first that the lookup tries, and has an open word that this entity
// does not fill. A free index there is room enough, and taking it makes no call, so no register is saved.
MrtEntity mrti_prefab_create_entity(MrtiWorld *w, const MrtPrefab *prefab)
{
    const MrtiHandles *handles = &w->entities;
    if (MRTI_UNLIKELY(!mrti_may(w, MRTI_CREATE) || handles->mask_words != 1))
        return create_anywhere(w, prefab);
    uint32_t group = handles->group_lookup[mrti_first_probe(prefab->mask, 1)];
    uint32_t word = ~handles->groups[group].lowest;
    if (MRTI_UNLIKELY(handles->group_masks[group] != prefab->mask[0] || word == MRTI_NONE))
        return create_anywhere(w, prefab);
    uint64_t spare = mrti_free_indexes(handles, word);
    mrti_pop_bit(&spare);
    return MRTI_UNLIKELY(spare == 0) ? create_anywhere(w, prefab) : mrti_create_in_group(w, group);
}
