/* Prefabs, lists, relations, migration, sync and patches, and the calls that need no schema. */
#include "fixture.h"

#include <mortise/dynamic.h>
#include <mortise/dynamic_features.h>
#include <mortise/dynamic_query.h>
#include <stdio.h>

static MrtWorld *base(void)
{
    return depot_world_base(state.w);
}

static MrtId id_of(const char *name)
{
    return mrt_world_find_type(base(), name);
}

// These use up the pages that a new world has for elements and for links.
static void fill_lists(void)
{
    require(depot_stops_resize(state.w, state.top, 1024) == MRT_OK);
    require(depot_notes_resize(state.w, state.top, 1024) == MRT_OK &&
            depot_notes_add(state.w, state.bare) == MRT_OK);
}

static void fill_links(void)
{
    add_links(state.w);
}

/* ---- Growing ---- */

static MrtStatus spawn_prefab(void)
{
    return reported_unless(!mrt_is_null(depot_parcel_spawn(state.w, NULL)));
}

static MrtStatus spawn_prefabs(void)
{
    return depot_parcel_spawn_many(state.w, NULL, 70, NULL);
}

static MrtStatus push(void)
{
    return depot_stops_push(state.w, state.bare, 3);
}

static MrtStatus set_list(void)
{
    return depot_stops_set(state.w, state.bare, (int[]){1, 2, 3}, 3);
}

static MrtStatus link_two(void)
{
    return depot_supplies_link(state.w, state.bare, state.top);
}

static MrtStatus set_link(void)
{
    return reported_unless(depot_supplies_set(state.w, state.bare, state.top, (DepotSupplies){4}));
}

/* ---- A world as a value ---- */

static MrtStatus clone_roots(void)
{
    MrtEntity roots[] = {source_top, mrt_entity_at((const MrtWorld *)source, source_top.index + 3)};
    return depot_entity_clone_with(state.w, source, &(MrtCloneDesc){.roots = roots, .root_count = 2});
}

static MrtStatus add_a_link(DepotWorld *loaded, MrtMigration *migration)
{
    (void)migration;
    return depot_supplies_link(loaded, source_top, depot_stack_first_child(loaded, source_top));
}

static MrtStatus migrate(void)
{
    return depot_world_migrate(state.w, &(MrtLoadDesc){.path = SAVE}, add_a_link);
}

static MrtStatus sync_to_source(void)
{
    return depot_world_sync(state.w, source);
}

static MrtStatus make_patch(void)
{
    size_t size;
    return depot_world_make_patch(source, state.w, state.output, sizeof state.output, &size);
}

static MrtStatus apply_patch(void)
{
    static char patch[65536];
    size_t size;
    require(depot_world_make_patch(state.w, source, patch, sizeof patch, &size) == MRT_OK);
    return depot_world_apply_patch(state.w, patch, size);
}

/* ---- Without the schema ---- */

static MrtStatus create_like(void)
{
    state.created = (DepotWorld *)mrt_world_create_like(base(), &(MrtWorldDesc){.on_error = record_error});
    return reported_unless(state.created);
}

static MrtStatus spawn_by_id(void)
{
    return mrt_entity_spawn(base(), (MrtId[]){DEPOT_ID_CRATE, DEPOT_ID_STOPS}, 2, 70, NULL);
}

static MrtStatus spawn_by_name(void)
{
    return reported_unless(!mrt_is_null(mrt_entity_spawn_prefab(base(), "Parcel")));
}

static MrtStatus set_list_by_id(void)
{
    return mrt_entity_set(base(), state.bare, DEPOT_ID_STOPS, &(MrtListView){(int[]){1, 2}, 2});
}

static MrtStatus push_large_element(void)
{
    return mrt_list_push(base(), state.bare, DEPOT_ID_PAPERS, NULL);
}

static MrtStatus link_by_id(void)
{
    return mrt_relation_set(base(), id_of("Supplies"), state.bare, state.top, &(DepotSupplies){4});
}

static MrtStatus insert_by_id(void)
{
    return reported_unless(!mrt_is_null(mrt_pool_insert(base(), id_of("Pallet"), NULL)));
}

static MrtStatus send_by_id(void)
{
    return mrt_world_send_event(base(), id_of("Order"), NULL);
}

// The draft, the string and the elements each need memory, and the string must go if the elements fail.
static MrtStatus set_list_from_text(void)
{
    char text[5100];
    (void)snprintf(text, sizeof text, "{\"%05000d\"}", 7);
    return mrt_entity_set_text(base(), state.bare, DEPOT_ID_NOTES, "", text);
}

static MrtStatus set_string_from_text(void)
{
    char text[5100];
    (void)snprintf(text, sizeof text, "%05000d", 7);
    return mrt_singleton_set_text(base(), id_of("Yard"), "name", text);
}

static MrtStatus set_number_from_text(void)
{
    return mrt_entity_set_text(base(), state.top, DEPOT_ID_SEAL, "number", "12");
}

static MrtStatus inspect(void)
{
    size_t length =
        mrt_entity_get_text(base(), state.top, DEPOT_ID_POSE, "", state.output, sizeof state.output);
    return reported_unless(length != 0 && mrt_query_usage(base(), NULL).count != 0);
}

const Operation feature_operations[] = {
    {NAMED(spawn_prefab), .takes = COMMITS},
    {NAMED(spawn_prefabs), .takes = COMMITS},
    {NAMED(push), .prepare = fill_lists, .takes = COMMITS},
    {NAMED(set_list), .prepare = fill_lists, .takes = COMMITS},
    {NAMED(link_two), .prepare = fill_links, .takes = COMMITS},
    {NAMED(set_link), .prepare = fill_links, .takes = COMMITS},
    {NAMED(clone_roots), .prepare = fill_links, .takes = COMMITS},
    {NAMED(migrate), .takes = MEMORY | FILES, .own_allocator = true},
    {NAMED(sync_to_source), .takes = COMMITS},
    {NAMED(apply_patch), .takes = MEMORY | COMMITS},
    {NAMED(apply_patch), .takes = MEMORY, .own_allocator = true},
    {NAMED(create_like), .takes = MEMORY | COMMITS},
    {NAMED(spawn_by_id), .takes = COMMITS},
    {NAMED(spawn_by_name), .takes = COMMITS},
    {NAMED(set_list_by_id), .prepare = fill_lists, .takes = COMMITS},
    {NAMED(push_large_element), .takes = MEMORY},
    {NAMED(link_by_id), .prepare = fill_links, .takes = COMMITS},
    {NAMED(insert_by_id), .takes = COMMITS},
    {NAMED(send_by_id), .takes = COMMITS},
    {NAMED(set_list_from_text), .prepare = fill_lists, .takes = MEMORY | COMMITS},
    {NAMED(set_list_from_text), .prepare = fill_lists, .takes = MEMORY, .own_allocator = true},
    {NAMED(set_string_from_text), .takes = COMMITS},
    {NAMED(set_number_from_text), .takes = 0},
    {NAMED(sync_to_source), .takes = 0, .own_allocator = true},
    {NAMED(make_patch), .takes = 0},
    {NAMED(inspect), .takes = 0},
};

const int feature_operation_count = COUNT_OF(feature_operations);
