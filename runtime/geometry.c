#include "exact.h"

#include "geometry.h"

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

bool mrti_invert(MrtDMat3 m, MrtDMat3 *inverse)
{
    // With unit columns the determinant measures flatness alone, whatever the scales.
    MrtDVec3 x = mrti_unit(m.x), y = mrti_unit(m.y), z = mrti_unit(m.z);
    double volume = mrti_dot(x, mrti_cross(y, z));
    if (!(fabs(volume) > 1e-6))
        return false;
    MrtDVec3 a = mrti_times(mrti_cross(y, z), 1 / (volume * mrti_dot(x, m.x)));
    MrtDVec3 b = mrti_times(mrti_cross(z, x), 1 / (volume * mrti_dot(y, m.y)));
    MrtDVec3 c = mrti_times(mrti_cross(x, y), 1 / (volume * mrti_dot(z, m.z)));
    *inverse = (MrtDMat3){{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
    return true;
}

bool mrti_decompose(MrtDMat3 m, MrtDVec3 like, MrtDQuat *rotation, MrtDVec3 *scale)
{
    const MrtDVec3 signs = mrti_signs(like), standard[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const MrtDVec3 columns[3] = {m.x, m.y, m.z};
    MrtDVec3 axes[3] = {mrti_unit(mrti_times(m.x, signs.x)), mrti_unit(mrti_times(m.y, signs.y)),
                        mrti_unit(mrti_times(m.z, signs.z))};

    // Two axes fix the third. They are y and z, unless a zero scale has erased one of those.
    int first = 1;
    if (mrti_is_zero(axes[1]))
        first = mrti_is_zero(axes[2]) ? 0 : 2;
    else if (mrti_is_zero(axes[2]) && !mrti_is_zero(axes[0]))
        first = 0;
    int second = (first + 1) % 3, third = (first + 2) % 3;
    if (mrti_is_zero(axes[first]))
        axes[first] = standard[first];
    axes[second] =
        mrti_perpendicular(axes[first], mrti_is_zero(axes[second]) ? standard[second] : axes[second]);
    axes[third] = mrti_cross(axes[first], axes[second]);

    *rotation = mrt_dquat_from_mat3((MrtDMat3){axes[0], axes[1], axes[2]});
    *scale = (MrtDVec3){mrti_dot(m.x, axes[0]), mrti_dot(m.y, axes[1]), mrti_dot(m.z, axes[2])};
    for (int i = 0; i < 3; i++) {
        MrtDVec3 skew = mrti_cross(mrti_unit(columns[i]), axes[i]);
        if (!(mrti_dot(skew, skew) < 1e-8)) // Less than 1e-4 radians is taken for float's rounding.
            return false;
    }
    return true;
}

MrtiAffine mrti_affine_of(MrtTrs3d value)
{
    MrtDMat3 turn = mrt_dquat_to_mat3(value.rotation);
    MrtDVec3 scale = value.scale;
    return (MrtiAffine){
        {mrti_times(turn.x, scale.x), mrti_times(turn.y, scale.y), mrti_times(turn.z, scale.z)},
        value.position};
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

MrtiAffine mrti_affine2_widen(MrtAffine2 value)
{
    return (MrtiAffine){{{value.x.x, value.x.y, 0}, {value.y.x, value.y.y, 0}, {0, 0, 1}},
                        {value.origin.x, value.origin.y, 0}};
}

MrtiAffine mrti_affine3_widen(MrtAffine3 value)
{
    return (MrtiAffine){{mrt_vec3_widen(value.x), mrt_vec3_widen(value.y), mrt_vec3_widen(value.z)},
                        mrt_vec3_widen(value.origin)};
}
