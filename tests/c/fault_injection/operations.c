/* Every call that takes something from the system, and those that might be thought to. */
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef WITH_JSON
#include <jansson.h>
#endif

/* ---- Creating worlds and threads ---- */

static MrtStatus create_world(MrtWorldDesc desc)
{
    desc.on_error = record_error;
    state.created = depot_world_create(&desc);
    return reported_unless(state.created);
}

static MrtStatus create_reserved(void)
{
    return create_world((MrtWorldDesc){0});
}

static MrtStatus create_allocated(void)
{
    return create_world((MrtWorldDesc){.capacity = 64, .allocator = fallible_allocator});
}

static MrtStatus create_in_buffer(void)
{
    static char buffer[1 << 20];
    size_t size = depot_world_size(&(MrtWorldDesc){.capacity = 64});
    require(size <= sizeof buffer);
    size -= refuses("the buffer's last byte", MEMORY, MRT_NO_MEMORY);
    return create_world((MrtWorldDesc){.capacity = 64, .buffer = buffer, .buffer_size = size});
}

// A thread pool has no on_error.
static MrtStatus create_threads(void)
{
    state.pool = mrt_thread_pool_create(4);
    if (!state.pool)
        record_error(&(MrtError){.status = MRT_NO_MEMORY, .message = "no thread pool"}, NULL);
    return reported_unless(state.pool);
}

/* ---- Growing ---- */

static MrtStatus create(void)
{
    return reported_unless(!mrt_is_null(depot_entity_create(state.w)));
}

static MrtStatus spawn_one(void)
{
    return depot_entity_spawn(state.w, DEPOT_MASK(DEPOT_ID_CRATE), 1, NULL);
}

static MrtStatus spawn_many(void)
{
    return depot_entity_spawn(state.w, DEPOT_MASK(DEPOT_ID_CRATE, DEPOT_ID_SEAL, DEPOT_ID_POSE), 70, NULL);
}

static MrtStatus insert(void)
{
    return reported_unless(depot_pallet_insert(state.w, depot_pallet_default()).generation != 0);
}

static MrtStatus intern(void)
{
    char text[5000];
    (void)snprintf(text, sizeof text, "%04999d", 7);
    return reported_unless(depot_string_intern(state.w, text) != 0);
}

static MrtStatus send_event(void)
{
    return depot_order_send(state.w, (DepotOrder){1});
}

static void send_many(const DepotPlacedSpan *s, void *context)
{
    (void)context;
    for (uint64_t i = 0; i < 1100; i++)
        depot_order_send_by(state.w, depot_placed_span_entity(s, 0), (DepotOrder){i});
}

static MrtStatus send_in_parallel(void)
{
    depot_placed_parallel(state.w, send_many, NULL);
    return reported_unless(depot_order_count(state.w) != 0);
}

static MrtStatus resize_list(void)
{
    return depot_stops_resize(state.w, state.bare, 5000);
}

/* ---- Changing what is there ---- */

static MrtStatus add(void)
{
    return reported_unless(depot_crate_add(state.w, state.bare) && depot_place_add(state.w, state.bare));
}

static MrtStatus set(void)
{
    return reported_unless(depot_seal_set(state.w, state.bare, (DepotSeal){3}));
}

static MrtStatus set_key(void)
{
    return depot_barcode_try_set(state.w, state.bare, (DepotBarcode){7, 1});
}

static MrtStatus link_to_top(void)
{
    return depot_stack_set_parent(state.w, state.bare, state.top);
}

static MrtStatus add_transform(void)
{
    MrtStatus status = depot_pose_add(state.w, state.bare);
    depot_pose_flush(state.w);
    return status;
}

static int by_weight(const DepotCrate *a, const DepotCrate *b, void *context)
{
    (void)context;
    return a->weight - b->weight;
}

static MrtStatus sort(void)
{
    return depot_crate_sort(state.w, by_weight, NULL);
}

static MrtStatus sort_by_tree(void)
{
    return depot_crate_sort_by_stack(state.w);
}

static MrtStatus pack(void)
{
    return reported_unless(depot_crate_pack(state.w).count != 0);
}

static MrtStatus tidy(void)
{
    return depot_world_tidy(state.w);
}

static MrtStatus compact(void)
{
    return depot_world_compact(state.w, &(MrtCompactDesc){.free_strings = true});
}

static MrtStatus destroy(void)
{
    return depot_entity_destroy(state.w, state.top);
}

static MrtStatus clear(void)
{
    return depot_world_clear(state.w);
}

/* ---- A world as a value ---- */

static MrtStatus copy(void)
{
    // A copy runs no hooks, so none may be left to run for the values that it brings.
    MrtStatus status = depot_world_copy(state.w, source);
    if (status == MRT_OK)
        forget_hooks();
    return status;
}

static MrtStatus clone_within(void)
{
    return reported_unless(!mrt_is_null(depot_entity_clone(state.w, state.w, state.top)));
}

static MrtStatus clone_across(void)
{
    return reported_unless(!mrt_is_null(depot_entity_clone(state.w, source, source_top)));
}

static MrtStatus save(void)
{
    return depot_world_save(state.w, SLOT);
}

static MrtStatus save_memory(void)
{
    return depot_world_save_memory(state.w, state.output, sizeof state.output);
}

static MrtStatus load(void)
{
    return depot_world_load(state.w, SAVE);
}

static MrtStatus load_memory(void)
{
    static char data[65536];
    return depot_world_load_memory(state.w, data, read_file(SAVE, data, sizeof data));
}

static MrtStatus adopt_with(MrtWorldDesc desc)
{
    desc.on_error = record_error;
    DepotWorld *w = depot_world_adopt(depot_world_base(state.w), &desc, NULL);
    if (w) {
        state.w = w;
        forget_hooks();
    }
    return reported_unless(w);
}

static MrtStatus adopt_reserved(void)
{
    return adopt_with((MrtWorldDesc){0});
}

static MrtStatus adopt_allocated(void)
{
    return adopt_with((MrtWorldDesc){.allocator = fallible_allocator});
}

static MrtStatus dump(void)
{
    size_t length = depot_entity_dump(state.w, state.top, state.output, sizeof state.output);
    return reported_unless(depot_stack_dump(state.w, state.top, state.output + length, 1000) != 0);
}

static MrtStatus validate(void)
{
    return reported_unless(!depot_world_validate(state.w) && depot_world_differs(state.w, source, NULL));
}

#ifdef WITH_JSON

static MrtStatus save_json(void)
{
    return depot_world_save_json(state.w, SLOT);
}

static MrtStatus save_json_tree(void)
{
    MrtJsonSaveDesc desc = {.text = state.output, .size = sizeof state.output, .root = state.top};
    return depot_world_save_json_with(state.w, &desc);
}

// jansson ignores a failure to grow its buffer for a token of 16 bytes or more, and drops a character.
static MrtStatus load_json(void)
{
    json_set_alloc_funcs(sure_malloc, free);
    MrtStatus status = depot_world_load_json(state.w, SCENE);
    json_set_alloc_funcs(malloc, free);
    return status;
}

static MrtStatus load_json_text(void)
{
    const char *text =
        "{\"version\": 1, \"pools\": {\"Pallet\": {\"p\": {\"owner\": \"Ada\"}}},"
        " \"entities\": [{\"label\": \"a\", \"components\": {\"Seal\": {\"number\": 4}},"
        " \"children\": [{\"components\": {\"Crate\": {\"on\": \"a\", \"pallet\": \"p\"}}}]}]}";
    return depot_world_load_json_with(state.w, &(MrtJsonLoadDesc){.text = text, .parent = state.top});
}

#endif

const Operation operations[] = {
    {NAMED(create_reserved), .takes = MEMORY | COMMITS},
    {NAMED(create_allocated), .takes = MEMORY},
    {NAMED(create_in_buffer), .takes = MEMORY},
    {NAMED(create_threads), .takes = MEMORY | THREADS},
    {NAMED(create), .takes = COMMITS},
    {NAMED(spawn_one), .takes = COMMITS},
    {NAMED(spawn_many), .takes = COMMITS},
    {NAMED(insert), .takes = COMMITS},
    {NAMED(intern), .takes = COMMITS},
    {NAMED(send_event), .takes = COMMITS},
    {NAMED(send_in_parallel), .takes = COMMITS},
    {NAMED(resize_list), .takes = COMMITS},
    {NAMED(copy), .takes = COMMITS},
    {NAMED(clone_within), .takes = COMMITS},
    {NAMED(clone_across), .takes = COMMITS},
    {NAMED(save), .takes = FILES},
    {NAMED(load), .takes = MEMORY | COMMITS | FILES},
    {NAMED(load_memory), .takes = MEMORY, .own_allocator = true},
    {NAMED(adopt_reserved), .takes = MEMORY | COMMITS},
    {NAMED(adopt_allocated), .takes = MEMORY, .own_allocator = true},
#ifdef WITH_JSON
    {NAMED(save_json), .takes = MEMORY | FILES},
    {NAMED(save_json_tree), .takes = MEMORY},
    {NAMED(load_json), .takes = MEMORY | COMMITS | FILES},
    {NAMED(load_json_text), .takes = MEMORY, .own_allocator = true},
#endif
    // An entity has memory for all of its values and links from the start, so these cannot fail.
    {NAMED(add), .takes = 0},
    {NAMED(set), .takes = 0},
    {NAMED(set_key), .takes = 0},
    {NAMED(link_to_top), .takes = 0},
    {NAMED(add_transform), .takes = 0},
    {NAMED(sort), .takes = 0},
    {NAMED(sort_by_tree), .takes = 0},
    {NAMED(pack), .takes = 0},
    {NAMED(tidy), .takes = 0},
    {NAMED(compact), .takes = 0, .gives_back = true},
    {NAMED(compact), .takes = 0, .own_allocator = true},
    {NAMED(destroy), .takes = 0},
    {NAMED(clear), .takes = 0},
    {NAMED(save_memory), .takes = 0},
    {NAMED(dump), .takes = 0},
    {NAMED(validate), .takes = 0},
};

const int operation_count = COUNT_OF(operations);
