/* A call that fails returns its status, calls on_error once, and changes nothing. */
#include "transform_fixture.h"

FIXTURE(create_world, destroy_world);

static struct {
    MrtEntity entity, parent;
    Bits local, world;
    bool pinned;
} watched;

static MrtEntity watch(MrtEntity e)
{
    watched.entity = e;
    watched.parent = stage_scene_parent(w, e);
    watched.local = kind->local_bits(e);
    watched.world = kind->world_bits(e);
    watched.pinned = kind->pinned(w, e);
    return e;
}

// Peeking also shows that the value was not marked as out of date.
static bool is_untouched(void)
{
    MrtEntity e = watched.entity;
    Bits world = {{0}};
    return kind->peek(e, &world) == MRT_OK && same_bits(world, watched.world) &&
           same_bits(kind->local_bits(e), watched.local) && kind->pinned(w, e) == watched.pinned &&
           stage_scene_parent(w, e).index == watched.parent.index;
}

#define refuses(call, status) require((call) == (status) && claim_error(status) && is_untouched())

static void assert_turn_is_refused(MrtEntity e, Turn turn, MrtStatus status)
{
    for (int i = 0; i < 2; i++) {
        const Space *space = i ? &kind->world : &kind->local;
        refuses(space->set(e, (Value){{0, 0, 0}, turn, {1, 1, 1}}), status);
        refuses(space->set_turn(e, turn), status);
    }
    for (int axes = MRT_AXES_OWN; axes <= MRT_AXES_WORLD; axes++)
        refuses(kind->rotate(e, turn, (MrtAxes)axes), status);
}

static void assert_vector_is_refused(MrtEntity e, MrtDVec3 vector, MrtStatus status)
{
    for (int i = 0; i < 2; i++) {
        const Space *space = i ? &kind->world : &kind->local;
        refuses(space->set(e, (Value){vector, about_z(0), {1, 1, 1}}), status);
        refuses(space->set(e, (Value){{0, 0, 0}, about_z(0), vector}), status);
        refuses(space->set_position(e, vector), status);
        refuses(space->set_scale(e, vector), status);
    }
    for (int axes = MRT_AXES_OWN; axes <= MRT_AXES_WORLD; axes++)
        refuses(kind->translate(e, vector, (MrtAxes)axes), status);
    refuses(kind->look_at(e, vector, UP), status);
    if (!kind->flat)
        refuses(kind->look_at(e, VEC(9, 9, 9), vector), status);
}

KIND_TEST(what_is_not_a_number_or_a_rotation_is_invalid, ALL_KINDS)
{
    const double bad[] = {NAN, INFINITY, -INFINITY};
    MrtEntity e = MRT_NULL;
    for (int depth = 0; depth < 2; depth++) {
        e = watch(place(e, planar(1, 2, 30, 2, 2)));
        for (size_t i = 0; i < COUNT_OF(bad); i++) {
            assert_vector_is_refused(e, VEC(bad[i], 1, 1), MRT_INVALID);
            assert_vector_is_refused(e, VEC(1, bad[i], 1), MRT_INVALID);
            assert_turn_is_refused(e, (Turn){bad[i], {bad[i], 0, 0, 1}}, MRT_INVALID);
            assert_turn_is_refused(e, (Turn){bad[i], {0, 0, 0, bad[i]}}, MRT_INVALID);
            if (!kind->flat)
                assert_vector_is_refused(e, VEC(1, 1, bad[i]), MRT_INVALID);
        }
        if (!kind->flat)
            assert_turn_is_refused(e, (Turn){0}, MRT_INVALID);
    }
}

KIND_TEST(unknown_axes_are_invalid, ALL_KINDS)
{
    MrtEntity e = watch(place(MRT_NULL, at(1, 2, 0)));
    refuses(kind->translate(e, UP, (MrtAxes)(MRT_AXES_WORLD + 1)), MRT_INVALID);
    refuses(kind->rotate(e, about_z(9), (MrtAxes)(MRT_AXES_WORLD + 1)), MRT_INVALID);
}

KIND_TEST(a_zero_scale_has_no_inverse, ALL_KINDS)
{
    MrtEntity flattened = place(MRT_NULL, planar(1, 2, 30, 0, 1));
    MrtEntity e = watch(place(flattened, at(1, 1, 0)));
    refuses(kind->world.set(e, at(5, 5, 0)), MRT_SINGULAR);
    refuses(kind->world.set_scale(e, VEC(1, 1, 1)), MRT_SINGULAR);
    if (_i != ADDITIVE) {
        refuses(kind->world.set_position(e, VEC(5, 5, 0)), MRT_SINGULAR);
        refuses(kind->translate(e, UP, MRT_AXES_WORLD), MRT_SINGULAR);
    }
    if (kind->affine) {
        refuses(kind->world.set_turn(e, about_z(10)), MRT_SINGULAR);
        refuses(kind->look_at(e, VEC(5, 5, 0), UP), MRT_SINGULAR);
    }
    assert_ok(kind->pin(w, e));
    refuses(kind->unpin(w, watch(e)), MRT_SINGULAR);
    refuses(kind->reparent(w, watch(place(MRT_NULL, at(1, 1, 0))), flattened), MRT_SINGULAR);

    for (int degrees = 10; degrees < 180; degrees += 10)
        refuses(kind->world.set_scale(watch(place(flattened, planar(1, 1, degrees, 1, 1))), VEC(1, 1, 1)),
                MRT_SINGULAR);
}

KIND_TEST(a_local_value_holds_no_shear, AFFINE_KINDS)
{
    MrtEntity stretched = place(MRT_NULL, planar(0, 0, 0, 2, 1));
    MrtEntity e = watch(place(stretched, planar(1, 1, 45, 1, 1)));
    refuses(kind->reparent(w, e, MRT_NULL), MRT_INVALID);
    refuses(kind->pin(w, e), MRT_INVALID);
    refuses(kind->world.set(e, planar(0, 0, 30, 1, 1)), MRT_INVALID);
    refuses(kind->world.set_turn(e, about_z(30)), MRT_INVALID);
    refuses(kind->rotate(e, about_z(30), MRT_AXES_WORLD), MRT_INVALID);
    refuses(kind->reparent(w, watch(place(MRT_NULL, planar(0, 0, 45, 1, 1))), stretched), MRT_INVALID);
}

KIND_TEST(a_loop_or_a_dead_parent_is_refused, ALL_KINDS)
{
    MrtEntity e = place(MRT_NULL, planar(1, 2, 30, 2, 2)), child = place(e, at(1, 0, 0));
    refuses(kind->reparent(w, watch(e), child), MRT_LOOP);
    stage_entity_destroy(w, child);
    refuses(kind->reparent(w, e, child), MRT_DEAD);
}

static void assert_every_call_is_refused(MrtEntity e, MrtStatus status)
{
    assert_vector_is_refused(e, VEC(1, 1, 1), status);
    assert_turn_is_refused(e, about_z(10), status);
    refuses(kind->reparent(w, e, watched.entity), status);
    refuses(kind->pin(w, e), status);
    refuses(kind->unpin(w, e), status);
    refuses(kind->peek(e, &(Bits){{0}}), status);

    float matrix[16], identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    refuses(kind->matrix(w, e, matrix), status);
    require(same_floats(matrix, identity, 16));
    require(same_bits(kind->local_bits(e), watched.local) && claim_error(status));
    require(same_bits(kind->world_bits(e), watched.world) && claim_error(status));
    require(same_vector(kind->forward(e), kind->forward(watched.entity)) && claim_error(status));
    require(same_value(kind->local.parts(e), at(0, 0, 0)) && same_value(kind->world.parts(e), at(0, 0, 0)));
    require(errors.count == 6 && errors.status == status);
    errors.count = 0;
}

KIND_TEST(an_absent_transform_reads_as_the_identity_and_takes_no_write, ALL_KINDS)
{
    MrtEntity dead = place(MRT_NULL, at(1, 2, 0));
    stage_entity_destroy(w, dead);
    watch(place(MRT_NULL, at(0, 0, 0)));
    assert_every_call_is_refused(dead, MRT_DEAD);
    assert_every_call_is_refused(MRT_NULL, MRT_DEAD);
    assert_every_call_is_refused(stage_entity_create(w), MRT_MISSING);
    refuses(kind->add(w, dead), MRT_DEAD);
}

static void try_to_write(const StageScoredSpan *s, void *calls)
{
    MrtEntity e = stage_scored_span_entity(s, 0);
    assert_vector_is_refused(e, VEC(1, 1, 1), MRT_BUSY);
    assert_turn_is_refused(e, about_z(10), MRT_BUSY);
    refuses(kind->set_two(e, at(1, 1, 0), e, at(2, 2, 0)), MRT_BUSY);
    refuses(kind->reparent(w, e, MRT_NULL), MRT_BUSY);
    refuses(kind->pin(w, e), MRT_BUSY);
    ++*(int *)calls;
}

KIND_TEST(a_parallel_loop_cannot_write_a_transform, ALL_KINDS)
{
    MrtEntity e = watch(place(place(MRT_NULL, at(1, 2, 0)), at(3, 4, 0)));
    stage_score_add(w, e);
    int calls = 0;
    stage_scored_parallel(w, try_to_write, &calls);
    require(calls == 1);
}
