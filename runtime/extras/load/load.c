/* Loading: checks the envelope, reads a second world, and puts that in place of the first. */
#include <errno.h>
#include <stdlib.h>

#include "../destroy.h"
#include "../hooks.h"
#include "../layout.h"
#include "copy.h"
#include "file.h"
#include "loader.h"
#include "mortise/internal/calls.h"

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

// `start` holds the first bytes of a save of `size` bytes, as many as a header has if there are that many.
static void check_header(MrtiLoader *in, const unsigned char *start, uint64_t size)
{
    if (size == 0) {
        mrti_load_fail(in, MRT_DAMAGED, "it is empty");
    } else if (memcmp(start, MRTI_MAGIC, size < MRTI_MAGIC_SIZE ? (size_t)size : MRTI_MAGIC_SIZE) != 0) {
        mrti_load_fail(in, MRT_DAMAGED, "it is not a Mortise save");
    } else if (size < MRTI_HEADER_SIZE + MRTI_CHECKSUM_SIZE) {
        mrti_load_fail(in, MRT_DAMAGED, "it is cut short, after %llu bytes", (unsigned long long)size);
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
    FILE *file;
    uint64_t length;
    int error = mrti_file_open(path, &file, &length);
    if (error != 0) {
        mrti_load_fail(in, MRT_IO, "%s", strerror(error));
        return NULL;
    }
    unsigned char header[MRTI_HEADER_SIZE] = {0};
    size_t got = fread(header, 1, sizeof header, file);
    if (!ferror(file))
        check_header(in, header, got < sizeof header ? got : length);
    *size = length <= SIZE_MAX ? (size_t)length : SIZE_MAX;
    unsigned char *data = ferror(file) ? NULL : mrti_load_allocate(in, *size, 1);
    if (data) {
        memcpy(data, header, got);
        *size = got + fread(data + got, 1, *size - got, file);
    }
    if (ferror(file))
        mrti_load_fail(in, MRT_IO, "%s", strerror(errno));
    (void)fclose(file);
    return data;
}

static void read_world(MrtiLoader *in, const unsigned char *data, size_t size, const MrtWorldDesc *desc)
{
    check_header(in, data ? data : (const unsigned char *)"", data ? size : 0);
    if (!data || !mrti_load_ok(in))
        return;
    in->next = data + MRTI_HEADER_SIZE;
    in->end = data + size - MRTI_CHECKSUM_SIZE;
    if (mrti_hash_bytes(0, data, size - MRTI_CHECKSUM_SIZE) != mrti_decode(in->end, MRTI_CHECKSUM_SIZE)) {
        mrti_load_fail(in, MRT_DAMAGED, "it is damaged: its checksum is wrong");
        return;
    }
    in->world = mrti_world_create(in->schema, desc);
    if (!in->world) {
        mrti_load_fail(in, MRT_NO_MEMORY, "there is no memory for a second world to read it into");
        return;
    }
    mrti_read_description(in);
    if (mrti_load_ok(in))
        mrti_read_state(in);
}

// Pools come first, since the hooks of components look things up there.
static void welcome_everything(MrtiWorld *w)
{
    const MrtiSchema *schema = w->schema;
    for (MrtId position = 0; position < mrti_store_count(schema); position++) {
        MrtiStore *store = mrti_store(w, position);
        MRTI_EACH_MEMBER (index, &store->present, store->flags & MRTI_HOOKED ? store->handles->limit : 0)
            store->phases[index] = MRTI_ARRIVING;
    }
    for (MrtId position = mrti_first_pool(schema); position < mrti_store_count(schema); position++) {
        MrtiStore *pool = mrti_store(w, position);
        MRTI_EACH_MEMBER (index, &pool->present, pool->flags & MRTI_HOOKED ? pool->handles->limit : 0)
            mrti_hooks_welcome(w, pool, index);
    }
    MRTI_EACH_MEMBER (index, &w->entities.alive, w->any_hooks ? w->entities.limit : 0)
        mrti_hooks_welcome_entity(w, index);
    mrti_finish_destroys(w);
}

static MrtStatus replace(MrtiWorld *w, const MrtiWorld *loaded)
{
    MrtStatus status = mrti_copy_prepare(w, loaded, "load");
    if (status == MRT_OK) {
        if (mrti_has_removed_hooks(w))
            mrti_world_clear(w);
        mrti_copy_state(w, loaded);
        welcome_everything(w);
    }
    return status;
}

MrtStatus mrti_world_load_with(MrtiWorld *w, const MrtLoadDesc *desc)
{
    if (w->callbacks != 0 || !desc || !desc->allocator.allocate != !desc->allocator.release)
        return mrti_refuse(w, w->callbacks != 0 ? MRT_BUSY : MRT_INVALID, MRT_NULL, "load", "a world");
    MrtWorldDesc twin = {.capacity = w->desc.capacity,
                         .string_bytes = w->desc.string_bytes,
                         .allocator = desc->allocator.allocate ? desc->allocator : w->desc.allocator};
    MrtiLoader in = {.schema = w->schema,
                     .allocator = twin.allocator,
                     .last_drop = &in.drops,
                     .refuses_drops = desc->refuse_drops};
    if (!in.allocator.allocate)
        in.allocator = (MrtAllocator){system_allocate, system_release, NULL};

    size_t size = desc->size;
    const unsigned char *data = desc->path ? read_file(&in, desc->path, &size) : desc->data;
    read_world(&in, data, size, &twin);
    MrtStatus status = mrti_load_ok(&in) ? replace(w, in.world) : in.status;
    mrti_world_destroy(in.world);
    mrti_load_end(&in, status == MRT_OK ? desc->on_drop : NULL, desc->context);
    char label[MRTI_PATH_LABEL];
    if (!mrti_load_ok(&in) && desc->path)
        mrti_report(&w->desc, status, MRT_NULL, "cannot load '%s': %s", mrti_path_label(desc->path, label),
                    in.cause);
    else if (!mrti_load_ok(&in))
        mrti_report(&w->desc, status, MRT_NULL, "cannot load a save: %s", in.cause);
    return status;
}

MrtStatus mrti_world_load(MrtiWorld *w, const char *path)
{
    return mrti_world_load_with(w, path ? &(MrtLoadDesc){.path = path} : NULL);
}

MrtStatus mrti_world_load_memory(MrtiWorld *w, const void *data, size_t size)
{
    return mrti_world_load_with(w, &(MrtLoadDesc){.data = data, .size = size});
}
