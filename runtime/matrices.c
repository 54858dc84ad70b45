/* Transform values as matrices: applied to a point, or written out for a renderer. */
#include "exact.h"

#include "geometry.h"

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
