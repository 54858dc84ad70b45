/* Patches whose header and checksum are made right. An input is the choice of a world, the stage that it
 * starts from, and the patch's body. */
#include "checks.h"
#include "extras/save/digest.h"
#include "extras/save/format.h"

static Bytes sealed_patch(const MrtiWorld *from, const uint8_t *body, size_t body_size)
{
    size_t end = PATCH_HEADER_SIZE + body_size;
    Bytes empty = patch_between(from, from),
          patch = {malloc(end + PATCH_CHECKSUM_SIZE), end + PATCH_CHECKSUM_SIZE};
    require(patch.data);
    memcpy(patch.data, empty.data, PATCH_HEADER_SIZE);
    memcpy(patch.data + PATCH_HEADER_SIZE, body, body_size);
    mrti_encode(patch.data + PATCH_SIZE_AT, patch.size, 8);
    mrti_encode(patch.data + end, mrti_digest(patch.data, end), PATCH_CHECKSUM_SIZE);
    free(empty.data);
    return patch;
}

// Frees the patch.
static MrtStatus apply(MrtiWorld *w, Bytes patch)
{
    MrtStatus status = mrt_world_apply_patch((MrtWorld *)w, patch.data, patch.size);
    free(patch.data);
    return status;
}

static void require_undo_and_redo(MrtiWorld *w, const MrtiWorld *from, uint64_t old_hash)
{
    uint64_t new_hash = hash_of(w);
    Bytes redo = patch_between(from, w);
    require(apply(w, patch_between(w, from)) == MRT_OK && hash_of(w) == old_hash);
    require(apply(w, redo) == MRT_OK && hash_of(w) == new_hash);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size)
{
    if (size < 2)
        return 0;
    const MrtiWorld *from = world_at(input[0], input[1]);
    MrtiWorld *w = create_world(input[0]);
    watch_hooks(w);
    require(mrt_world_sync((MrtWorld *)w, (const MrtWorld *)from) == MRT_OK);
    add_transient_types(w);
    uint64_t hash = begin_trial(w);
    MrtStatus status = apply(w, sealed_patch(from, input + 2, size - 2));
    if (status == MRT_OK) {
        require(reports.count == 0);
        require_valid(w);
        require_undo_and_redo(w, from, hash);
        require_usable(w);
    } else {
        require(status == MRT_DAMAGED || status == MRT_INVALID || status == MRT_FULL);
        require_refusal(w, status, hash);
    }
    mrti_world_destroy(w);
    return 0;
}
