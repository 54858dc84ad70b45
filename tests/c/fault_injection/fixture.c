#define _XOPEN_SOURCE 700 // NOLINT: for mkdtemp and symlink.
#include "fixture.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef WITH_JSON
#include <jansson.h>
#endif

State state;
const DepotWorld *source;
MrtEntity source_top;

static char folder[] = "faults-XXXXXX";
static int added, removed;

#define COUNTING_HOOK(name, Owner, Value, counter)                                                           \
    static void name(DepotWorld *w, Owner owner, Value(*value), void *context)                               \
    {                                                                                                        \
        (void)w, (void)owner, (void)value, (void)context;                                                    \
        (counter)++;                                                                                         \
    }

COUNTING_HOOK(seal_added, MrtEntity, DepotSeal, added)
COUNTING_HOOK(seal_removed, MrtEntity, DepotSeal, removed)
COUNTING_HOOK(pallet_added, DepotPalletKey, DepotPallet, added)
COUNTING_HOOK(pallet_removed, DepotPalletKey, DepotPallet, removed)

// Makes a world of a few entities use so many more blocks of indexes.
static void add_blocks(DepotWorld *w, size_t blocks)
{
    static MrtEntity e[2 * 1024];
    size_t count = blocks * 1024;
    require(depot_entity_spawn(w, DEPOT_MASK_NONE, count, e) == MRT_OK);
    for (size_t i = 0; i < count; i++)
        require(depot_entity_destroy(w, e[i]) == MRT_OK);
}

static MrtEntity spawn_one(DepotWorld *w, DepotMask mask)
{
    MrtEntity e;
    require(depot_entity_spawn(w, mask, 1, &e) == MRT_OK);
    return e;
}

// Three crates, whose labels are numbers of so many digits.
static MrtEntity stack_crates(DepotWorld *w, int digits)
{
    DepotPalletKey pallet = depot_pallet_insert(w, (DepotPallet){depot_string_intern(w, "owner")});
    MrtEntity top = MRT_NULL;
    for (int i = 0; i < 3; i++) {
        char label[1024];
        (void)snprintf(label, sizeof label, "%0*d", digits, i);
        MrtEntity e =
            spawn_one(w, DEPOT_MASK(DEPOT_ID_PLACE, DEPOT_ID_SEAL, DEPOT_ID_BARCODE, DEPOT_ID_POSE));
        require(depot_crate_set(w, e, (DepotCrate){9 - i, depot_string_intern(w, label), top, pallet}));
        require(depot_stack_set_parent(w, e, top) == MRT_OK);
        top = i == 0 ? e : top;
    }
    return top;
}

void add_links(DepotWorld *w)
{
    MrtEntity e[32];
    size_t count = COUNT_OF(e);
    require(depot_entity_spawn(w, DEPOT_MASK_NONE, count, e) == MRT_OK);
    for (size_t i = 0; i < count * count; i++)
        require(depot_supplies_link(w, e[i / count], e[i % count]) == MRT_OK);
}

// Counts the files of the current folder, and removes them if asked.
static int list_files(bool and_remove)
{
    DIR *listing = opendir(".");
    require(listing);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        count += entry->d_name[0] != '.';
        require(entry->d_name[0] == '.' || !and_remove || remove(entry->d_name) == 0);
    }
    closedir(listing);
    return count;
}

void enter_folder(void)
{
    require(mkdtemp(folder) && chdir(folder) == 0 && symlink("private", SLOT) == 0);
    umask(022);
    DepotWorld *w = depot_world_create(NULL);
    require(w);
    source = w;
    source_top = stack_crates(w, 400);
    assert_ok(depot_stops_resize(w, source_top, 1100));
    assert_ok(depot_supplies_link(w, source_top, source_top));
    spawn_one(w, DEPOT_MASK(DEPOT_ID_FRAGILE));
    spawn_one(w, DEPOT_MASK(DEPOT_ID_CRATE));
    add_links(w);
    add_blocks(w, 2);
    depot_pallet_insert(w, depot_pallet_default());
    depot_yard_edit(w)->name = depot_string_intern(w, "north");
    assert_ok(depot_order_send(w, (DepotOrder){7}));
    MrtEntity supplier = depot_entity_create(w);
    assert_ok(depot_supplies_link(w, supplier, supplier));
    assert_ok(depot_world_save(w, SAVE));
#ifdef WITH_JSON
    json_set_alloc_funcs(malloc, free); // From here, these names mean the wrappers.
    assert_ok(depot_world_save_json(w, SCENE));
#endif
}

void leave_folder(void)
{
    depot_world_destroy((DepotWorld *)source);
    list_files(true);
    require(chdir("..") == 0 && rmdir(folder) == 0);
}

void create_state(MrtAllocator allocator)
{
    added = removed = 0;
    DepotWorld *w = depot_world_create(&(MrtWorldDesc){
        .capacity = allocator.allocate ? 3072 : 0, .allocator = allocator, .on_error = record_error});
    require(w);
    depot_seal_set_hooks(w, (DepotSealHooks){seal_added, seal_removed, NULL});
    depot_pallet_set_hooks(w, (DepotPalletHooks){pallet_added, pallet_removed, NULL});
    state = (State){.w = w, .top = stack_crates(w, 1)};
    state.bare = spawn_one(w, DEPOT_MASK(DEPOT_ID_FRAGILE));
    add_blocks(w, 1);
    require(depot_route_resize(w, state.bare, 1100) == MRT_OK &&
            depot_beep_send(w, (DepotBeep){1}) == MRT_OK);
    require(depot_crate_remove(w, state.top) == MRT_OK); // It leaves a hole.

    (void)remove("private"); // Some file systems wait for the disk when a file is written over.
    FILE *file = fopen("private", "w");
    require(file && fputs("the old save", file) >= 0 && fclose(file) == 0 && chmod(SLOT, 0600) == 0);
}

size_t read_file(const char *path, char *bytes, size_t size)
{
    FILE *file = fopen(path, "rb");
    require(file);
    size_t length = fread(bytes, 1, size, file);
    require(length < size && fclose(file) == 0);
    return length;
}

static uint64_t hash_bytes(const char *bytes, size_t size)
{
    uint64_t hash = size;
    for (size_t i = 0; i < size; i++)
        hash = hash * 1000003 + (unsigned char)bytes[i];
    return hash;
}

static uint64_t hash_world(const DepotWorld *w)
{
    require(!w || !depot_world_validate(w));
    return w ? depot_world_hash(w) : 0;
}

Snapshot take_snapshot(void)
{
    struct stat link, file;
    require(lstat(SLOT, &link) == 0 && S_ISLNK(link.st_mode));
    require(stat(SLOT, &file) == 0 && (file.st_mode & 0777) == 0600);
    static char bytes[65536];
    return (Snapshot){.world = hash_world(state.w),
                      .created = hash_world(state.created),
                      .output = hash_bytes(state.output, sizeof state.output),
                      .file = hash_bytes(bytes, read_file(SLOT, bytes, sizeof bytes)),
                      .files = list_files(false),
                      .hook_runs = added + removed};
}

void destroy_state(void)
{
    depot_world_destroy(state.w);
    depot_world_destroy(state.created);
    mrt_thread_pool_destroy(state.pool);
    require(added == removed && claim_error(MRT_OK));
}

void forget_hooks(void)
{
    depot_seal_set_hooks(state.w, (DepotSealHooks){0});
    depot_pallet_set_hooks(state.w, (DepotPalletHooks){0});
    removed = added;
}

MrtStatus reported_unless(bool succeeded)
{
    require(succeeded || errors.count != 0);
    return succeeded ? MRT_OK : errors.status;
}
