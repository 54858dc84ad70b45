/* Queries by id, and the measures of types and queries. */
#include "fixture.h"

FIXTURE(set_up, tear_down);

enum { CROWD = 5000 };
static MrtEntity crowd[CROWD];

static void spawn_crowd(void)
{
    assert_ok(mrt_world_clear(w));
    assert_ok(mrt_entity_spawn(w, (MrtId[]){id("Body"), id("Numbers")}, 2, CROWD, crowd));
}

// Returns the tick after which some bodies changed.
static MrtTick scramble_crowd(void)
{
    Random random = {3};
    MrtTick since = mrt_world_tick(w);
    for (uint32_t i = 1; i < CROWD; i++) {
        if (random_below(&random, 3) == 0 || (i > 1000 && i < 1500))
            require(mrt_hierarchy_set_parent(w, SCENE, crowd[i], crowd[random_below(&random, i)]) == MRT_OK);
        if (random_below(&random, 4) == 0)
            require(mrt_entity_edit(w, crowd[i], id("Body")));
        if (random_below(&random, 5) == 0)
            require(mrt_relation_link(w, id("Targets"), crowd[i], crowd[0]) == MRT_OK);
        if (random_below(&random, 2) == 0)
            require(mrt_entity_add(w, crowd[i], id(i % 3 ? "Idle" : i % 2 ? "Bag" : "Disabled")) == MRT_OK);
    }
    return since;
}

static bool has(MrtEntity e, MrtId type)
{
    return type == id("Targets") ? mrt_relation_count_from(w, type, e) != 0 : mrt_entity_has(w, e, type);
}

// For a description with at most one id of each kind.
static bool matches(const MrtQueryDesc *desc, MrtEntity e)
{
    bool names_disabled = desc->with_count != 0 && *desc->with == id("Disabled");
    return !mrt_is_null(e) && (!desc->with_count || has(e, *desc->with)) &&
           (!desc->without_count || !has(e, *desc->without)) &&
           (!desc->changed_count || mrt_entity_changed(w, e, *desc->changed, desc->since)) &&
           (desc->include_excluded || names_disabled || !has(e, id("Disabled"))) &&
           (!desc->roots_only || mrt_is_null(mrt_hierarchy_parent(w, SCENE, e)));
}

TEST(next_skip_count_and_first_agree_with_a_plain_loop)
{
    static MrtEntity expected[CROWD];
    spawn_crowd();
    MrtTick since = scramble_crowd();
    const MrtId ids[] = {id("Idle"), id("Targets"), id("Disabled")}, body = id("Body");
    Random random = {4};
    for (uint32_t bits = 0; bits < 64; bits++) {
        MrtQueryDesc desc = {.with = &ids[bits % 3],
                             .with_count = bits & 1,
                             .without = &ids[(bits + 1) % 3],
                             .without_count = bits >> 1 & 1,
                             .changed = &body,
                             .changed_count = bits >> 2 & 1,
                             .since = since,
                             .include_excluded = bits & 8,
                             .roots_only = bits & 16,
                             .first_index = bits & 32 ? random_below(&random, CROWD) : 0};
        size_t count = 0, at = 0;
        for (uint32_t index = desc.first_index; index < 8192; index++)
            if (matches(&desc, mrt_entity_at(w, index)))
                expected[count++] = mrt_entity_at(w, index);
        require(mrt_query_count(w, &desc) == count && mrt_query_usage(w, &desc).count == count);
        require(mrt_same(mrt_query_first(w, &desc), count ? expected[0] : MRT_NULL));
        MrtQuery it = mrt_query_begin(w, &desc);
        while (mrt_query_next(&it)) {
            require(at < count && mrt_same(it.entity, expected[at++]));
            size_t step = random_below(&random, 4) == 0 ? random_below(&random, 150) : 0;
            size_t skipped = mrt_query_skip(&it, step);
            require(skipped == (step < count - at ? step : count - at));
            at += skipped;
        }
        require(at == count && !mrt_query_next(&it) && mrt_query_skip(&it, 1) == 0);
    }
}

TEST(a_declared_query_runs_as_its_typed_loop_does)
{
    spawn_crowd();
    MrtTick since = scramble_crowd();
    MrtQueryDesc actors = {.declared = mrt_world_find_query(w, "Actors")};
    ck_assert_uint_gt(typed_actor_count(w), 0);
    ck_assert_uint_eq(mrt_query_count(w, &actors), typed_actor_count(w));
    actors.include_excluded = true;
    ck_assert_uint_gt(mrt_query_count(w, &actors), typed_actor_count(w));
    ck_assert_uint_eq(
        mrt_query_count(w, &(MrtQueryDesc){.declared = mrt_world_query(w, 1), .since = since}),
        mrt_query_count(
            w, &(MrtQueryDesc){.changed = &(MrtId){id("Body")}, .changed_count = 1, .since = since}));
}

TEST(one_query_lists_every_entity)
{
    ck_assert_uint_eq(mrt_query_count(w, NULL), 0);
    ck_assert_uint_eq(mrt_query_count(w, &(MrtQueryDesc){.include_excluded = true}), 2);
    ck_assert_uint_eq(
        mrt_query_count(w, &(MrtQueryDesc){.include_excluded = true, .first_index = UINT32_MAX}), 0);
}

TEST(the_body_may_change_anything)
{
    spawn_crowd();
    MrtQuery it = mrt_query_begin(w, NULL), copy = it;
    ck_assert(mrt_query_next(&it));
    assert_ok(mrt_entity_destroy(w, crowd[1]));
    assert_ok(mrt_entity_spawn(w, (MrtId[]){id("Body"), id("Numbers")}, 2, 100, NULL));
    ck_assert_uint_eq(mrt_query_skip(&it, SIZE_MAX), CROWD - 2);
    MrtWorld *other = mrt_world_create_like(w, NULL);
    assert_ok(mrt_world_copy(other, w));
    assert_ok(mrt_world_copy(w, other));
    ck_assert(!mrt_query_next(&copy));
    mrt_world_destroy(other);
}

TEST(a_bad_description_matches_nothing)
{
    MrtId many[MRT_MAX_QUERY_IDS + 1] = {0};
    const MrtQueryDesc bad[] = {
        {.with = &(MrtId){-1}, .with_count = 1},
        {.without = &(MrtId){id("Clock")}, .without_count = 1},
        {.changed = &(MrtId){id("Mind")}, .changed_count = 1},
        {.changed = &(MrtId){id("Likes")}, .changed_count = 1},
        {.with_count = 1},
        {.with = many, .with_count = COUNT_OF(many)},
        {.roots_only = true, .hierarchy = 2},
    };
    mrt_entity_create(w);
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_fails(mrt_is_null(mrt_query_first(w, &bad[i])), MRT_INVALID);
        assert_fails(mrt_query_usage(w, &bad[i]).count == 0, MRT_INVALID);
    }
    MrtQueryDesc most = {.with = many, .with_count = MRT_MAX_QUERY_IDS, .include_excluded = true};
    ck_assert_uint_eq(mrt_query_count(w, &most), 2);
}

TEST(every_kind_of_type_has_a_count_and_a_size)
{
    static const struct {
        const char *name;
        size_t count;
    } counts[] = {{"Body", 2},  {"Disabled", 2}, {"Pose", 1},  {"Path", 1}, {"Badge", 1},
                  {"Clock", 1}, {"Mesh", 1},     {"Likes", 1}, {"Hit", 1}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        MrtId type = id(counts[i].name);
        MrtUsage usage = mrt_type_usage(w, type);
        ck_assert(mrt_world_count(w, type) == counts[i].count && usage.count == counts[i].count);
        ck_assert(usage.bytes != 0 && usage.bytes >= usage.count * mrt_world_type(w, type)->size);
    }
    ck_assert_uint_eq(mrt_type_usage(w, id("Busy")).bytes, 0);
}

TEST(scatter_rises_with_gaps_and_disorder_and_falls_again)
{
    spawn_crowd();
    MrtQueryDesc minds = {.with = &(MrtId){id("Mind")}, .with_count = 1};
    MrtUsage usage = mrt_type_usage(w, id("Body"));
    ck_assert(usage.runs == 1 && usage.scatter == 0);
    for (size_t i = CROWD; i-- != 0;)
        require(mrt_entity_add(w, crowd[i], id("Mind")) == MRT_OK);
    usage = mrt_query_usage(w, &minds);
    ck_assert(usage.runs > 1 && usage.runs == mrt_type_usage(w, id("Mind")).runs);
    ck_assert_uint_eq(usage.bytes, CROWD * mrt_world_type(w, id("Mind"))->size);
    assert_ok(mrt_world_tidy(w));
    ck_assert_uint_eq(mrt_query_usage(w, &minds).runs, 1);
    for (size_t i = 0; i < CROWD; i += 2)
        require(mrt_entity_destroy(w, crowd[i]) == MRT_OK);
    usage = mrt_type_usage(w, id("Numbers"));
    ck_assert(usage.runs == CROWD / 2 && usage.scatter == 1);
    assert_ok(mrt_world_compact(w, NULL));
    ck_assert(mrt_type_usage(w, id("Numbers")).runs == 1 &&
              mrt_type_usage(w, id("Numbers")).bytes < usage.bytes);
}
