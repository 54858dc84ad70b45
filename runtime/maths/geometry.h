/* Vector and matrix arithmetic in double. Whatever is not on the hot path is worked out once, here, and
 * narrowed afterwards; 2D values take part as 3D values in the plane z = 0. */
#ifndef MORTISE_GEOMETRY_H
#define MORTISE_GEOMETRY_H

#include "mortise/maths.h"

static inline MrtDVec3 mrti_plus(MrtDVec3 a, MrtDVec3 b)
{
    return (MrtDVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline MrtDVec3 mrti_minus(MrtDVec3 a, MrtDVec3 b)
{
    return (MrtDVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline MrtDVec3 mrti_times(MrtDVec3 v, double factor)
{
    return (MrtDVec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline MrtDVec3 mrti_each_times(MrtDVec3 a, MrtDVec3 b)
{
    return (MrtDVec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline double mrti_dot(MrtDVec3 a, MrtDVec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline MrtDVec3 mrti_cross(MrtDVec3 a, MrtDVec3 b)
{
    return (MrtDVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline bool mrti_is_zero(MrtDVec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/// -1 for each negative component, and 1 for the others.
static inline MrtDVec3 mrti_signs(MrtDVec3 v)
{
    return (MrtDVec3){v.x < 0 ? -1 : 1, v.y < 0 ? -1 : 1, v.z < 0 ? -1 : 1};
}

static inline MrtDVec3 mrti_apply(MrtDMat3 m, MrtDVec3 v)
{
    return mrti_plus(mrti_plus(mrti_times(m.x, v.x), mrti_times(m.y, v.y)), mrti_times(m.z, v.z));
}

static inline MrtDMat3 mrti_product(MrtDMat3 a, MrtDMat3 b)
{
    return (MrtDMat3){mrti_apply(a, b.x), mrti_apply(a, b.y), mrti_apply(a, b.z)};
}

static inline MrtDQuat mrti_conjugate(MrtDQuat q)
{
    return (MrtDQuat){0 - q.x, 0 - q.y, 0 - q.z, q.w};
}

/// The cosine and the sine.
MrtDVec2 mrti_direction(double degrees);

/// Of unit length, however large or small it was. Zero stays zero.
MrtDVec3 mrti_unit(MrtDVec3 v);
MrtDQuat mrti_unit_quat(MrtDQuat q);

/// A direction at right angles to a unit axis, as near to `wish` as can be. Any will do if they are parallel.
MrtDVec3 mrti_perpendicular(MrtDVec3 axis, MrtDVec3 wish);

MrtTrs3d mrti_trs2_widen(MrtTrs2 value);
MrtTrs3d mrti_trs3_widen(MrtTrs3 value);

#endif
