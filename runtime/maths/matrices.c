#include "base/exact.h"

#include "maths/matrices.h"

#include <math.h>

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

/* ---- The public calls ---- */

static MrtDVec3 place(MrtiAffine affine, MrtDVec3 point)
{
    return mrti_plus(affine.origin, mrti_apply(affine.axes, point));
}

static MrtVec2 place_in_plane(MrtiAffine affine, MrtVec2 point)
{
    MrtDVec3 placed = place(affine, (MrtDVec3){point.x, point.y, 0});
    return (MrtVec2){(float)placed.x, (float)placed.y};
}

MrtVec2 mrt_trs2_point(MrtTrs2 value, MrtVec2 point)
{
    return place_in_plane(mrti_affine_of(mrti_trs2_widen(value)), point);
}

MrtVec3 mrt_trs3_point(MrtTrs3 value, MrtVec3 point)
{
    return mrt_dvec3_narrow(mrt_trs3d_point(mrti_trs3_widen(value), mrt_vec3_widen(point)));
}

MrtDVec3 mrt_trs3d_point(MrtTrs3d value, MrtDVec3 point)
{
    return place(mrti_affine_of(value), point);
}

MrtVec2 mrt_affine2_point(MrtAffine2 value, MrtVec2 point)
{
    return place_in_plane(mrti_affine2_widen(value), point);
}

MrtVec3 mrt_affine3_point(MrtAffine3 value, MrtVec3 point)
{
    return mrt_dvec3_narrow(place(mrti_affine3_widen(value), mrt_vec3_widen(point)));
}

static void write_matrix(MrtiAffine affine, float out[16])
{
    const MrtDVec3 columns[4] = {affine.axes.x, affine.axes.y, affine.axes.z, affine.origin};
    for (size_t i = 0; i < 4; i++) {
        mrt_vec3_to_array(mrt_dvec3_narrow(columns[i]), out + 4 * i);
        out[4 * i + 3] = i == 3 ? 1.0f : 0.0f;
    }
}

void mrt_trs2_matrix(MrtTrs2 value, float out[16])
{
    mrt_trs3d_matrix(mrti_trs2_widen(value), out);
}

void mrt_trs3_matrix(MrtTrs3 value, float out[16])
{
    mrt_trs3d_matrix(mrti_trs3_widen(value), out);
}

void mrt_trs3d_matrix(MrtTrs3d value, float out[16])
{
    write_matrix(mrti_affine_of(value), out);
}

void mrt_trs3d_relative_matrix(MrtTrs3d value, MrtDVec3 camera, float out[16])
{
    value.position = mrti_minus(value.position, camera);
    mrt_trs3d_matrix(value, out);
}

void mrt_affine2_matrix(MrtAffine2 value, float out[16])
{
    write_matrix(mrti_affine2_widen(value), out);
}

void mrt_affine3_matrix(MrtAffine3 value, float out[16])
{
    write_matrix(mrti_affine3_widen(value), out);
}
