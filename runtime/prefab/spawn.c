/* Spawning entities from a prefab's entry in the schema's table.
 *
 * The caller's values are an array of structs, with a member for each type. They are checked first, and then
 * dealt out to the stores a word of entities at a time, one type after another. */
#include "mortise/internal/prefab.h"

#include "base/bytes.h"
#include "base/report.h"
#include "entity/spawn.h"
#include "mortise/internal/transform.h"
#include "store/store.h"

/// The values of some entities. The stride is zero if they all take the same.
typedef struct Rows {
    const unsigned char *first;
    size_t stride;
} Rows;

static Rows column_of(Rows rows, const MrtiPrefabMember *member)
{
    return (Rows){rows.first + member->offset, rows.stride};
}

/* ---- Checking ---- */

// Only a built-in transform refuses or normalises values.
static const MrtiTransformKind *checked_kind(const MrtiStore *store)
{
    return store->transform && store->transform->kind->accept ? store->transform->kind : NULL;
}

static MrtStatus check_locals(const MrtiWorld *w, const MrtiPrefab *prefab, const MrtiStore *store,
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
static MrtStatus check_members(const MrtiWorld *w, const MrtiPrefab *prefab, Rows rows, size_t count,
                               bool *hooked)
{
    MrtStatus status = MRT_OK;
    for (int i = 0; status == MRT_OK && i < prefab->member_count; i++) {
        const MrtiStore *store = mrti_store(w, prefab->members[i].id);
        *hooked |= (store->flags & MRTI_HOOKED) != 0;
        status = mrti_check_value_room(w, store, count);
        if (status == MRT_OK && checked_kind(store))
            status = check_locals(w, prefab, store, column_of(rows, &prefab->members[i]), count);
    }
    return status;
}

/* ---- Writing ---- */

MRTI_INLINE void copy_column(const MrtiStore *store, MrtiIndexes owners, Rows from, size_t size)
{
    unsigned char *values = store->values;
    const uint32_t *slots = store->flags & MRTI_PACKED ? store->slots : NULL;
    for (uint64_t bits = owners.bits; bits != 0; from.first += from.stride) {
        uint32_t index = owners.word * 64 + mrti_pop_bit(&bits);
        mrti_copy_value(values + size * (slots ? slots[index] : index), from.first, size);
    }
}

static void write_values(const MrtiStore *store, MrtiIndexes owners, Rows from)
{
    copy_column(store, owners, from, store->size);
    const MrtiTransformKind *kind = checked_kind(store);
    for (uint64_t bits = kind ? owners.bits : 0; bits != 0;) {
        void *local = mrti_store_value(store, owners.word * 64 + mrti_pop_bit(&bits));
        if (!kind->is_normal(local))
            kind->accept(local);
    }
}

static void place_rows(MrtiWorld *w, const MrtiPrefab *prefab, Rows rows, MrtiSpawning spawning)
{
    while (spawning.left != 0) {
        MrtiIndexes claim = mrti_spawn_word(w, &spawning);
        for (int i = 0; i < prefab->member_count; i++) {
            MrtiStore *store = mrti_store(w, prefab->members[i].id);
            mrti_store_insert_any(w, store, claim, MRTI_IN_RUN);
            if (store->size != 0)
                write_values(store, claim, column_of(rows, &prefab->members[i]));
        }
        rows.first += claim.count * rows.stride;
    }
}

/* ---- The calls ---- */

MrtStatus mrti_prefab_spawn_many(MrtiWorld *w, const MrtiPrefab *prefab, const void *values, size_t count,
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

MrtEntity mrti_prefab_spawn(MrtiWorld *w, const MrtiPrefab *prefab, const void *values)
{
    MrtEntity e = MRT_NULL;
    mrti_prefab_spawn_many(w, prefab, values, 1, &e);
    return e;
}

MrtEntity mrti_prefab_create_entity(MrtiWorld *w, const MrtiPrefab *prefab)
{
    if (mrti_check_room(w, 1) != MRT_OK)
        return MRT_NULL;
    uint32_t words = w->entities.mask_words;
    return mrti_create_in_group(w, words == 1 ? mrti_handles_group(&w->entities, prefab->mask, 1)
                                              : mrti_handles_group(&w->entities, prefab->mask, words));
}
