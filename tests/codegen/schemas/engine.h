/* Outside types in the shapes that libraries give them. The first few stand in for raylib's. */
#ifndef ENGINE_H
#define ENGINE_H

#include <stdint.h>

// clang-format off
typedef struct Vector2 { float x, y; } Vector2;
typedef struct Vector3 { float x, y, z; } Vector3;
typedef struct Color { unsigned char r, g, b, a; } Color;
typedef struct Matrix { float m0, m4, m8, m12, m1, m5, m9, m13, m2, m6, m10, m14, m3, m7, m11, m15; } Matrix;
typedef struct Camera3D { Vector3 position, target, up; float fovy; int projection; } Camera3D;
typedef enum { KEY_NULL, KEY_A = 65, KEY_B } KeyboardKey;

typedef uint8_t TeamId;
typedef float Metres;
typedef void *Address;
typedef struct { uint32_t id; } ImageId;
typedef struct { int x, y, z; } Cell;
typedef struct { float w, x, y, z; } Rotor;
typedef struct { float weight; char grade, hidden; } Padded;
typedef struct { char grade, hidden; float weight; } Gapped;
typedef struct { float *samples; } Wave;
typedef union { int32_t small_one; double large_one; } Either;
enum Blend { BLEND_NONE, BLEND_ADD };
struct Sprite { enum Blend blend; ImageId image; Color corners[2]; void *user; };
// clang-format on

#endif
