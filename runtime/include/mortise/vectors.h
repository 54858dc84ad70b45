/* The vector types of the schema language. They are consecutive scalars, with no extra alignment. */
#ifndef MORTISE_VECTORS_H
#define MORTISE_VECTORS_H

typedef struct MrtVec2 {
    float x, y;
} MrtVec2;

typedef struct MrtVec3 {
    float x, y, z;
} MrtVec3;

typedef struct MrtVec4 {
    float x, y, z, w;
} MrtVec4;

/// A rotation. The identity is {0, 0, 0, 1}.
typedef struct MrtQuat {
    float x, y, z, w;
} MrtQuat;

/// Column-major, as OpenGL takes it: m[12], m[13] and m[14] are the translation.
typedef struct MrtMat4 {
    float m[16];
} MrtMat4;

typedef struct MrtDVec2 {
    double x, y;
} MrtDVec2;

typedef struct MrtDVec3 {
    double x, y, z;
} MrtDVec3;

typedef struct MrtDVec4 {
    double x, y, z, w;
} MrtDVec4;

typedef struct MrtDQuat {
    double x, y, z, w;
} MrtDQuat;

#endif
