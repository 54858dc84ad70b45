/* Making and applying patches. Applying one builds the new world beside the old, and syncs to it only once it
 * is whole, so hooks, marks and unsaved fields are the business of sync alone.
 *
 *     magic | release | schema | hash of the old world | size | each subsystem's part | checksum */
#include "base/guard.h"
#include "extras/patch/stream.h"
#include "extras/save/digest.h"
#include "extras/sync/sync.h"
#include "mortise/internal/identity.h"

#define PATCH_MAGIC "MRT\x1a"

// Offsets. Each number has eight bytes. A later release keeps the first two where they are.
enum { AT_RELEASE = 4, AT_SCHEMA = 12, AT_HASH = 20, AT_SIZE = 28, PATCH_HEADER_SIZE = 36 };

MrtStatus mrti_world_make_patch(const MrtiWorld *from, const MrtiWorld *to, void *data, size_t room,
                                size_t *size, MrtiStateParts parts, MrtiPatchParts patch_parts)
{
    if (size)
        *size = 0;
    if (!mrti_check_match(from, to))
        return MRT_MISMATCH;
    if (!mrti_may(from, MRTI_WHOLE_WORLD) || !mrti_may(to, MRTI_WHOLE_WORLD) || !size)
        return mrti_refuse(mrti_may(from, MRTI_WHOLE_WORLD) ? to : from, size ? MRT_BUSY : MRT_INVALID,
                           MRT_NULL, "make", "a patch");
    MrtiPatchWriter out = {
        .from = from, .to = to, .data = data, .room = data ? room : 0, .size = PATCH_HEADER_SIZE};
    for (MrtiPatchParts part = patch_parts; *part; part++)
        if ((*part)()->write)
            (*part)()->write(&out);
    mrti_put_bytes(&out, NULL, 0); // The last ends.
    uint64_t whole = out.size + MRTI_CHECKSUM_SIZE;
    *size = whole < SIZE_MAX ? (size_t)whole : SIZE_MAX;
    if (whole > out.room)
        return MRT_FULL;
    memcpy(out.data, PATCH_MAGIC, AT_RELEASE);
    mrti_encode(out.data + AT_RELEASE, from->identity.release, 8);
    mrti_encode(out.data + AT_SCHEMA, from->identity.schema, 8);
    mrti_encode(out.data + AT_HASH, mrti_world_hash(from, parts), 8);
    mrti_encode(out.data + AT_SIZE, whole, 8);
    mrti_encode(out.data + out.size, mrti_digest(out.data, (size_t)out.size), MRTI_CHECKSUM_SIZE);
    return MRT_OK;
}

// The cheap checks come first, and none allocates.
static void check_patch(MrtiLoader *in, const MrtiWorld *w, const unsigned char *data, size_t size,
                        MrtiStateParts parts)
{
    if (size == 0 || memcmp(data, PATCH_MAGIC, size < AT_RELEASE ? size : AT_RELEASE) != 0)
        mrti_load_fail(in, MRT_DAMAGED, size == 0 ? "it is empty" : "it is not a Mortise patch");
    else if (size >= AT_SCHEMA && mrti_decode(data + AT_RELEASE, 8) != w->identity.release)
        mrti_load_fail(in, MRT_MISMATCH, "it was made by another release of Mortise");
    else if (size < PATCH_HEADER_SIZE + MRTI_CHECKSUM_SIZE || size < mrti_decode(data + AT_SIZE, 8))
        mrti_load_fail(in, MRT_DAMAGED, "it is cut short, after %zu byte%s", size, mrti_plural(size));
    else if (size != mrti_decode(data + AT_SIZE, 8))
        mrti_load_fail(in, MRT_DAMAGED, "it is damaged: its header does not match it");
    else if (mrti_digest(data, size - MRTI_CHECKSUM_SIZE) != mrti_decode(data + size - MRTI_CHECKSUM_SIZE, 8))
        mrti_load_fail(in, MRT_DAMAGED, "it is damaged: its checksum is wrong");
    else if (mrti_decode(data + AT_SCHEMA, 8) != w->identity.schema)
        mrti_load_fail(in, MRT_MISMATCH, "it was made for another schema, or another version of this one");
    else if (mrti_decode(data + AT_HASH, 8) != mrti_world_hash(w, parts))
        mrti_load_fail(in, MRT_MISMATCH, "it was made from a world that differs from this one");
}

static void read_patch(MrtiPatchReader *reader, const unsigned char *data, size_t size, MrtiPatchParts parts)
{
    MrtiLoader *in = &reader->in;
    const MrtWorldDesc *like = &reader->from->desc;
    in->world = mrti_world_create(in->schema, &(MrtWorldDesc){.capacity = like->capacity,
                                                              .string_bytes = like->string_bytes,
                                                              .allocator = like->allocator});
    in->next = data + PATCH_HEADER_SIZE;
    in->end = data + size - MRTI_CHECKSUM_SIZE;
    mrti_patch_reserved(reader, in->world != NULL, "a second world to read it into");
    for (; mrti_load_ok(in) && *parts; parts++)
        (*parts)()->read(reader);
    mrti_patch_require(reader, in->next == in->end && reader->ends == 0, "lengths");
}

MrtStatus mrti_world_apply_patch(MrtiWorld *w, const void *data, size_t size, MrtiStateParts parts,
                                 MrtiPatchParts patch_parts, MrtiSyncParts sync_parts)
{
    if (!mrti_may(w, MRTI_WHOLE_WORLD))
        return mrti_refuse(w, MRT_BUSY, MRT_NULL, "apply", "a patch");
    MrtiPatchReader reader = {.in = {.schema = w->schema}, .from = w};
    MrtiLoader *in = &reader.in;
    check_patch(in, w, data, data ? size : 0, parts);
    if (mrti_load_ok(in))
        read_patch(&reader, data, size, patch_parts);
    MrtStatus status = mrti_load_ok(in) ? mrti_prepare_copy(w, in->world, "patch", parts) : in->status;
    if (status == MRT_OK)
        mrti_sync_state(w, in->world, reader.untouched, sync_parts);
    mrti_world_destroy(in->world);
    if (!mrti_load_ok(in))
        mrti_report(&w->desc, status, MRT_NULL, "cannot apply a patch: %s", in->cause);
    return status;
}
