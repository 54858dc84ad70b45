/* Transform values as matrices, and matrices as transform values. */
#ifndef MORTISE_MATRICES_H
#define MORTISE_MATRICES_H

#include "maths/geometry.h"

typedef struct MrtiAffine {
    MrtDMat3 axes;
    MrtDVec3 origin;
} MrtiAffine;

/// False if the matrix is singular, as far as its float origins can tell.
bool mrti_invert(MrtDMat3 m, MrtDMat3 *inverse);

/// Splits a matrix into a rotation and a scale whose y and z have the signs of `like`; x carries a mirroring.
/// If the matrix has shear it returns false, and the nearest that it can.
bool mrti_decompose(MrtDMat3 m, MrtDVec3 like, MrtDQuat *rotation, MrtDVec3 *scale);

MrtiAffine mrti_affine_of(MrtTrs3d value);
MrtiAffine mrti_affine2_widen(MrtAffine2 value);
MrtiAffine mrti_affine3_widen(MrtAffine3 value);

#endif
