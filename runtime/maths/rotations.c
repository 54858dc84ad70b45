/* Quaternions. The float calls work in double, and round once at the end. */
#include "base/exact.h"

#include <math.h>

#include "maths/geometry.h"

// The same rotation, normalised only if products of its components could overflow or vanish.
static MrtDQuat of_safe_length(MrtDQuat q)
{
    double size = (fabs(q.x) + fabs(q.y)) + (fabs(q.z) + fabs(q.w));
    return size > 1e-100 && size < 1e100 ? q : mrti_unit_quat(q);
}

MrtDQuat mrt_dquat_multiply(MrtDQuat a, MrtDQuat b)
{
    return (MrtDQuat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
        a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

MrtDQuat mrt_dquat_inverse(MrtDQuat rotation)
{
    return mrti_conjugate(mrti_unit_quat(rotation));
}

MrtDVec3 mrt_dquat_rotate(MrtDQuat rotation, MrtDVec3 vector)
{
    return mrti_apply(mrt_dquat_to_mat3(rotation), vector);
}

MrtDQuat mrt_dquat_from_axis_angle(MrtDVec3 axis, double degrees)
{
    if (mrti_is_zero(axis))
        return (MrtDQuat){0, 0, 0, 1};
    MrtDVec2 half = mrti_direction(degrees / 2);
    MrtDVec3 v = mrti_times(mrti_unit(axis), half.y);
    return (MrtDQuat){v.x, v.y, v.z, half.x};
}

MrtDAxisAngle mrt_dquat_to_axis_angle(MrtDQuat rotation)
{
    MrtDVec3 v = mrti_times((MrtDVec3){rotation.x, rotation.y, rotation.z}, rotation.w < 0 ? -1 : 1);
    if (mrti_is_zero(v))
        return (MrtDAxisAngle){{1, 0, 0}, 0};
    MrtDVec3 axis = mrti_unit(v);
    return (MrtDAxisAngle){axis, 2 * mrt_atan2_degrees(mrti_dot(v, axis), fabs(rotation.w))};
}

MrtDQuat mrt_dquat_from_euler(MrtDEuler angles)
{
    MrtDQuat yaw = mrt_dquat_from_axis_angle((MrtDVec3){0, 1, 0}, angles.yaw);
    MrtDQuat pitch = mrt_dquat_from_axis_angle((MrtDVec3){1, 0, 0}, angles.pitch);
    MrtDQuat roll = mrt_dquat_from_axis_angle((MrtDVec3){0, 0, 1}, angles.roll);
    return mrt_dquat_multiply(mrt_dquat_multiply(yaw, pitch), roll);
}

static double within_half_turn(double degrees)
{
    if (degrees > 180)
        return degrees - 360;
    return degrees <= -180 ? degrees + 360 : degrees;
}

// (w + x, y - z) points along half of yaw - roll, and (w - x, y + z) along half of yaw + roll; their lengths
// give the pitch. Unlike an arcsine, this stays accurate next to the poles.
MrtDEuler mrt_dquat_to_euler(MrtDQuat rotation)
{
    MrtDQuat q = mrti_unit_quat(rotation);
    double up = sqrt((q.w + q.x) * (q.w + q.x) + (q.y - q.z) * (q.y - q.z));
    double down = sqrt((q.w - q.x) * (q.w - q.x) + (q.y + q.z) * (q.y + q.z));
    double half_difference = mrt_atan2_degrees(q.y - q.z, q.w + q.x),
           half_sum = mrt_atan2_degrees(q.y + q.z, q.w - q.x);
    if (down < 1e-14)
        return (MrtDEuler){within_half_turn(2 * half_difference), 90, 0};
    if (up < 1e-14)
        return (MrtDEuler){within_half_turn(2 * half_sum), -90, 0};
    return (MrtDEuler){within_half_turn(half_sum + half_difference), 2 * mrt_atan2_degrees(up, down) - 90,
                       within_half_turn(half_sum - half_difference)};
}

// Dividing by the squared length, rather than taking it for 1, makes the matrix of a right angle exact.
MrtDMat3 mrt_dquat_to_mat3(MrtDQuat rotation)
{
    rotation = of_safe_length(rotation);
    double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
    double square = (w * w + x * x) + (y * y + z * z), half = square / 2;
    return (MrtDMat3){
        {((w * w + x * x) - (y * y + z * z)) / square, (x * y + w * z) / half, (x * z - w * y) / half},
        {(x * y - w * z) / half, ((w * w + y * y) - (x * x + z * z)) / square, (y * z + w * x) / half},
        {(x * z + w * y) / half, (y * z - w * x) / half, ((w * w + z * z) - (x * x + y * y)) / square}};
}

// Each candidate is the quaternion times one of its components, so the longest is the most accurate.
MrtDQuat mrt_dquat_from_mat3(MrtDMat3 matrix)
{
    MrtDVec3 x = matrix.x, y = matrix.y, z = matrix.z;
    if (x.x + y.y + z.z > 0)
        return mrti_unit_quat((MrtDQuat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z)
        return mrti_unit_quat((MrtDQuat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y >= z.z)
        return mrti_unit_quat((MrtDQuat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return mrti_unit_quat((MrtDQuat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

MrtDQuat mrt_dquat_slerp(MrtDQuat from, MrtDQuat to, double t)
{
    from = mrti_unit_quat(from);
    MrtDAxisAngle turn = mrt_dquat_to_axis_angle(mrt_dquat_multiply(mrti_conjugate(from), to));
    return mrt_dquat_multiply(from, mrt_dquat_from_axis_angle(turn.axis, turn.degrees * t));
}

MrtQuat mrt_quat_from_euler(MrtEuler angles)
{
    return mrt_dquat_narrow(mrt_dquat_from_euler((MrtDEuler){angles.yaw, angles.pitch, angles.roll}));
}

MrtEuler mrt_quat_to_euler(MrtQuat rotation)
{
    MrtDEuler angles = mrt_dquat_to_euler(mrt_quat_widen(rotation));
    // This near to a pole, how yaw and roll share the turn is only the rounding of the floats.
    if (fabs(angles.pitch) > 90 - 2e-5) {
        double sign = angles.pitch < 0 ? -1 : 1;
        angles = (MrtDEuler){within_half_turn(angles.yaw - sign * angles.roll), sign * 90, 0};
    }
    return (MrtEuler){(float)angles.yaw, (float)angles.pitch, (float)angles.roll};
}

MrtQuat mrt_quat_from_axis_angle(MrtVec3 axis, float degrees)
{
    return mrt_dquat_narrow(mrt_dquat_from_axis_angle(mrt_vec3_widen(axis), degrees));
}

MrtAxisAngle mrt_quat_to_axis_angle(MrtQuat rotation)
{
    MrtDAxisAngle turn = mrt_dquat_to_axis_angle(mrt_quat_widen(rotation));
    return (MrtAxisAngle){mrt_dvec3_narrow(turn.axis), (float)turn.degrees};
}

MrtQuat mrt_quat_from_mat3(MrtMat3 matrix)
{
    MrtDMat3 wide = {mrt_vec3_widen(matrix.x), mrt_vec3_widen(matrix.y), mrt_vec3_widen(matrix.z)};
    return mrt_dquat_narrow(mrt_dquat_from_mat3(wide));
}

MrtMat3 mrt_quat_to_mat3(MrtQuat rotation)
{
    MrtDMat3 wide = mrt_dquat_to_mat3(mrt_quat_widen(rotation));
    return (MrtMat3){mrt_dvec3_narrow(wide.x), mrt_dvec3_narrow(wide.y), mrt_dvec3_narrow(wide.z)};
}

MrtQuat mrt_quat_multiply(MrtQuat a, MrtQuat b)
{
    return mrt_dquat_narrow(mrt_dquat_multiply(mrt_quat_widen(a), mrt_quat_widen(b)));
}

MrtQuat mrt_quat_inverse(MrtQuat rotation)
{
    return mrt_dquat_narrow(mrt_dquat_inverse(mrt_quat_widen(rotation)));
}

MrtVec3 mrt_quat_rotate(MrtQuat rotation, MrtVec3 vector)
{
    return mrt_dvec3_narrow(mrt_dquat_rotate(mrt_quat_widen(rotation), mrt_vec3_widen(vector)));
}

MrtQuat mrt_quat_slerp(MrtQuat from, MrtQuat to, float t)
{
    return mrt_dquat_narrow(mrt_dquat_slerp(mrt_quat_widen(from), mrt_quat_widen(to), t));
}
