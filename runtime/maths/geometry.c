#include "base/exact.h"

#include "maths/geometry.h"

#include <math.h>

static double larger(double a, double b)
{
    return fabs(a) > fabs(b) ? fabs(a) : fabs(b);
}

MrtDQuat mrti_unit_quat(MrtDQuat q)
{
    // Dividing by the largest first keeps the squares from overflowing or vanishing.
    double largest = larger(larger(q.x, q.y), larger(q.z, q.w));
    if (largest == 0)
        return q;
    q = (MrtDQuat){q.x / largest, q.y / largest, q.z / largest, q.w / largest};
    double length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (MrtDQuat){q.x / length, q.y / length, q.z / length, q.w / length};
}

MrtDVec3 mrti_unit(MrtDVec3 v)
{
    MrtDQuat unit = mrti_unit_quat((MrtDQuat){v.x, v.y, v.z, 0});
    return (MrtDVec3){unit.x, unit.y, unit.z};
}

MrtDVec3 mrti_perpendicular(MrtDVec3 axis, MrtDVec3 wish)
{
    MrtDVec3 side = mrti_cross(axis, mrti_unit(wish));
    if (mrti_dot(side, side) < 1e-14)
        side = mrti_cross(axis,
                          fabs(axis.y) < 0.9 ? (MrtDVec3){0, 1, 0} : (MrtDVec3){0, 0, axis.y < 0 ? 1 : -1});
    return mrti_unit(mrti_cross(side, axis));
}

MrtTrs3d mrti_trs2_widen(MrtTrs2 value)
{
    MrtDVec2 half = mrti_direction(value.degrees / 2.0);
    return (MrtTrs3d){
        {value.position.x, value.position.y, 0}, {0, 0, half.y, half.x}, {value.scale.x, value.scale.y, 1}};
}

MrtTrs3d mrti_trs3_widen(MrtTrs3 value)
{
    return (MrtTrs3d){mrt_vec3_widen(value.position), mrt_quat_widen(value.rotation),
                      mrt_vec3_widen(value.scale)};
}
