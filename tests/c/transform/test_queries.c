/* Transforms in loops, spans, parallel loops and spawns. */
#include "transform_fixture.h"

FIXTURE(create_world, destroy_world);

enum { LINKS = 200 };
static MrtEntity chain[LINKS];

// Each link lies one unit along x from its parent, and none has been composed.
static void build_chain(void)
{
    for (size_t i = 0; i < LINKS; i++) {
        chain[i] = place(i == 0 ? MRT_NULL : chain[i - 1], at(1, 0, 0));
        stage_score_add(w, chain[i]);
    }
}

static float expected_x(MrtEntity e)
{
    return (float)stage_scene_depth(w, e) + 1;
}

KIND_TEST(a_loop_sees_what_its_own_body_wrote, ONLY(TRS3))
{
    build_chain();
    size_t visits = 0;
    for (StagePlaced it = stage_placed_begin(w); stage_placed_next(&it); visits++) {
        require(it.trs3->position.x == expected_x(it.entity) && it.trs3->position.y == (float)visits);
        require(kind->translate(chain[0], UP, MRT_AXES_WORLD) == MRT_OK);
    }
    require(visits == LINKS);
}

static void check_span(const StagePlacedSpan *s, void *visits)
{
    for (size_t i = 0; i < s->count; i++)
        require(s->trs3[i].position.x == expected_x(stage_placed_span_entity(s, i)));
    *(size_t *)visits += s->count;
}

KIND_TEST(spans_hold_current_world_values, ONLY(TRS3))
{
    build_chain();
    size_t visits = 0;
    for (StagePlacedSpan s = stage_placed_spans(w); stage_placed_next_span(&s);)
        check_span(&s, &visits);
    require(visits == LINKS);
}

static void check_placed(const StagePlaced *it, void *visits)
{
    require(it->trs3->position.x == expected_x(it->entity));
    assert_refused(kind->translate(it->entity, UP, MRT_AXES_WORLD), MRT_BUSY);
    ++*(size_t *)visits;
}

static void check_mixed(const StageMixed *it, void *visits)
{
    require(!it->affine2 && kind->world.parts(it->entity).position.x == expected_x(it->entity));
    ++*(size_t *)visits;
}

KIND_TEST(each_reads_current_world_values_and_writes_none, ONLY(TRS3))
{
    build_chain();
    size_t visits = 0;
    stage_placed_each(w, check_placed, &visits);
    assert_ok(kind->translate(chain[0], UP, MRT_AXES_WORLD));
    stage_mixed_each(w, check_mixed, &visits);
    require(visits == 2 * (size_t)LINKS);
}

KIND_TEST(a_parallel_loop_holds_current_world_values, ONLY(TRS3))
{
    build_chain();
    size_t visits = 0;
    stage_placed_parallel(w, check_span, &visits);
    require(visits == LINKS);
}

static void peek_at_each(const StageScoredSpan *s, void *visits)
{
    for (size_t i = 0; i < s->count; i++)
        require(kind->peek(stage_scored_span_entity(s, i), &(Bits){{0}}) == MRT_OK);
    *(size_t *)visits += s->count;
}

// Otherwise two threads that read a world value would both compose it.
KIND_TEST(a_parallel_loop_flushes_transforms_that_it_does_not_name, ALL_KINDS)
{
    build_chain();
    size_t visits = 0;
    stage_scored_parallel(w, peek_at_each, &visits);
    require(visits == LINKS);
}

KIND_TEST(an_optional_transform_is_current_or_null, ONLY(AFFINE2))
{
    build_chain();
    MrtEntity bare = stage_entity_create(w);
    stage_score_add(w, bare);
    size_t visits = 0;
    for (StageMixed it = stage_mixed_begin(w); stage_mixed_next(&it); visits++)
        require(it.entity.index == bare.index ? !it.affine2 : it.affine2->origin.x == expected_x(it.entity));
    assert_ok(kind->translate(chain[0], UP, MRT_AXES_WORLD));
    for (StageMixedSpan s = stage_mixed_spans(w); stage_mixed_next_span(&s);)
        for (size_t i = 0; i < s.count; i++, visits++)
            require(stage_mixed_span_entity(&s, i).index == bare.index ? !s.affine2
                                                                       : s.affine2[i].origin.y == 1);
    require(visits == 2 * (size_t)(LINKS + 1));
}

KIND_TEST(a_write_changes_the_whole_subtree_and_a_read_nothing, ONLY(TRS3))
{
    build_chain();
    MrtTick before = stage_world_tick(w);
    kind->flush(w);
    assert_refused(kind->local.set(chain[0], at(NAN, 0, 0)), MRT_INVALID);
    require(stage_moved_count(w, before) == 0);
    assert_ok(kind->translate(chain[LINKS - 3], UP, MRT_AXES_WORLD));
    size_t visits = 0;
    for (StageMoved it = stage_moved_begin(w, before); stage_moved_next(&it); visits++)
        require(it.trs3->position.y == 1 && stage_trs3_changed(w, it.entity, before));
    require(visits == 3 && !stage_trs3_changed(w, chain[LINKS - 4], before));
}

KIND_TEST(a_spawn_gives_the_identity_even_where_a_transform_died, ALL_KINDS)
{
    build_chain();
    assert_ok(kind->pin(w, chain[1]));
    kind->flush(w);
    for (size_t i = LINKS; i-- > 0;)
        stage_entity_destroy(w, chain[i]);
    assert_ok(stage_entity_spawn(w, STAGE_MASK(kind->id), LINKS, chain));
    for (size_t i = 0; i < LINKS; i++)
        require(same_value(kind->world.parts(chain[i]), at(0, 0, 0)) && !kind->pinned(w, chain[i]));
    assert_ok(stage_scene_set_parent(w, chain[0], chain[1]));
    assert_ok(kind->local.set(chain[1], at(4, 5, 0)));
    require(same_value(kind->world.parts(chain[0]), at(4, 5, 0)));
}
