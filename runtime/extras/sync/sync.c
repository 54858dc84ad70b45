#include "extras/sync/sync.h"

#include "base/bytes.h"
#include "base/guard.h"
#include "base/report.h"
#include "extras/fields/walk.h"
#include "mortise/internal/calls.h"
#include "mortise/internal/identity.h"
#include "strings/table.h"
#include "world/trim.h"

/* ---- What the subsystems share ---- */

typedef struct HeldStrings {
    const MrtiSync *sync;
    const unsigned char *value;
} HeldStrings;

static MrtiStep compare_texts(MrtiPlace *place, void *context)
{
    const HeldStrings *held = context;
    if (place->field && !mrti_is_saved(place->field))
        return MRTI_SKIP;
    if (!mrti_is_leaf(place))
        return MRTI_ENTER;
    for (size_t i = 0; place->field->kind == MRT_KIND_STRING && i < place->count; i++) {
        MrtString string;
        memcpy(&string, held->value + place->offset + i * sizeof string, sizeof string);
        if (string > held->sync->shared_strings &&
            strcmp(mrti_text_or_empty(held->sync->copy.dst, string),
                   mrti_text_or_empty(held->sync->copy.src, string)) != 0)
            return MRTI_STOP;
    }
    return MRTI_SKIP;
}

bool mrti_sync_differs(const MrtiSync *sync, const MrtiSavedBytes *saved, const void *dst, const void *src)
{
    MrtiVisitor visitor = {.visit = compare_texts, .context = &(HeldStrings){sync, src}};
    return !mrti_saved_equal(saved, dst, src) ||
           (mrti_sync_compares_texts(sync, saved) && !mrti_walk_value(saved->type, src, &visitor));
}

static bool has_unsaved_strings(const MrtType *type, bool transient)
{
    for (size_t i = 0; i < type->field_count; i++) {
        const MrtField *field = &type->fields[i];
        if (field->kind == MRT_KIND_STRUCT
                ? has_unsaved_strings(field->type, transient || field->transient)
                : field->kind == MRT_KIND_STRING && (transient || field->transient))
            return true;
    }
    return false;
}

bool mrti_sync_renumbers_strings(const MrtiSync *sync, const MrtType *type, bool transient)
{
    return sync->shared_strings < sync->copy.dst->strings.count && has_unsaved_strings(type, transient);
}

typedef struct UnsavedStrings {
    const MrtiSync *sync;
    bool transient;
    unsigned char *value;
} UnsavedStrings;

// A place's note is not NULL inside an unsaved field.
static MrtiStep renumber_unsaved(MrtiPlace *place, void *context)
{
    const UnsavedStrings *unsaved = context;
    if (place->field ? place->field->transient : unsaved->transient)
        place->note = unsaved;
    if (!mrti_is_leaf(place))
        return MRTI_ENTER;
    for (size_t i = 0; place->note && place->field->kind == MRT_KIND_STRING && i < place->count; i++) {
        MrtString *string = (MrtString *)(void *)(unsaved->value + place->offset) + i;
        if (*string > unsaved->sync->shared_strings)
            *string = mrti_string_find(unsaved->sync->copy.src,
                                       mrti_text_or_empty(unsaved->sync->copy.dst, *string));
    }
    return MRTI_SKIP;
}

void mrti_sync_renumber_strings(const MrtiSync *sync, const MrtType *type, bool transient, void *value)
{
    UnsavedStrings unsaved = {sync, transient, value};
    mrti_walk_value(type, value, &(MrtiVisitor){.visit = renumber_unsaved, .context = &unsaved});
}

uint64_t mrti_ending_handles(const MrtiHandles *dst, const MrtiHandles *src, uint32_t word)
{
    if (word >= src->limit / 64)
        return dst->alive.words[word];
    const uint32_t *old = dst->generations + (size_t)word * 64, *new = src->generations + (size_t)word * 64;
    uint64_t changed = 0;
    if (memcmp(old, new, 64 * sizeof *old) != 0)
        for (uint32_t i = 0; i < 64; i++)
            changed |= (uint64_t)(old[i] != new[i]) << i;
    return changed & dst->alive.words[word];
}

// Each exchange puts one value in its place for good, so this takes linear time.
void mrti_permute_values(unsigned char *values, size_t size, uint32_t *targets, uint32_t count)
{
    for (uint32_t place = 0; place < count; place++) {
        for (uint32_t target; (target = targets[place]) != MRTI_NONE && target != place;) {
            mrti_swap_bytes(values + place * size, values + target * size, size);
            targets[place] = targets[target];
            targets[target] = MRTI_NONE;
        }
    }
}

/* ---- The steps ---- */

// `step` is the offset of a member of MrtiSyncPart.
static void run_sync_step(MrtiSync *sync, MrtiSyncParts parts, size_t step, bool backwards)
{
    size_t count = 0;
    while (parts[count])
        count++;
    for (size_t i = 0; i < count; i++) {
        const char *part = (const char *)parts[backwards ? count - 1 - i : i]();
        MrtiSyncStep *run = *(MrtiSyncStep *const *)(const void *)(part + step);
        if (run)
            run(sync);
    }
}

void mrti_sync_state(MrtiWorld *dst, const MrtiWorld *src, const uint64_t *untouched, MrtiSyncParts parts)
{
    MrtiSync sync = {.copy = {.dst = dst, .src = src, .entities = {dst->entities.limit, src->entities.limit}},
                     .untouched = untouched};
    unsigned outer = mrti_restrict(dst, MRTI_SYNCING);
    dst->restoring = true;
    run_sync_step(&sync, parts, offsetof(MrtiSyncPart, compare), false);
    run_sync_step(&sync, parts, offsetof(MrtiSyncPart, run_removed), true);
    run_sync_step(&sync, parts, offsetof(MrtiSyncPart, drop), true);
    sync.now = ++dst->tick;
    run_sync_step(&sync, parts, offsetof(MrtiSyncPart, take), false);
    mrti_bitset_clear(&dst->dying, sync.copy.entities.dst);
    dst->destroy_count = 0;
    mrti_world_trim(dst, true);
    dst->history_start = ++dst->births;
    run_sync_step(&sync, parts, offsetof(MrtiSyncPart, finish), false);
    dst->restoring = false;
    mrti_end_restriction(dst, outer);
}

MrtStatus mrti_world_sync(MrtiWorld *dst, const MrtiWorld *src, MrtiStateParts parts,
                          MrtiSyncParts sync_parts)
{
    if (!mrti_check_match(dst, src))
        return MRT_MISMATCH;
    if (!mrti_may(dst, MRTI_WHOLE_WORLD) || !mrti_may(src, MRTI_WHOLE_WORLD))
        return mrti_refuse(dst, MRT_BUSY, MRT_NULL, "sync", "a world");
    MrtStatus status = mrti_prepare_copy(dst, src, "sync", parts);
    if (status == MRT_OK && dst != src)
        mrti_sync_state(dst, src, NULL, sync_parts);
    return status;
}
