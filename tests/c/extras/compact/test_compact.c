/* What a compaction promises. The suites of random operations compact at any step too. */
#include "camp.h"
#include "support.h"

#include <stdlib.h>

enum { MOST = 3000 };

static CampWorld *w;

/// What on_move was told.
static struct {
    MrtEntity from[MOST], to[MOST]; ///< By old index.
    size_t count;
} moves;

static CampWorld *make_world(MrtWorldDesc desc)
{
    desc.on_error = record_error;
    CampWorld *made = camp_world_create(&desc);
    require(made);
    return made;
}

static void create_world(void)
{
    w = make_world((MrtWorldDesc){.capacity = MOST});
}

static void destroy_world(void)
{
    ck_assert_pstr_eq(camp_world_validate(w), NULL);
    ck_assert(claim_error(MRT_OK));
    camp_world_destroy(w);
}

FIXTURE(create_world, destroy_world);

static void record_move(MrtEntity from, MrtEntity to, void *context)
{
    require(context == &moves && !camp_entity_alive(w, from) && camp_entity_alive(w, to));
    moves.from[from.index] = from;
    moves.to[from.index] = to;
    moves.count++;
}

static void compact(bool free_strings)
{
    memset(&moves, 0, sizeof moves);
    assert_ok(camp_world_compact(w, &(MrtCompactDesc){record_move, &moves, free_strings}));
    ck_assert_pstr_eq(camp_world_validate(w), NULL);
}

static MrtEntity moved(MrtEntity e)
{
    return !mrt_is_null(e) && mrt_same(moves.from[e.index], e) ? moves.to[e.index] : e;
}

static MrtEntity numbered(int value)
{
    MrtEntity e = camp_entity_create(w);
    require(camp_number_set(w, e, (CampNumber){value}));
    return e;
}

static CampWorld *save_and_load(const CampWorld *source)
{
    size_t size = camp_world_save_size(source);
    void *save = malloc(size);
    CampWorld *loaded = make_world((MrtWorldDesc){0});
    assert_ok(camp_world_save_memory(source, save, size));
    assert_ok(camp_world_load_memory(loaded, save, size));
    free(save);
    return loaded;
}

// Entities of several masks, in trees, of which about half have died. Each has its place in `all` as its
// number.
static void age(MrtEntity *all, int count)
{
    Random random = {7};
    for (int i = 0; i < count; i++) {
        all[i] = numbered(i);
        if (random_below(&random, 2))
            camp_plan_add(w, all[i]);
        if (random_below(&random, 3) == 0)
            camp_asleep_add(w, all[i]);
    }
    for (int i = 0; i < count; i++)
        if (random_below(&random, 2))
            camp_entity_destroy(w, all[i]);
    for (int i = 0; i < count; i++) {
        MrtEntity parent = all[i + (int)random_below(&random, (uint32_t)(count - i))];
        if (camp_entity_alive(w, all[i]) && camp_entity_alive(w, parent) && !mrt_same(parent, all[i]))
            assert_ok(camp_scene_set_parent(w, all[i], parent));
    }
}

TEST(like_entities_end_together_at_the_lowest_indexes)
{
    static MrtEntity all[MOST];
    age(all, MOST);
    compact(false);
    uint32_t next = 0, runs = 0;
    CampMask latest = CAMP_MASK_NONE;
    for (CampQuery it = camp_query_begin(w, CAMP_MASK_NONE, CAMP_MASK_NONE); camp_query_next(&it);) {
        require(it.entity.index == next++);
        require(mrt_same(it.entity, moved(all[camp_number_get(w, it.entity)->value])));
        runs += !camp_mask_same(latest, camp_mask_of(w, it.entity));
        latest = camp_mask_of(w, it.entity);
    }
    ck_assert_uint_eq(runs, 4);
    size_t spans = 0;
    for (CampNumberedSpan s = camp_numbered_spans(w); camp_numbered_next_span(&s);)
        spans++;
    ck_assert(spans == 1 || spans == 2);
}

TEST(a_second_compaction_changes_nothing)
{
    static MrtEntity all[MOST];
    age(all, MOST);
    compact(true);
    uint64_t hash = camp_world_hash(w);
    compact(true);
    ck_assert(moves.count == 0 && camp_world_hash(w) == hash);
}

TEST(entities_that_are_all_unlike_keep_their_order)
{
    MrtEntity e[8];
    for (int i = 0; i < 8; i++) {
        e[i] = camp_entity_create(w);
        camp_number_set(w, e[i], (CampNumber){i});
        if (i & 1)
            camp_plan_add(w, e[i]);
        if (i & 2)
            camp_asleep_add(w, e[i]);
        if (i & 4)
            camp_pose_add(w, e[i]);
    }
    // Each hierarchy that has a link ranks the entities again.
    camp_follows_set_parent(w, e[7], e[6]);
    camp_scene_set_parent(w, e[7], e[6]);
    for (int turn = 0; turn < 3; turn++) {
        assert_ok(camp_world_compact(w, NULL));
        for (int i = 0; i < 8; i++)
            ck_assert(camp_number_has(w, e[i]) && camp_number_get(w, e[i])->value == i);
    }
}

TEST(a_forest_whose_children_came_first_ends_in_tree_order)
{
    MrtEntity e[6];
    assert_ok(camp_entity_spawn(w, CAMP_MASK(CAMP_ID_POSE), COUNT_OF(e), e));
    const int links[][2] = {{2, 4}, {0, 4}, {1, 2}, {3, 5}}, order[] = {4, 2, 1, 0, 5, 3};
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        assert_ok(camp_scene_set_parent(w, e[links[i][0]], e[links[i][1]]));
        assert_ok(camp_follows_set_parent(w, e[links[i][1] == 4 ? links[i][0] : 3], e[5]));
    }
    compact(false);
    for (uint32_t i = 0; i < COUNT_OF(order); i++)
        ck_assert_uint_eq(moved(e[order[i]]).index, i);
}

TEST(parents_come_before_children_of_other_types)
{
    MrtEntity child = numbered(1), parent = camp_entity_create(w);
    assert_ok(camp_follows_set_parent(w, child, parent));
    compact(false);
    ck_assert(moved(parent).index == 0 && moved(child).index == 1);
}

TEST(every_reference_follows_and_a_stale_one_stays_stale)
{
    MrtEntity gone = numbered(0), holder = numbered(1), target = numbered(2);
    assert_ok(camp_entity_destroy(w, gone));
    require(camp_plan_set(w, holder, (CampPlan){{{.target = gone}, {.target = target}}, holder}));
    camp_chief_edit(w)->order.target = target;
    CampLetterKey erased = camp_letter_insert(w, camp_letter_default());
    CampLetterKey key = camp_letter_insert(w, (CampLetter){.to = target});
    assert_ok(camp_letter_erase(w, erased));
    compact(false);

    ck_assert_uint_eq(moves.count, 2);
    const CampPlan *plan = camp_plan_get(w, moved(holder));
    ck_assert(mrt_same(plan->orders[0].target, gone) && !camp_entity_alive(w, gone));
    ck_assert(mrt_same(plan->orders[1].target, moved(target)) && mrt_same(plan->seen, moved(holder)));
    ck_assert(mrt_same(camp_chief_get(w)->order.target, moved(target)));
    ck_assert(mrt_same(camp_letter_get(w, key)->to, moved(target)) && !camp_letter_has(w, erased));
}

TEST(no_old_handle_comes_back_even_after_a_load)
{
    static MrtEntity all[MOST];
    age(all, MOST);
    compact(false);
    CampWorld *worlds[] = {w, save_and_load(w)};
    for (size_t k = 0; k < COUNT_OF(worlds); k++) {
        for (int round = 0; round < 3; round++) {
            assert_ok(
                camp_entity_spawn(worlds[k], CAMP_MASK_NONE, MOST - camp_entity_count(worlds[k]), NULL));
            for (size_t i = 0; i < MOST; i++)
                require(!camp_entity_alive(worlds[k], all[i]) ||
                        (round == 0 && mrt_same(moved(all[i]), all[i])));
            assert_ok(camp_world_clear(worlds[k]));
        }
    }
    camp_world_destroy(worlds[1]);
}

TEST(equal_worlds_compact_alike_wherever_they_lie)
{
    static MrtEntity all[MOST];
    static char buffer[2 << 20];
    age(all, 1500);
    CampWorld *loaded = save_and_load(w);
    CampWorld *in_buffer =
        make_world((MrtWorldDesc){.capacity = MOST, .buffer = buffer, .buffer_size = sizeof buffer});
    assert_ok(camp_world_copy(in_buffer, w));
    compact(false);
    CampWorld *others[] = {loaded, in_buffer};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_ok(camp_world_compact(others[i], NULL));
        ck_assert_uint_eq(camp_world_hash(others[i]), camp_world_hash(w));
        ck_assert_pstr_eq(camp_world_validate(others[i]), NULL);
        camp_world_destroy(others[i]);
    }
}

TEST(what_moved_or_was_rewritten_counts_as_changed)
{
    MrtEntity still = numbered(0), written = numbered(1), gone = numbered(2), mover = numbered(3);
    require(camp_plan_add(w, written) && camp_plan_add(w, mover));
    require(camp_plan_set(w, still, (CampPlan){.seen = mover}));
    assert_ok(camp_entity_destroy(w, gone));
    MrtTick since = camp_world_tick(w);
    camp_number_edit(w, written);
    compact(false);
    ck_assert_uint_eq(moves.count, 1);
    ck_assert(!camp_number_changed(w, still, since) && camp_plan_changed(w, still, since));
    ck_assert(camp_number_changed(w, written, since) && !camp_plan_changed(w, written, since));
    ck_assert(camp_number_changed(w, moved(mover), since) && camp_plan_changed(w, moved(mover), since));
}

TEST(strings_are_freed_only_on_request)
{
    const char *texts[] = {"unheld",    "in a plan", "also unheld, and longer",
                           "whispered", "decreed",   "posted"};
    MrtString s[COUNT_OF(texts)];
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        s[i] = camp_string_intern(w, texts[i]);
    MrtEntity e = numbered(0);
    camp_plan_add(w, e)->orders[1].word = s[1];
    require(camp_banner_set(w, e, (CampBanner){s[1], s[3]}));
    camp_chief_edit(w)->order.word = s[4];
    CampLetterKey key = camp_letter_insert(w, (CampLetter){.text = s[5]});
    compact(false);
    ck_assert_uint_eq(camp_string_find(w, "unheld"), s[0]);

    compact(true);
    ck_assert(camp_string_find(w, texts[0]) == 0 && camp_string_find(w, texts[2]) == 0);
    ck_assert_str_eq(camp_string_text(w, camp_plan_get(w, e)->orders[1].word), texts[1]);
    ck_assert_str_eq(camp_string_text(w, camp_banner_get(w, e)->whisper), texts[3]);
    ck_assert_str_eq(camp_string_text(w, camp_chief_get(w)->order.word), texts[4]);
    ck_assert_str_eq(camp_string_text(w, camp_letter_get(w, key)->text), texts[5]);
    ck_assert_str_eq(camp_string_text(w, camp_banner_default().motto), "onward");
}

TEST(freed_strings_make_room)
{
    camp_world_destroy(w);
    w = make_world((MrtWorldDesc){.string_bytes = 16});
    ck_assert(camp_string_intern(w, "first") != 0);
    assert_fails(camp_string_intern(w, "second") == 0, MRT_FULL);
    compact(true);
    ck_assert(camp_string_intern(w, "second") != 0);
}

static void compact_in_hook(CampWorld *world, MrtEntity e, CampBanner *banner, void *calls)
{
    (void)e, (void)banner;
    ++*(int *)calls;
    assert_refused(camp_world_compact(world, NULL), MRT_BUSY);
}

static void try_to_change(MrtEntity from, MrtEntity to, void *calls)
{
    (void)from;
    ++*(int *)calls;
    ck_assert(camp_banner_has(w, to) && !camp_world_validate(w));
    assert_refused(camp_entity_destroy(w, to), MRT_BUSY);
    assert_refused(camp_world_compact(w, NULL), MRT_BUSY);
}

TEST(it_runs_no_hook_and_its_callback_may_only_read)
{
    int hook_calls = 0, move_calls = 0;
    camp_banner_set_hooks(w, (CampBannerHooks){compact_in_hook, compact_in_hook, &hook_calls});
    MrtEntity gone = numbered(0);
    require(camp_banner_add(w, numbered(1)));
    assert_ok(camp_entity_destroy(w, gone));
    assert_ok(camp_world_compact(w, &(MrtCompactDesc){.on_move = try_to_change, .context = &move_calls}));
    ck_assert(hook_calls == 1 && move_calls == 1);
    camp_banner_set_hooks(w, (CampBannerHooks){0});
}

TEST(an_index_on_its_last_generation_keeps_its_entity)
{
    MrtEntity e[4];
    assert_ok(camp_entity_spawn(w, CAMP_MASK_NONE, COUNT_OF(e), e));
    e[0].generation = e[2].generation = UINT32_MAX - 2;
    for (size_t i = 0; i < COUNT_OF(e); i++)
        ((MrtiWorld *)w)->entities.generations[i] = e[i].generation;
    assert_ok(camp_entity_destroy(w, e[0]));
    assert_ok(camp_entity_destroy(w, e[1]));
    compact(false);
    ck_assert(camp_entity_alive(w, e[2]) && moved(e[3]).index == 1);
}
