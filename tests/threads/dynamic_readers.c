/* Every call that takes a const MrtWorld. test_threads.py checks that none is missing. */
#include "shared.h"

#include <stdlib.h>
#include <string.h>

enum { SWARM = 0 };

static _Thread_local char text[2048];

/// Takes the result of a call that wrote to `text`.
static void see_text(size_t length)
{
    see(length);
    see_bytes(text, strlen(text));
}

static void see_loop(MrtIter it)
{
    while (mrt_iter_next(&it))
        SEE_ENTITY(it.entity);
}

static void read_types(const MrtWorld *w, MrtEntity e)
{
    MrtId ids[HIVE_MASK_BITS];
    size_t count = mrt_entity_types(w, e, ids, HIVE_MASK_BITS);
    for (size_t i = 0; i < count; i++) {
        require(mrt_entity_has(w, e, ids[i]) && mrt_entity_has_own(w, e, ids[i]));
        if (mrt_entity_get(w, e, ids[i]))
            see_text(mrt_entity_get_text(w, e, ids[i], NULL, text, sizeof text));
    }
    see(mrt_entity_alive(w, e) + mrt_entity_changed(w, e, HIVE_ID_MOTION, 0));
    SEE_ENTITY(mrt_entity_at(w, e.index));
    see_text(mrt_entity_dump(w, e, text, sizeof text));
    see_bytes(mrt_list_get(w, e, HIVE_ID_ROUTE, 1), sizeof(MrtVec2));

    const HiveBand *band = mrt_entity_get(w, e, HIVE_ID_BAND);
    if (!band)
        return;
    require(mrt_same(mrt_index_find(w, HIVE_ID_BAND, "number", &band->number), e));
    require(mrt_string_find(w, mrt_string_text(w, band->home)) == band->home);
    see(mrt_index_count(w, HIVE_ID_BAND, "home", &band->home));
    see_loop(mrt_index_begin(w, HIVE_ID_BAND, "home", &band->home));
}

static void read_tree(const MrtWorld *w, MrtEntity e)
{
    const MrtEntity relatives[] = {
        mrt_hierarchy_parent(w, SWARM, e),       mrt_hierarchy_suspended_parent(w, SWARM, e),
        mrt_hierarchy_first_child(w, SWARM, e),  mrt_hierarchy_last_child(w, SWARM, e),
        mrt_hierarchy_next_sibling(w, SWARM, e), mrt_hierarchy_prev_sibling(w, SWARM, e),
        mrt_hierarchy_root(w, SWARM, e)};
    see_bytes(relatives, sizeof relatives);
    const size_t answers[] = {mrt_hierarchy_child_count(w, SWARM, e), mrt_hierarchy_depth(w, SWARM, e),
                              mrt_hierarchy_is_ancestor(w, SWARM, relatives[0], e),
                              mrt_transform_pinned(w, e, HIVE_ID_POSE)};
    see_bytes(answers, sizeof answers);
    see_loop(mrt_hierarchy_children(w, SWARM, e));
    see_loop(mrt_hierarchy_walk(w, SWARM, e));
    see_text(mrt_hierarchy_dump(w, SWARM, e, text, sizeof text));
}

static void read_feeds(const MrtWorld *w, MrtEntity e)
{
    const MrtId feeds = HIVE_RELATION_FEEDS;
    MrtEntity target = mrt_relation_target(w, feeds, e);
    see(mrt_relation_count_from(w, feeds, e) + mrt_relation_count_to(w, feeds, e));
    see_bytes(mrt_relation_get(w, feeds, e, target), sizeof(HiveFeeds));
    if (mrt_relation_has(w, feeds, e, target))
        see_text(mrt_relation_get_text(w, feeds, e, target, "drops", text, sizeof text));
    see_loop(mrt_relation_from(w, feeds, e));
    see_loop(mrt_relation_to(w, feeds, e));
}

void read_without_schema(const MrtWorld *w, MrtEntity e)
{
    read_types(w, e);
    read_tree(w, e);
    read_feeds(w, e);
}

static void read_schema(const MrtWorld *w)
{
    require(mrt_world_find_type(w, "Pose") == HIVE_ID_POSE && mrt_world_capacity(w) > mrt_entity_count(w));
    require(mrt_world_find_hierarchy(w, mrt_world_hierarchy(w, SWARM)->name) == SWARM);
    require(mrt_transform_hierarchy(w, HIVE_ID_POSE) == SWARM && mrt_transform_world_type(w, HIVE_ID_POSE));
    require(mrt_world_prefab(w, 0) == mrt_world_find_prefab(w, "Drone"));
    for (MrtId id = 0; mrt_world_type(w, id); id++)
        see(mrt_world_count(w, id) + mrt_type_usage(w, id).runs);
    require(mrt_world_bytes(w) != 0);

    require(mrt_world_query(w, 0) == mrt_world_find_query(w, "Flying"));
    const MrtQueryDesc roots = {.declared = mrt_world_query(w, 0), .roots_only = true};
    see(mrt_query_count(w, &roots) + mrt_query_usage(w, &roots).runs);
    SEE_ENTITY(mrt_query_first(w, &roots));
    for (MrtQuery it = mrt_query_begin(w, &roots); mrt_query_next(&it);)
        SEE_ENTITY(it.entity);
}

static void read_globals(const MrtWorld *w)
{
    see_bytes(mrt_world_singleton(w, HIVE_SINGLETON_WEATHER), sizeof(HiveWeather));
    see_text(mrt_singleton_get_text(w, HIVE_SINGLETON_WEATHER, "wind", text, sizeof text));

    MrtIter combs = mrt_pool_begin(w, HIVE_POOL_COMB);
    const MrtField *comb = mrt_type_field(mrt_world_type(w, HIVE_ID_LOAD), "comb");
    require(mrt_iter_next(&combs) && mrt_pool_get(w, HIVE_POOL_COMB, combs.entity) == combs.value);
    require(mrt_world_pool_value(w, comb, &combs.entity) == combs.value);
    see_text(mrt_pool_get_text(w, HIVE_POOL_COMB, combs.entity, NULL, text, sizeof text));
    see_loop(mrt_pool_begin_after(w, HIVE_POOL_COMB, 0));

    const void *buzz = mrt_world_get_event(w, HIVE_EVENT_BUZZ, 0);
    see(mrt_world_count_events(w, HIVE_EVENT_BUZZ));
    see_text(mrt_value_get_text(w, mrt_world_type(w, HIVE_EVENT_BUZZ), buzz, NULL, text, sizeof text));
}

static void read_into_another(const MrtWorld *w)
{
    MrtWorld *own = mrt_world_create_like(w, NULL);
    require(own && mrt_world_same_schema(own, w) && mrt_world_copy(own, w) == MRT_OK);
    MrtEntity root = mrt_query_first(w, NULL);
    SEE_ENTITY(mrt_entity_clone(own, w, root));
    require(mrt_entity_clone_with(own, w, &(MrtCloneDesc){.roots = &root, .root_count = 1}) == MRT_OK);
    size_t size;
    require(mrt_world_make_patch(own, w, text, sizeof text, &size) == MRT_OK);
    see_bytes(text, size);
    require(mrt_world_sync(own, w) == MRT_OK && !mrt_world_differs(own, w, NULL));
    mrt_world_destroy(own);
}

void read_whole_without_schema(const MrtWorld *w)
{
    require(!mrt_world_validate(w) && !mrt_world_restoring(w));
    see(mrt_world_hash(w) + mrt_world_size_like(w, NULL));
    read_schema(w);
    read_globals(w);
    read_into_another(w);

    size_t size = mrt_world_save_size(w);
    void *save = malloc(size);
    require(save && mrt_world_save_memory(w, save, size) == MRT_OK);
    see_bytes(save, size);
    free(save);
    require(mrt_world_save(w, "shared.sav") == MRT_OK && mrt_world_save_json(w, "shared.json") == MRT_OK);
    require(mrt_world_save_json_with(w, &(MrtJsonSaveDesc){.length = &size}) == MRT_OK);
    see(size);
}
