/* Setting whole values and parts, reparenting, pinning and peeking. */
#include "transform_fixture.h"

FIXTURE(create_world, destroy_world);

enum { ROUNDS = 150 };

#define SAME_PART(a, b, part) identical(&(a).part, &(b).part, sizeof(a).part)

// An affine kind under a stretched parent cannot hold every world value, which test_refusals.c covers.
static MrtEntity random_parent(Random *random)
{
    Scaling scaling = kind->affine ? MIRRORED : STRETCHED;
    MrtEntity root = place(MRT_NULL, random_value(random, scaling));
    return place(root, random_value(random, scaling));
}

KIND_TEST(a_part_reads_back_and_the_others_keep_their_bits, ALL_KINDS)
{
    Random random = {7};
    for (int i = 0; i < 2 * ROUNDS; i++) {
        const Space *space = i % 2 ? &kind->world : &kind->local;
        MrtEntity parent = i % 5 ? random_parent(&random) : MRT_NULL;
        MrtEntity e = place(parent, random_value(&random, STRETCHED));
        Value wanted = random_value(&random, STRETCHED), first = kind->local.parts(e);

        require(space->set_position(e, wanted.position) == MRT_OK);
        Value moved = kind->local.parts(e);
        require(SAME_PART(moved, first, turn) && SAME_PART(moved, first, scale));
        require(space->set_turn(e, wanted.turn) == MRT_OK);
        Value turned = kind->local.parts(e);
        require(SAME_PART(turned, moved, position) && SAME_PART(turned, moved, scale));
        require(space->set_scale(e, wanted.scale) == MRT_OK);
        Value scaled = kind->local.parts(e);
        require(SAME_PART(scaled, turned, position) && SAME_PART(scaled, turned, turn));
        require(same_value(space->parts(e), wanted));
    }
}

static bool has_matrix_of(MrtEntity e, MrtEntity model)
{
    float a[16], b[16];
    return kind->matrix(w, e, a) == MRT_OK && kind->matrix(w, model, b) == MRT_OK && same_floats(a, b, 16);
}

KIND_TEST(a_world_value_survives_reparenting_and_pinning, ALL_KINDS)
{
    Random random = {8};
    for (int i = 0; i < ROUNDS; i++) {
        Value wanted = random_value(&random, STRETCHED);
        if (i % 3 == 0)
            wanted.scale =
                VEC(i % 2 ? 0 : wanted.scale.x, i % 4 ? wanted.scale.y : 0, i % 5 ? wanted.scale.z : 0);
        MrtEntity model = place(MRT_NULL, wanted), parent = random_parent(&random);
        MrtEntity e = place(random_parent(&random), random_value(&random, STRETCHED));
        require(kind->world.set(e, wanted) == MRT_OK && has_matrix_of(e, model));
        require(kind->reparent(w, e, parent) == MRT_OK && has_matrix_of(e, model));
        require(kind->pin(w, e) == MRT_OK && kind->pinned(w, e) && has_matrix_of(e, model));
        require(kind->local.set(parent, random_value(&random, MIRRORED)) == MRT_OK &&
                has_matrix_of(e, model));
        require(kind->unpin(w, e) == MRT_OK && !kind->pinned(w, e) && has_matrix_of(e, model));
        require(kind->translate(parent, VEC(1, 0, 0), MRT_AXES_WORLD) == MRT_OK);
        require(kind->translate(model, VEC(1, 0, 0), MRT_AXES_WORLD) == MRT_OK && has_matrix_of(e, model));
    }
}

KIND_TEST(writing_what_was_read_changes_no_bit, ALL_KINDS)
{
    Random random = {9};
    MrtEntity e = place(MRT_NULL, at(0, 0, 0));
    for (int i = 0; i < 10 * ROUNDS; i++) {
        Value value = random_value(&random, STRETCHED);
        value.turn.degrees *= -3;
        value.turn.quat.w *= 3;
        require(kind->local.set(e, value) == MRT_OK);
        Bits before = kind->local_bits(e);
        require(kind->local.set(e, kind->local.parts(e)) == MRT_OK && same_bits(kind->local_bits(e), before));
    }
}

KIND_TEST(a_rotation_is_normalised_on_the_way_in, KINDS_3D)
{
    const double lengths[] = {1.001, 5, 1e-30, 1e30};
    MrtEntity parent = place(MRT_NULL, at(1, 2, 3));
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        Value value = {{0, 0, 0}, {0, {0, lengths[i], 0, lengths[i]}}, {1, 1, 1}};
        MrtEntity e[6];
        for (size_t j = 0; j < COUNT_OF(e); j++)
            e[j] = place(parent, j == 0 ? value : at(0, 0, 0));
        assert_ok(kind->world.set(e[1], value));
        assert_ok(kind->local.set_turn(e[2], value.turn));
        assert_ok(kind->world.set_turn(e[3], value.turn));
        assert_ok(kind->rotate(e[4], value.turn, MRT_AXES_OWN));
        assert_ok(kind->set_two(parent, at(1, 2, 3), e[5], value));
        for (size_t j = 0; j < COUNT_OF(e); j++)
            require(same_rotation(kind->local.parts(e[j]).turn.quat, QUAT(0, H, 0, H)));
    }
}

KIND_TEST(peek_returns_only_what_is_current, ALL_KINDS)
{
    MrtEntity parent = place(MRT_NULL, at(1, 0, 0)), child = place(parent, at(1, 0, 0));
    MrtEntity sibling = place(parent, at(2, 0, 0));
    kind->flush(w);
    assert_ok(kind->local.set_position(parent, VEC(5, 0, 0)));
    Bits seen = {{0}};
    assert_refused(kind->peek(child, &seen), MRT_STALE);
    require(same_bits(seen, (Bits){{0}}));

    Bits read = kind->world_bits(child);
    require(kind->peek(child, &seen) == MRT_OK && same_bits(seen, read));
    assert_ok(kind->peek(parent, &seen));
    assert_refused(kind->peek(sibling, &seen), MRT_STALE);
    kind->flush(w);
    require(kind->peek(sibling, &seen) == MRT_OK && same_bits(seen, kind->world_bits(sibling)));
}

KIND_TEST(set_locals_writes_all_or_none, ALL_KINDS)
{
    MrtEntity a = place(MRT_NULL, at(1, 0, 0)), b = place(a, at(2, 0, 0));
    assert_refused(kind->set_two(a, at(5, 0, 0), b, at(NAN, 0, 0)), MRT_INVALID);
    require(errors.entity.index == b.index);
    assert_refused(kind->set_two(a, at(5, 0, 0), stage_entity_create(w), at(6, 0, 0)), MRT_MISSING);
    require(same_value(kind->world.parts(b), at(3, 0, 0)));
    assert_ok(kind->set_two(a, at(5, 0, 0), b, at(6, 0, 0)));
    require(same_value(kind->world.parts(b), at(11, 0, 0)));
}
