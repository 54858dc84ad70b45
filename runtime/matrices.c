/* Transform values as the 4×4 matrices that a renderer takes. */
#include "exact.h"

#include "geometry.h"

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
