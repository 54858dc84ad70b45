#include "extras/load/loader.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/report.h"

// Small requests share a block, since the user's allocator may be slow or give any alignment.
typedef struct MrtiAllocation {
    struct MrtiAllocation *earlier;
    void *block;
    size_t block_size, used, size;
} MrtiAllocation;

enum { ALIGN = 16, HEADER = 64, LEAST_BLOCK = 16384 };

void mrti_load_fail(MrtiLoader *in, MrtStatus status, const char *format, ...)
{
    if (!mrti_load_ok(in))
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(in->cause, sizeof in->cause, format, arguments);
    va_end(arguments);
    in->status = status;
    in->next = in->end;
}

void *mrti_load_allocate(MrtiLoader *in, size_t count, size_t size)
{
    if (count > SIZE_MAX / 2 / size)
        mrti_load_fail(in, MRT_NO_MEMORY, "it is larger than the address space");
    if (!mrti_load_ok(in))
        return NULL;
    size_t bytes = (count * size + ALIGN - 1) / ALIGN * ALIGN;
    MrtiAllocation *latest = in->allocations;
    if (!latest || latest->size - latest->used < bytes) {
        size_t room = HEADER + (bytes < LEAST_BLOCK ? LEAST_BLOCK : bytes);
        unsigned char *block = in->allocator.allocate(room + ALIGN, in->allocator.context);
        if (!block) {
            mrti_load_fail(in, MRT_NO_MEMORY, "there is no memory for %zu bytes", room);
            return NULL;
        }
        latest = (MrtiAllocation *)(void *)(block + (0 - (uintptr_t)block) % ALIGN);
        *latest = (MrtiAllocation){in->allocations, block, room + ALIGN, HEADER, room};
        in->allocations = latest;
    }
    latest->used += bytes;
    return memset((unsigned char *)latest + latest->used - bytes, 0, bytes);
}

const char *mrti_load_keep(MrtiLoader *in, const char *text)
{
    char *kept = mrti_load_allocate(in, strlen(text) + 1, 1);
    return kept ? memcpy(kept, text, strlen(text) + 1) : "";
}

void mrti_load_drop(MrtiLoader *in, const char *type, const char *field, const char *why)
{
    char message[512];
    (void)snprintf(message, sizeof message, "%s%s%s: %s", type, *field ? "." : "", field, why);
    mrti_clean_line(message);
    if (in->refuses_drops)
        mrti_load_fail(in, MRT_INVALID, "it would drop %s", message);
    MrtiDropped *dropped = mrti_load_allocate(in, 1, sizeof *dropped);
    if (!dropped)
        return;
    dropped->drop = (MrtDrop){type, mrti_load_keep(in, field), mrti_load_keep(in, message)};
    *in->last_drop = dropped;
    in->last_drop = &dropped->next;
}

void mrti_load_end(MrtiLoader *in, void (*on_drop)(const MrtDrop *, void *), void *context)
{
    for (const MrtiDropped *dropped = on_drop ? in->drops : NULL; dropped; dropped = dropped->next)
        if (!dropped->taken)
            on_drop(&dropped->drop, context);
    while (in->allocations) {
        MrtiAllocation latest = *in->allocations;
        in->allocations = latest.earlier;
        in->allocator.release(latest.block, latest.block_size, in->allocator.context);
    }
}

const unsigned char *mrti_read_items(MrtiLoader *in, size_t count, size_t size)
{
    if (!mrti_load_require(in, size == 0 || count <= (size_t)(in->end - in->next) / size, "lengths"))
        return NULL;
    in->next += count * size;
    return in->next - count * size;
}

const char *mrti_read_text(MrtiLoader *in)
{
    const unsigned char *text = in->next, *zero = memchr(text, 0, (size_t)(in->end - text));
    if (!mrti_load_require(in, zero != NULL, "texts"))
        return "";
    in->next = zero + 1;
    return (const char *)text;
}

bool mrti_load_within(MrtiLoader *in, uint64_t amount, int limit, const char *what)
{
    if (amount > (uint64_t)limit)
        mrti_load_fail(in, MRT_FULL, "it describes more than the %d %s that a save may have", limit, what);
    return mrti_load_ok(in);
}

// Messages quote names, and must stay one line.
const char *mrti_read_name(MrtiLoader *in)
{
    const char *name = mrti_read_text(in);
    size_t length = 0;
    while (length <= MRTI_MAX_SAVED_NAME && (unsigned char)name[length] >= ' ')
        length++;
    if (mrti_load_within(in, length, MRTI_MAX_SAVED_NAME, "bytes in a name"))
        mrti_load_require(in, name[length] == '\0', "names");
    return name;
}

size_t mrti_read_count(MrtiLoader *in, size_t least)
{
    size_t count = (size_t)mrti_read_number(in, 4);
    return mrti_load_require(in, count <= (size_t)(in->end - in->next) / least, "counts") ? count : 0;
}

void mrti_load_fail_full(MrtiLoader *in, const char *what, uint64_t needed, uint32_t capacity)
{
    mrti_load_fail(in, MRT_FULL, "%s needs a capacity of at least %llu, and has %lu", what,
                   (unsigned long long)needed, (unsigned long)capacity);
}

uint32_t mrti_read_set(MrtiLoader *in, MrtiBitset *set, const MrtiBitset *within, uint32_t limit)
{
    uint32_t count = 0;
    for (uint32_t word, least = 0; (word = mrti_read_index(in)) != MRTI_NONE; least = word + 1) {
        uint64_t bits = mrti_read_number(in, 8);
        bool sound = bits != 0 && word >= least && word < (set ? limit : MRT_MAX_CAPACITY) / 64;
        if (!mrti_load_require(in, sound && (!set || (bits & ~within->words[word]) == 0), "sets of entities"))
            return 0;
        if (set)
            mrti_bitset_add_word(set, word, bits);
        count += mrti_count_bits(bits);
    }
    return mrti_load_ok(in) ? count : 0;
}

static void swap_items(char *a, char *b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

static void sift_down(char *heap, size_t at, size_t count, size_t size,
                      int (*compare)(const void *, const void *))
{
    while (at < count / 2) {
        size_t child = 2 * at + 1;
        if (child + 1 < count && compare(heap + child * size, heap + (child + 1) * size) < 0)
            child++;
        if (compare(heap + at * size, heap + child * size) >= 0)
            return;
        swap_items(heap + at * size, heap + child * size, size);
        at = child;
    }
}

void mrti_load_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    char *heap = items;
    for (size_t i = count / 2; i > 0; i--)
        sift_down(heap, i - 1, count, size, compare);
    for (; count > 1; count--) {
        swap_items(heap, heap + (count - 1) * size, size);
        sift_down(heap, 0, count - 1, size, compare);
    }
}
