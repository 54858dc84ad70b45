/* Loading: checks the envelope, reads a second world, and puts that in place of the first. */
#include <stdlib.h>

#include "base/guard.h"
#include "entity/destroy.h"
#include "extras/copy/copy.h"
#include "extras/load/format1.h"
#include "extras/save/digest.h"
#include "extras/save/file.h"
#include "mortise/internal/calls.h"
#include "store/hooks.h"

static void *system_allocate(size_t size, void *context)
{
    (void)context;
    return malloc(size);
}

static void system_release(void *block, size_t size, void *context)
{
    (void)size;
    (void)context;
    free(block);
}

void mrti_load_begin(MrtiLoader *in, const MrtiSchema *schema, MrtAllocator allocator)
{
    *in = (MrtiLoader){.schema = schema, .allocator = allocator, .last_drop = &in->drops};
    if (!allocator.allocate)
        in->allocator = (MrtAllocator){system_allocate, system_release, NULL};
}

// `start` holds the first bytes of a save of `size` bytes, as many as a header has if there are that many.
static void check_header(MrtiLoader *in, const unsigned char *start, uint64_t size)
{
    if (size == 0) {
        mrti_load_fail(in, MRT_DAMAGED, "it is empty");
    } else if (memcmp(start, MRTI_MAGIC, size < MRTI_MAGIC_SIZE ? (size_t)size : MRTI_MAGIC_SIZE) != 0) {
        mrti_load_fail(in, MRT_DAMAGED, "it is not a Mortise save");
    } else if (size < MRTI_HEADER_SIZE + MRTI_CHECKSUM_SIZE) {
        mrti_load_fail(in, MRT_DAMAGED, "it is cut short, after %llu byte%s", (unsigned long long)size,
                       mrti_plural(size));
    } else {
        unsigned long long format = mrti_decode(start + MRTI_MAGIC_SIZE, 4);
        unsigned long long stated = mrti_decode(start + MRTI_MAGIC_SIZE + 4, 8);
        if (format > MRT_SAVE_FORMAT)
            mrti_load_fail(in, MRT_TOO_NEW, "it has format %llu, and this program reads up to %d", format,
                           MRT_SAVE_FORMAT);
        else if (size < stated)
            mrti_load_fail(in, MRT_DAMAGED, "it is cut short, after %llu of %llu bytes",
                           (unsigned long long)size, stated);
        else if (size > stated || format == 0)
            mrti_load_fail(in, MRT_DAMAGED, "it is damaged: its header does not match it");
        else if (size > MRTI_MAX_SAVE_BYTES)
            mrti_load_fail(in, MRT_FULL, "it is larger than the 16 GiB that a save may be");
    }
}

// Nothing is allocated until the header has been found to agree with the file.
static const unsigned char *read_file(MrtiLoader *in, const char *path, size_t *size)
{
    MrtiFile file;
    uint64_t length;
    int error = mrti_file_open(path, &file, &length);
    if (error != 0) {
        mrti_load_fail(in, MRT_IO, "%s", strerror(error));
        return NULL;
    }
    unsigned char header[MRTI_HEADER_SIZE] = {0};
    size_t got = mrti_file_read(&file, header, sizeof header);
    if (file.error == 0)
        check_header(in, header, got < sizeof header ? got : length);
    *size = length <= SIZE_MAX ? (size_t)length : SIZE_MAX;
    unsigned char *data = file.error != 0 ? NULL : mrti_load_allocate(in, *size, 1);
    if (data) {
        memcpy(data, header, got);
        *size = got + mrti_file_read(&file, data + got, *size - got);
    }
    if (file.error != 0)
        mrti_load_fail(in, MRT_IO, "%s", strerror(file.error));
    mrti_file_close(&file);
    return data;
}

void mrti_read_state(MrtiLoader *in, MrtiLoadParts parts)
{
    for (; mrti_load_ok(in) && *parts; parts++)
        (*parts)()->read(in);
    mrti_drop_unopened_sections(in);
}

void mrti_read_save(MrtiLoader *in, const unsigned char *data, size_t size, const MrtWorldDesc *desc,
                    MrtiLoadParts parts)
{
    check_header(in, data ? data : (const unsigned char *)"", data ? size : 0);
    if (!data || !mrti_load_ok(in))
        return;
    in->next = data + MRTI_HEADER_SIZE;
    in->end = data + size - MRTI_CHECKSUM_SIZE;
    in->format = (uint32_t)mrti_decode(data + MRTI_MAGIC_SIZE, 4);
    uint64_t checksum =
        (in->format == 1 ? mrti_format1_checksum : mrti_digest)(data, size - MRTI_CHECKSUM_SIZE);
    if (checksum != mrti_decode(in->end, MRTI_CHECKSUM_SIZE)) {
        mrti_load_fail(in, MRT_DAMAGED, "it is damaged: its checksum is wrong");
        return;
    }
    if (!in->world)
        in->world = mrti_world_create(in->schema, desc);
    if (!in->world) {
        mrti_load_fail(in, MRT_NO_MEMORY, "there is no memory for a second world to read it into");
        return;
    }
    mrti_read_description(in);
    mrti_read_state(in, parts);
}

// Pools come first, since the hooks of components look things up there.
static void run_every_added_hook(MrtiWorld *w)
{
    MRTI_EACH_STORE (store, w)
        MRTI_EACH_MEMBER (index, &store->present, store->flags & MRTI_HOOKED ? store->handles->limit : 0)
            store->phases[index] = MRTI_HOOK_ADDED_PENDING;
    if (w->link_hooks)
        w->link_hooks->make_all_pending(w);
    MRTI_EACH_POOL (pool, w)
        MRTI_EACH_MEMBER (index, &pool->present, pool->flags & MRTI_HOOKED ? pool->handles->limit : 0)
            mrti_hooks_run_added(w, pool, index);
    MRTI_EACH_MEMBER (index, &w->entities.alive, w->any_hooks ? w->entities.limit : 0)
        w->hooks->run_entity_added(w, index);
    mrti_finish_destroys(w);
}

static MrtStatus replace(MrtiWorld *w, const MrtiWorld *loaded, MrtiStateParts parts)
{
    MrtStatus status = mrti_prepare_copy(w, loaded, "load", parts);
    if (status == MRT_OK) {
        w->restoring = true;
        if (mrti_has_removed_hooks(w))
            mrti_world_clear(w);
        mrti_copy_state(w, loaded, parts);
        run_every_added_hook(w);
        w->restoring = false;
    }
    return status;
}

MrtStatus mrti_world_migrate(MrtiWorld *w, const MrtLoadDesc *desc, MrtiMigrator migrator,
                             MrtiStateParts parts, MrtiLoadParts load_parts)
{
    if (!mrti_may(w, MRTI_WHOLE_WORLD) || !desc || !desc->allocator.allocate != !desc->allocator.release)
        return mrti_refuse(w, mrti_may(w, MRTI_WHOLE_WORLD) ? MRT_INVALID : MRT_BUSY, MRT_NULL, "load",
                           "a world");
    MrtWorldDesc side = {.capacity = w->desc.capacity,
                         .string_bytes = w->desc.string_bytes,
                         .allocator = desc->allocator.allocate ? desc->allocator : w->desc.allocator};
    MrtiLoader in;
    mrti_load_begin(&in, w->schema, side.allocator);
    in.refuses_drops = desc->refuse_drops && !migrator.migrate;

    size_t size = desc->size;
    const unsigned char *data = desc->path ? read_file(&in, desc->path, &size) : desc->data;
    mrti_read_save(&in, data, size, &side, load_parts);
    if (mrti_load_ok(&in) && migrator.migrate)
        mrti_run_migration(&in, w, desc,
                           (MrtLoadDesc){.data = data, .size = size, .allocator = side.allocator}, migrator);
    MrtStatus status = mrti_load_ok(&in) ? replace(w, in.world, parts) : in.status;
    mrti_world_destroy(in.world);
    mrti_load_end(&in, status == MRT_OK ? desc->on_drop : NULL, desc->context);
    if (!mrti_load_ok(&in))
        mrti_report_file(w, status, MRT_NULL, "load", desc->path, "a save", in.cause);
    return status;
}

MrtStatus mrti_world_load_with(MrtiWorld *w, const MrtLoadDesc *desc, MrtiStateParts parts,
                               MrtiLoadParts load_parts)
{
    return mrti_world_migrate(w, desc, (MrtiMigrator){NULL, NULL}, parts, load_parts);
}

MrtStatus mrti_world_load(MrtiWorld *w, const char *path, MrtiStateParts parts, MrtiLoadParts load_parts)
{
    return mrti_world_load_with(w, path ? &(MrtLoadDesc){.path = path} : NULL, parts, load_parts);
}

MrtStatus mrti_world_load_memory(MrtiWorld *w, const void *data, size_t size, MrtiStateParts parts,
                                 MrtiLoadParts load_parts)
{
    return mrti_world_load_with(w, &(MrtLoadDesc){.data = data, .size = size}, parts, load_parts);
}
