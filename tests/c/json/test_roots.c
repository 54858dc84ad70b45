/* Scenes of worlds with several hierarchies: which entities they take, and in which one they nest. */
#include <stdio.h>

#include "camp_fixture.h"

static CampWorld *w, *twin;

static void set_up(void)
{
    w = new_camp();
    twin = new_camp();
}

static void tear_down(void)
{
    camp_world_destroy(w);
    camp_world_destroy(twin);
}

FIXTURE(set_up, tear_down);

static MrtEntity marked(int number)
{
    MrtEntity e = camp_entity_create(w);
    camp_mark_add(w, e)->number = number;
    return e;
}

TEST(roots_take_every_hierarchy_that_cascades_and_root_only_the_nested_one)
{
    MrtEntity top = marked(1), crate = marked(2), lid = marked(3), mate = marked(4);
    assert_ok(camp_cargo_set_parent(w, crate, top));
    assert_ok(camp_stack_set_parent(w, lid, crate));
    assert_ok(camp_team_set_parent(w, mate, top));
    ck_assert_ptr_null(strstr(camp_scene(w, (MrtJsonSaveDesc){.root = top}), "'number':2"));
    assert_ok(load_camp(twin, camp_scene(w, (MrtJsonSaveDesc){.roots = &top, .root_count = 1})));
    ck_assert_uint_eq(camp_entity_count(twin), 3);
    camp_entity_destroy(w, mate);
    char whole[1024];
    (void)snprintf(whole, sizeof whole, "%s", camp_scene(w, (MrtJsonSaveDesc){0}));
    ck_assert_str_eq(camp_scene(twin, (MrtJsonSaveDesc){0}), whole);
}

// Each entity's number, and those of its relatives and of the entity that it refers to.
static uint64_t sum_of_relations(const CampWorld *world, uint32_t limit)
{
    uint64_t sum = 0;
    for (uint32_t index = 0; index < limit; index++) {
        MrtEntity e = {.index = index, .generation = 1};
        if (!camp_entity_alive(world, e))
            continue;
        MrtEntity related[] = {e,
                               camp_mark_get(world, e)->other,
                               camp_stack_parent(world, e),
                               camp_stack_next_sibling(world, e),
                               camp_cargo_parent(world, e),
                               camp_cargo_next_sibling(world, e),
                               camp_team_parent(world, e),
                               camp_team_next_sibling(world, e)};
        uint64_t mixed = 0;
        for (size_t i = 0; i < COUNT_OF(related); i++)
            mixed = 67 * mixed +
                    (mrt_is_null(related[i]) ? 0 : (uint64_t)camp_mark_get(world, related[i])->number);
        sum += mixed * mixed;
    }
    return sum;
}

LOOP_TEST(a_scene_of_roots_loads_as_their_clone, 30)
{
    Random random = {(uint64_t)_i};
    MrtEntity all[40], roots[4];
    for (uint32_t i = 0; i < COUNT_OF(all); i++) {
        all[i] = marked((int)i + 1);
        if (i != 0 && random_below(&random, 2))
            assert_ok(camp_stack_set_parent(w, all[i], all[random_below(&random, i)]));
        if (i != 0 && random_below(&random, 2))
            assert_ok(camp_cargo_set_parent(w, all[i], all[random_below(&random, i)]));
        if (i != 0)
            assert_ok(camp_team_set_parent(w, all[i], all[random_below(&random, i)]));
        camp_mark_edit(w, all[random_below(&random, i + 1)])->other = all[i];
    }
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        roots[i] = all[random_below(&random, 12)];
    CampWorld *cloned = new_camp();
    assert_ok(
        camp_entity_clone_with(cloned, w, &(MrtCloneDesc){.roots = roots, .root_count = COUNT_OF(roots)}));
    const char *nests[] = {"Stack", "Cargo", "Team"};
    MrtJsonSaveDesc desc = {.roots = roots, .root_count = COUNT_OF(roots), .hierarchy = nests[_i % 3]};
    assert_ok(load_camp(twin, camp_scene(w, desc)));
    ck_assert_uint_eq(camp_entity_count(twin), camp_entity_count(cloned));
    ck_assert_uint_eq(sum_of_relations(twin, 64), sum_of_relations(cloned, 64));
    camp_world_destroy(cloned);
}

TEST(no_roots_make_an_empty_scene_and_bad_ones_are_refused)
{
    MrtEntity roots[] = {marked(1), {7, 1}};
    ck_assert_str_eq(camp_scene(w, (MrtJsonSaveDesc){.roots = roots}),
                     "{'version':2,'hierarchy':'Stack','entities':[]}");
    assert_refused(camp_world_save_json_with(w, &(MrtJsonSaveDesc){.roots = roots, .root_count = 2}),
                   MRT_DEAD);
    ck_assert(mrt_same(errors.entity, roots[1]));
    assert_refused(camp_world_save_json_with(w, &(MrtJsonSaveDesc){.root_count = 1}), MRT_INVALID);
    assert_refused(
        camp_world_save_json_with(w, &(MrtJsonSaveDesc){.root = *roots, .roots = roots, .root_count = 1}),
        MRT_INVALID);
}

TEST(version_2_does_not_let_the_order_of_declarations_choose_a_hierarchy)
{
    assert_refused(load_camp(w, "{'version': 2, 'entities': [{'children': [{}]}]}"), MRT_INVALID);
    assert_said(json("could be in Stack or in Cargo (add a key such as 'hierarchy': 'Stack')"));
    assert_refused(load_camp(w, "{'version': 2, 'entities': [{'label': 'a'}, {'parent': 'a'}]}"),
                   MRT_INVALID);
    MrtJsonLoadDesc desc = {.text = json("{'version': 2, 'entities': [{}]}"), .parent = marked(1)};
    assert_refused(camp_world_load_json_with(w, &desc), MRT_INVALID);
    assert_ok(load_camp(w, "{'version': 2, 'entities': [{}]}"));

    assert_ok(load_camp(twin, "{'version': 1, 'entities': [{'children': [{}]}]}"));
    ck_assert_ptr_nonnull(
        strstr(camp_scene(twin, (MrtJsonSaveDesc){.hierarchy = "Stack"}), "'children':[{}]"));
}
