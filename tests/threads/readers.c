/* Every generated call that takes a const world. test_threads.py checks that none is missing. */
#include "shared.h"

#include <stdlib.h>
#include <string.h>

static _Thread_local uint64_t digest;

void see(uint64_t answer)
{
    digest = mix(digest, answer);
}

void see_bytes(const void *bytes, size_t size)
{
    for (size_t i = 0; bytes && i < size; i++)
        see(((const unsigned char *)bytes)[i]);
}

static void read_values(const HiveWorld *w, MrtEntity e)
{
    see(hive_entity_alive(w, e));
    SEE_VALUE(HiveMask, hive_mask_of(w, e));
    see_bytes(hive_motion_get(w, e), sizeof(HiveMotion));
    see_bytes(hive_sting_get(w, e), sizeof(HiveSting));
    const bool answers[] = {hive_motion_has(w, e),     hive_load_has(w, e),   hive_sting_has(w, e),
                            hive_queen_has(w, e),      hive_asleep_has(w, e), hive_motion_changed(w, e, 0),
                            hive_load_changed(w, e, 1)};
    see_bytes(answers, sizeof answers);
    const HiveLoad *load = hive_load_get(w, e);
    if (!load)
        return;
    see(hive_string_find(w, hive_string_text(w, load->flower)));
    see(hive_comb_has(w, load->comb) + hive_comb_get(w, load->comb)->cells);
    HiveCombIter combs = hive_comb_begin(w);
    see(hive_comb_next(&combs) + combs.key.index);
    const MrtField *comb = mrt_type_field(hive_world_type(w, HIVE_ID_LOAD), "comb");
    see_bytes(hive_world_pool_value(w, comb, &load->comb), sizeof(HiveComb));
}

static void read_by_id(const HiveWorld *w, MrtEntity e)
{
    MrtId id = hive_world_find_type(w, "Motion");
    see(hive_entity_has(w, e, id));
    see_bytes(hive_entity_get(w, e, id), sizeof(HiveMotion));
    see_bytes(hive_world_singleton(w, hive_world_find_type(w, "Weather")), sizeof(HiveWeather));
    char text[2048];
    see(hive_entity_dump(w, e, text, sizeof text));
    see_bytes(text, strlen(text));
    see(hive_swarm_dump(w, e, text, sizeof text));
    read_without_schema(hive_world_const_base(w), e);
}

static void read_lists_and_keys(const HiveWorld *w, MrtEntity e)
{
    HiveRouteView route = hive_route_get(w, e);
    see_bytes(route.values, route.count * sizeof *route.values);
    const size_t answers[] = {hive_route_has(w, e), hive_route_changed(w, e, 0), hive_route_count(w),
                              hive_lost_has(w, e),  hive_lost_has_own(w, e),     hive_lost_count(w),
                              hive_band_has(w, e),  hive_band_count(w)};
    see_bytes(answers, sizeof answers);
    const HiveBand *band = hive_band_get(w, e);
    if (!band)
        return;
    require(mrt_same(hive_band_find_by_number(w, band->number), e));
    SEE_ENTITY(hive_band_find_by_home(w, band->home));
    see(hive_band_count_by_number(w, band->number) + hive_band_count_by_home(w, band->home));
    for (HiveBandIter it = hive_band_begin_by_number(w, band->number); hive_band_next(&it);)
        SEE_ENTITY(it.entity);
    for (HiveBandIter it = hive_band_begin_by_home(w, band->home); hive_band_next(&it);)
        SEE_ENTITY(it.entity);
}

static void read_relation(const HiveWorld *w, MrtEntity e)
{
    MrtEntity target = hive_feeds_target(w, e);
    see(hive_feeds_has(w, e, target) + hive_feeds_count(w));
    see(hive_feeds_count_from(w, e) + hive_feeds_count_to(w, e));
    see_bytes(hive_feeds_get(w, e, target), sizeof(HiveFeeds));
    for (HiveFeedsIter it = hive_feeds_from(w, e); hive_feeds_next(&it);)
        see(it.value->drops);
    for (HiveFeedsIter it = hive_feeds_to(w, e); hive_feeds_next(&it);)
        SEE_ENTITY(it.entity);
}

static void read_links(const HiveWorld *w, MrtEntity e)
{
    const MrtEntity relatives[] = {hive_swarm_parent(w, e),          hive_swarm_first_child(w, e),
                                   hive_swarm_last_child(w, e),      hive_swarm_next_sibling(w, e),
                                   hive_swarm_prev_sibling(w, e),    hive_swarm_root(w, e),
                                   hive_swarm_suspended_parent(w, e)};
    see_bytes(relatives, sizeof relatives);
    const size_t answers[] = {hive_swarm_has_parent(w, e), hive_swarm_has_children(w, e),
                              hive_swarm_child_count(w, e), hive_swarm_depth(w, e),
                              hive_swarm_is_ancestor(w, relatives[0], e)};
    see_bytes(answers, sizeof answers);
    for (HiveSwarmChildren it = hive_swarm_children(w, e); hive_swarm_next_child(&it);)
        SEE_ENTITY(it.entity);
    for (HiveSwarmWalk it = hive_swarm_walk(w, e); hive_swarm_next_in_walk(&it);) {
        SEE_ENTITY(it.entity);
        if (it.depth == 2)
            hive_swarm_skip_subtree(&it);
    }
    HiveLoadSlice loads;
    HiveStingSlice stings;
    see(hive_load_slice_by_swarm(w, e, &loads) ? loads.count : 0);
    HiveBandSlice bands;
    see(hive_sting_slice_by_swarm(w, e, &stings) + hive_band_slice_by_swarm(w, e, &bands));
}

static void read_pose(const HiveWorld *w, MrtEntity e)
{
    const bool answers[] = {hive_pose_has(w, e), hive_pose_pinned(w, e), hive_pose_changed(w, e, 0)};
    see_bytes(answers, sizeof answers);
    SEE_VALUE(MrtVec3, hive_pose_local(w, e).position);
    SEE_VALUE(MrtVec3, hive_pose_local_position(w, e));
    SEE_VALUE(MrtQuat, hive_pose_local_rotation(w, e));
    SEE_VALUE(MrtVec3, hive_pose_local_scale(w, e));
    MrtTrs3 world = {0};
    see(hive_pose_peek(w, e, &world));
    SEE_VALUE(MrtVec3, world.position);
}

static void read_queries(const HiveWorld *w)
{
    HiveMask with = HIVE_MASK(HIVE_ID_STING), without = HIVE_MASK(HIVE_ID_QUEEN);
    const size_t counts[] = {hive_entity_count(w),
                             hive_motion_count(w),
                             hive_load_count(w),
                             hive_sting_count(w),
                             hive_queen_count(w),
                             hive_asleep_count(w),
                             hive_comb_count(w),
                             hive_pose_count(w),
                             hive_flying_count(w),
                             hive_working_count(w),
                             hive_laden_count(w, 0),
                             hive_posed_count(w, 0),
                             hive_query_count(w, with, without)};
    see_bytes(counts, sizeof counts);
    const MrtEntity firsts[] = {hive_flying_first(w), hive_working_first(w), hive_laden_first(w, 0),
                                hive_posed_first(w, 0), hive_query_first(w, with, without)};
    see_bytes(firsts, sizeof firsts);
    for (HiveLaden it = hive_laden_begin(w, 0); hive_laden_next(&it);)
        see(it.load->nectar);
    for (HiveLadenSpan s = hive_laden_spans(w, 0); hive_laden_next_span(&s);)
        see(s.load[s.count - 1].nectar);
    see_bytes(hive_weather_get(w), sizeof(HiveWeather));
}

static void read_events(const HiveWorld *w)
{
    HiveBuzzIter buzzes = hive_buzz_begin(w);
    HiveAlarmIter alarms = hive_alarm_begin(w);
    require(hive_buzz_next(&buzzes) && hive_alarm_next(&alarms));
    require(buzzes.value == hive_world_get_event(w, HIVE_EVENT_BUZZ, 0));
    see(hive_buzz_count(w) + hive_alarm_count(w) + hive_world_count_events(w, HIVE_EVENT_BUZZ));
    see(hive_buzz_dump(w, NULL, 0) + hive_alarm_dump(w, NULL, 0));
}

static void read_whole(const HiveWorld *w)
{
    require(!hive_world_validate(w) && hive_world_from_const(hive_world_const_base(w)) == w);
    see(hive_world_hash(w));
    HiveWorld *own = hive_world_create(NULL);
    require(own && hive_world_copy(own, w) == MRT_OK && !hive_world_differs(w, own, NULL));
    SEE_ENTITY(hive_entity_clone(own, w, hive_flying_first(w)));
    MrtEntity root = hive_flying_first(w);
    require(hive_entity_clone_with(own, w, &(MrtCloneDesc){.roots = &root, .root_count = 1, .out = &root}) ==
            MRT_OK);
    SEE_ENTITY(root);
    MrtDifference difference;
    require(hive_world_differs(own, w, &difference));
    see_bytes(difference.message, strlen(difference.message));

    size_t size = hive_world_save_size(w);
    void *save = malloc(size);
    require(save && hive_world_save_memory(w, save, size) == MRT_OK);
    see_bytes(save, size);
    free(save);
    // All readers save to one path at once.
    require(hive_world_save(w, "shared.sav") == MRT_OK && hive_world_load(own, "shared.sav") == MRT_OK);
    require(!hive_world_differs(own, w, NULL) && hive_world_save(w, "") == MRT_IO);

    require(hive_world_clear(own) == MRT_OK); // Or the scene's unique keys would be taken.
    require(hive_world_save_json(w, "shared.json") == MRT_OK &&
            hive_world_load_json(own, "shared.json") == MRT_OK);
    require(hive_world_save_json_with(w, &(MrtJsonSaveDesc){.length = &size}) == MRT_OK);
    see(size + hive_world_hash(own));
    hive_world_destroy(own);
}

static void read_by_patches(const HiveWorld *w)
{
    HiveWorld *own = hive_world_create(NULL);
    size_t size;
    require(own && !hive_world_restoring(w));
    require(hive_world_make_patch(own, w, NULL, 0, &size) == MRT_FULL);
    void *patch = malloc(size);
    require(patch && hive_world_make_patch(own, w, patch, size, &size) == MRT_OK);
    see_bytes(patch, size);
    free(patch);
    require(hive_world_sync(own, w) == MRT_OK && !hive_world_differs(own, w, NULL));
    char no_change[256];
    require(hive_world_make_patch(w, own, no_change, sizeof no_change, &size) == MRT_OK);
    see_bytes(no_change, size);
    hive_world_destroy(own);
}

static void read_entity(const HiveWorld *w, MrtEntity e)
{
    read_values(w, e);
    read_by_id(w, e);
    read_lists_and_keys(w, e);
    read_relation(w, e);
    read_links(w, e);
    read_pose(w, e);
}

uint64_t read_everything(const HiveWorld *w)
{
    digest = 0;
    for (HiveQuery it = hive_query_begin(w, HIVE_MASK_NONE, HIVE_MASK_NONE); hive_query_next(&it);)
        read_entity(w, it.entity);
    read_entity(w, MRT_NULL);
    read_queries(w);
    read_events(w);
    read_whole(w);
    read_by_patches(w);
    read_whole_without_schema(hive_world_const_base(w));
    return digest;
}
