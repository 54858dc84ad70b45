/* Rotations and transform values.
 *
 * Axes are right-handed, angles are in degrees, and a positive angle rotates anticlockwise. Every function
 * returns bit-identical results on every platform. A quaternion that is passed in need not be normalised,
 * but must not be zero. MrtTrs3d and the types that start with MrtD are the double-precision versions. */
#ifndef MORTISE_MATHS_H
#define MORTISE_MATHS_H

#include "base.h"
#include "vectors.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A 3×3 matrix, as its columns: the transformed X, Y and Z axes.
typedef struct MrtMat3 {
    MrtVec3 x, y, z;
} MrtMat3;

typedef struct MrtDMat3 {
    MrtDVec3 x, y, z;
} MrtDMat3;

/// Yaw about Y, then pitch about the new X, then roll about the new Z.
typedef struct MrtEuler {
    float yaw, pitch, roll;
} MrtEuler;

typedef struct MrtDEuler {
    double yaw, pitch, roll;
} MrtDEuler;

/// A rotation about an axis through the origin.
typedef struct MrtAxisAngle {
    MrtVec3 axis;
    float degrees;
} MrtAxisAngle;

typedef struct MrtDAxisAngle {
    MrtDVec3 axis;
    double degrees;
} MrtDAxisAngle;

/// Scales a point, then rotates it, then translates it.
typedef struct MrtTrs2 {
    MrtVec2 position;
    float degrees;
    MrtVec2 scale;
} MrtTrs2;

/// The same in 3D.
typedef struct MrtTrs3 {
    MrtVec3 position;
    MrtQuat rotation;
    MrtVec3 scale;
} MrtTrs3;

typedef struct MrtTrs3d {
    MrtDVec3 position;
    MrtDQuat rotation;
    MrtDVec3 scale;
} MrtTrs3d;

/// A matrix, as its columns. Unlike the values above, it can hold shear.
typedef struct MrtAffine2 {
    MrtVec2 x, y, origin;
} MrtAffine2;

typedef struct MrtAffine3 {
    MrtVec3 x, y, z, origin;
} MrtAffine3;

/// The space in which a transform is translated or rotated: its own, its parent's or the world's.
typedef enum MrtAxes { MRT_AXES_OWN, MRT_AXES_PARENT, MRT_AXES_WORLD } MrtAxes;

/* ---- Rotations ---- */

/// Return the sine and cosine of an angle in degrees. Right angles are exact.
MRTI_API double mrt_sin_degrees(double degrees);
MRTI_API double mrt_cos_degrees(double degrees);
/// Returns the direction of (x, y) in degrees, from -180 to 180, or 0 for (0, 0).
MRTI_API double mrt_atan2_degrees(double y, double x);

/// Returns the unit quaternion for the Euler angles.
MRTI_API MrtQuat mrt_quat_from_euler(MrtEuler angles);
/// Returns pitch from -90 to 90, and yaw and roll from -180 to 180. When the pitch is ±90, roll is 0.
MRTI_API MrtEuler mrt_quat_to_euler(MrtQuat rotation);
/// The axis may have any length. Returns the identity for a zero axis.
MRTI_API MrtQuat mrt_quat_from_axis_angle(MrtVec3 axis, float degrees);
/// Returns a unit axis, and an angle from 0 to 180. The identity's axis is +X.
MRTI_API MrtAxisAngle mrt_quat_to_axis_angle(MrtQuat rotation);
/// Returns the unit quaternion for a matrix, which must be a rotation.
MRTI_API MrtQuat mrt_quat_from_mat3(MrtMat3 matrix);
/// Returns the matrix whose columns are the rotated axes.
MRTI_API MrtMat3 mrt_quat_to_mat3(MrtQuat rotation);
/// Returns the quaternion that rotates by b, and then by a.
MRTI_API MrtQuat mrt_quat_multiply(MrtQuat a, MrtQuat b);
/// Returns the inverse rotation.
MRTI_API MrtQuat mrt_quat_inverse(MrtQuat rotation);
/// Returns the vector rotated about the origin.
MRTI_API MrtVec3 mrt_quat_rotate(MrtQuat rotation, MrtVec3 vector);
/// Interpolates at constant speed along the shorter arc, from `from` at t = 0 to `to` at t = 1.
MRTI_API MrtQuat mrt_quat_slerp(MrtQuat from, MrtQuat to, float t);

/// The same calls in double precision.
MRTI_API MrtDQuat mrt_dquat_from_euler(MrtDEuler angles);
MRTI_API MrtDEuler mrt_dquat_to_euler(MrtDQuat rotation);
MRTI_API MrtDQuat mrt_dquat_from_axis_angle(MrtDVec3 axis, double degrees);
MRTI_API MrtDAxisAngle mrt_dquat_to_axis_angle(MrtDQuat rotation);
MRTI_API MrtDQuat mrt_dquat_from_mat3(MrtDMat3 matrix);
MRTI_API MrtDMat3 mrt_dquat_to_mat3(MrtDQuat rotation);
MRTI_API MrtDQuat mrt_dquat_multiply(MrtDQuat a, MrtDQuat b);
MRTI_API MrtDQuat mrt_dquat_inverse(MrtDQuat rotation);
MRTI_API MrtDVec3 mrt_dquat_rotate(MrtDQuat rotation, MrtDVec3 vector);
MRTI_API MrtDQuat mrt_dquat_slerp(MrtDQuat from, MrtDQuat to, double t);

/* ---- Transform values ---- */

/// Return the point transformed by the value. A world value converts from local space to world space.
MRTI_API MrtVec2 mrt_trs2_point(MrtTrs2 value, MrtVec2 point);
MRTI_API MrtVec3 mrt_trs3_point(MrtTrs3 value, MrtVec3 point);
MRTI_API MrtDVec3 mrt_trs3d_point(MrtTrs3d value, MrtDVec3 point);
MRTI_API MrtVec2 mrt_affine2_point(MrtAffine2 value, MrtVec2 point);
MRTI_API MrtVec3 mrt_affine3_point(MrtAffine3 value, MrtVec3 point);

/// Write the value as a column-major 4×4 matrix, for a renderer.
MRTI_API void mrt_trs2_matrix(MrtTrs2 value, float out[16]);
MRTI_API void mrt_trs3_matrix(MrtTrs3 value, float out[16]);
MRTI_API void mrt_trs3d_matrix(MrtTrs3d value, float out[16]);
MRTI_API void mrt_affine2_matrix(MrtAffine2 value, float out[16]);
MRTI_API void mrt_affine3_matrix(MrtAffine3 value, float out[16]);

/// The same, with the camera's position subtracted in double, so that distant scenes do not jitter.
MRTI_API void mrt_trs3d_relative_matrix(MrtTrs3d value, MrtDVec3 camera, float out[16]);

/* ---- Between float and double ---- */

/// Converts to double, exactly.
static inline MrtDVec3 mrt_vec3_widen(MrtVec3 v)
{
    MrtDVec3 wide = {v.x, v.y, v.z};
    return wide;
}

/// Rounds to the nearest floats.
static inline MrtVec3 mrt_dvec3_narrow(MrtDVec3 v)
{
    MrtVec3 narrow = {(float)v.x, (float)v.y, (float)v.z};
    return narrow;
}

/// Converts to double, exactly.
static inline MrtDQuat mrt_quat_widen(MrtQuat q)
{
    MrtDQuat wide = {q.x, q.y, q.z, q.w};
    return wide;
}

/// Rounds to the nearest floats. The result is not normalised again.
static inline MrtQuat mrt_dquat_narrow(MrtDQuat q)
{
    MrtQuat narrow = {(float)q.x, (float)q.y, (float)q.z, (float)q.w};
    return narrow;
}

/* ---- To and from arrays, such as cglm's vec3 and versor, whatever their alignment ---- */

/// Reads x, y and z.
static inline MrtVec3 mrt_vec3_from_array(const float array[3])
{
    MrtVec3 v = {array[0], array[1], array[2]};
    return v;
}

/// Writes x, y and z.
static inline void mrt_vec3_to_array(MrtVec3 v, float out[3])
{
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

/// Reads x, y, z and w, in that order.
static inline MrtQuat mrt_quat_from_array(const float array[4])
{
    MrtQuat q = {array[0], array[1], array[2], array[3]};
    return q;
}

/// Writes x, y, z and w, in that order.
static inline void mrt_quat_to_array(MrtQuat q, float out[4])
{
    out[0] = q.x;
    out[1] = q.y;
    out[2] = q.z;
    out[3] = q.w;
}

#ifdef __cplusplus
}
#endif

#endif
