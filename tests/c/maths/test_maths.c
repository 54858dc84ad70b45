/* Trigonometry against libm, and rotations against values that are known. */
#include "transform_fixture.h"

TEST(trigonometry_agrees_with_libm)
{
    Random random = {3};
    for (int i = 0; i < 20000; i++) {
        double degrees = random_between(&random, -1000, 1000);
        double radians = remainder(degrees, 360) * RADIANS_PER_DEGREE;
        require(is_near(mrt_sin_degrees(degrees), sin(radians), 1e-15) &&
                is_near(mrt_cos_degrees(degrees), cos(radians), 1e-15));
        MrtDVec3 v = random_vector(&random, -9, 9);
        require(is_near(mrt_atan2_degrees(v.y, v.x), atan2(v.y, v.x) / RADIANS_PER_DEGREE, 1e-13));
    }
    require(isnan(mrt_sin_degrees(INFINITY)) && isnan(mrt_cos_degrees(NAN)) &&
            isnan(mrt_atan2_degrees(NAN, 1)));
    require(mrt_atan2_degrees(0, 0) == 0 && mrt_atan2_degrees(INFINITY, 1) == 90 &&
            mrt_atan2_degrees(INFINITY, -INFINITY) == 135);
}

TEST(right_angles_are_exact)
{
    const double sines[] = {0, 1, 0, -1};
    for (int quarter = -12; quarter <= 12; quarter++) {
        double sine = sines[(quarter + 12) % 4], cosine = sines[(quarter + 13) % 4];
        require(mrt_sin_degrees(90.0 * quarter) == sine && mrt_cos_degrees(90.0 * quarter) == cosine);
        MrtQuat q = mrt_quat_from_axis_angle((MrtVec3){0, 0, 5}, 90.0f * (float)quarter);
        MrtVec3 v = mrt_quat_rotate(q, (MrtVec3){1, 0, 0});
        require(v.x == cosine && v.y == sine && v.z == 0);
    }
    require(mrt_atan2_degrees(2, 0) == 90 && mrt_atan2_degrees(0, -2) == 180 &&
            mrt_atan2_degrees(-2, 0) == -90 && mrt_atan2_degrees(2, 2) == 45);
}

static bool same_angles(MrtEuler a, MrtEuler b)
{
    return same_vector(VEC(a.yaw, a.pitch, a.roll), VEC(b.yaw, b.pitch, b.roll));
}

TEST(euler_angles_convert_both_ways)
{
    MrtEuler angles = {30, 20, 10};
    MrtQuat q = mrt_quat_from_euler(angles);
    require(same_rotation(mrt_quat_widen(q), QUAT(0.189308, 0.239298, 0.038135, 0.951549)));
    require(same_angles(mrt_quat_to_euler(q), angles));
    require(same_angles(mrt_quat_to_euler(mrt_quat_from_mat3(mrt_quat_to_mat3(q))), angles));
    require(
        same_angles(mrt_quat_to_euler(mrt_quat_from_euler((MrtEuler){30, 90, 10})), (MrtEuler){20, 90, 0}));
    require(
        same_angles(mrt_quat_to_euler(mrt_quat_from_euler((MrtEuler){30, -90, 10})), (MrtEuler){40, -90, 0}));
}

TEST(axis_and_angle_convert_both_ways)
{
    MrtQuat q = mrt_quat_from_axis_angle((MrtVec3){1, 1, 1}, 120);
    require(same_vector(mrt_vec3_widen(mrt_quat_rotate(q, (MrtVec3){1, 0, 0})), UP));
    MrtAxisAngle back = mrt_quat_to_axis_angle(mrt_quat_from_axis_angle((MrtVec3){0, 3, 0}, 270));
    require(back.degrees == 90 && back.axis.y == -1);
    back = mrt_quat_to_axis_angle(mrt_quat_from_axis_angle((MrtVec3){0, 0, 0}, 45));
    require(back.degrees == 0 && back.axis.x == 1);
}

static bool same_in_double(MrtDQuat a, MrtDQuat b)
{
    MrtDQuat rest = mrt_dquat_multiply(a, mrt_dquat_inverse(b));
    return fabs(rest.x) + fabs(rest.y) + fabs(rest.z) < 1e-14 && is_near(fabs(rest.w), 1, 1e-14);
}

TEST(round_trips_keep_double_precision_at_any_length)
{
    const double lengths[] = {1, -3, 1e-200, 1e200};
    Random random = {4};
    for (size_t i = 0; i < 2000; i++) {
        MrtDQuat unit = random_rotation(&random);
        double k = lengths[i % COUNT_OF(lengths)];
        MrtDQuat q = {k * unit.x, k * unit.y, k * unit.z, k * unit.w};
        MrtDAxisAngle turn = mrt_dquat_to_axis_angle(q);
        MrtDEuler angles = mrt_dquat_to_euler(q);
        require(fabs(angles.yaw) <= 180 && fabs(angles.pitch) <= 90 && fabs(angles.roll) <= 180);
        require(same_in_double(mrt_dquat_from_euler(angles), unit));
        require(same_in_double(mrt_dquat_from_axis_angle(turn.axis, turn.degrees), unit));
        require(same_in_double(mrt_dquat_from_mat3(mrt_dquat_to_mat3(q)), unit));
        require(same_in_double(mrt_dquat_slerp(random_rotation(&random), q, 1), unit));
    }
}

TEST(a_point_is_scaled_then_turned_then_moved)
{
    MrtVec2 flat[] = {mrt_trs2_point((MrtTrs2){{10, 0}, 90, {2, 3}}, (MrtVec2){1, 1}),
                      mrt_affine2_point((MrtAffine2){{0, 2}, {-3, 0}, {10, 0}}, (MrtVec2){1, 1})};
    MrtQuat turn = mrt_quat_from_euler((MrtEuler){.yaw = 90});
    MrtVec3 solid[] = {
        mrt_trs3_point((MrtTrs3){{10, 0, 0}, turn, {2, 3, 4}}, (MrtVec3){1, 1, 1}),
        mrt_affine3_point((MrtAffine3){{0, 0, -2}, {0, 3, 0}, {4, 0, 0}, {10, 0, 0}}, (MrtVec3){1, 1, 1})};
    for (size_t i = 0; i < 2; i++) {
        ck_assert(flat[i].x == 7 && flat[i].y == 2);
        ck_assert(solid[i].x == 14 && solid[i].y == 3 && solid[i].z == -2);
    }
    MrtDVec3 far_off =
        mrt_trs3d_point((MrtTrs3d){{1e8, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, (MrtDVec3){0.25, 0, 0});
    ck_assert_double_eq(far_off.x, 1e8 + 0.25);
}
