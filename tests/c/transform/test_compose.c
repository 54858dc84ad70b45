/* The vector form of trs3 against its scalar form. */
#include "base/exact.h"

#include "maths/compose.h"
#include "transform_fixture.h"

FIXTURE(create_world, destroy_world);

// Zeros of either sign and tiny values are where two orders of arithmetic would part.
static MrtTrs3 awkward_value(Random *random)
{
    const float special[] = {0.0f, -0.0f, 1, -1, 1e-30f, -1e9f};
    float parts[sizeof(MrtTrs3) / sizeof(float)];
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        uint32_t pick = random_below(random, 2 * COUNT_OF(special));
        parts[i] = pick < COUNT_OF(special) ? special[pick] : (float)random_between(random, -2, 2);
    }
    MrtTrs3 value;
    memcpy(&value, parts, sizeof value);
    return value;
}

TEST(the_vector_form_gives_the_bits_of_the_scalar_form)
{
    Random random = {1};
    for (int i = 0; i < 50000; i++) {
        MrtTrs3 parent = awkward_value(&random), local = awkward_value(&random), vector, scalar;
        mrti_compose_trs3(&vector, &parent, &local);
        mrti_compose_trs3_scalar(&scalar, &parent, &local);
        require(identical(&vector, &scalar, sizeof scalar));
    }
}

KIND_TEST(the_runtime_gives_the_bits_of_the_scalar_form, ONLY(TRS3))
{
    Random random = {2};
    MrtEntity e = place(MRT_NULL, random_value(&random, STRETCHED));
    for (int i = 0; i < 200; i++) {
        MrtTrs3 parent = stage_trs3_world(w, e), scalar;
        e = place(e, random_value(&random, STRETCHED));
        MrtTrs3 local = stage_trs3_local(w, e), world = stage_trs3_world(w, e);
        mrti_compose_trs3_scalar(&scalar, &parent, &local);
        require(identical(&world, &scalar, sizeof scalar));
    }
}
