/* Part of main.c: the worlds and all working memory lie in static buffers. The program is linked
 * statically with --wrap, so the traps also catch what the C library allocates on the runtime's behalf. */
#include <sys/types.h>

static char world_buffers[2][96 << 20], load_buffer[128 << 20];
static size_t load_used, load_blocks;
/// Off only while this program starts or ends.
static bool trapping;

#define TRAP(name, parameters, arguments)                                                                    \
    void *__real_##name parameters;                                                                          \
    void *__wrap_##name parameters                                                                           \
    {                                                                                                        \
        if (trapping)                                                                                        \
            abort();                                                                                         \
        return __real_##name arguments;                                                                      \
    }

TRAP(malloc, (size_t size), (size))
TRAP(calloc, (size_t count, size_t size), (count, size))
TRAP(realloc, (void *block, size_t size), (block, size))
TRAP(mmap, (void *at, size_t size, int access, int flags, int file, off_t offset),
     (at, size, access, flags, file, offset))
TRAP(mmap64, (void *at, size_t size, int access, int flags, int file, int64_t offset),
     (at, size, access, flags, file, offset))

static void *take(size_t size, void *context)
{
    (void)context;
    if (size > sizeof load_buffer - load_used)
        return NULL;
    load_blocks++;
    load_used += size;
    return load_buffer + load_used - size;
}

static void release(void *block, size_t size, void *context)
{
    (void)block, (void)size, (void)context;
    if (--load_blocks == 0)
        load_used = 0;
}

static void prepare(void)
{
    static char output[BUFSIZ];
    REQUIRE(setvbuf(stdout, output, _IOFBF, sizeof output) == 0);
    trapping = true;
}

static void choose_memory(MrtWorldDesc *desc, int slot)
{
    desc->allocator = (MrtAllocator){take, release, NULL};
    desc->capacity = 2 * CROWD;
    desc->buffer = world_buffers[slot];
    desc->buffer_size = port_world_size(desc);
    REQUIRE(desc->buffer_size <= sizeof world_buffers[slot]);
}

static void finish(void)
{
    trapping = false;
}

static void save(const PortWorld *w)
{
    SUCCEED(port_world_save(w, SAVE_NAME));
}

static void load(PortWorld *w, const char *path)
{
    MrtLoadDesc desc = {.path = path, .allocator = {take, release, NULL}};
    SUCCEED(port_world_load_with(w, &desc));
    REQUIRE(load_blocks == 0);
}
