/* One interface over the six built-in kinds, so that a test is written once and runs on each. */
#ifndef TESTS_TRANSFORM_FIXTURE_H
#define TESTS_TRANSFORM_FIXTURE_H

#include <math.h>
#include <string.h>

#include "stage.h"
#include "support.h"

#define H 0.70710678118654752
#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

/// A 2D kind takes the degrees and a 3D kind the quaternion.
typedef struct Turn {
    double degrees;
    MrtDQuat quat;
} Turn;

/// A 2D kind ignores z, and reads it back as in the identity.
typedef struct Value {
    MrtDVec3 position;
    Turn turn;
    MrtDVec3 scale;
} Value;

/// One of the two spaces, local or world.
typedef struct Space {
    Value (*parts)(MrtEntity e); ///< Calls the three getters.
    MrtStatus (*set)(MrtEntity e, Value value);
    MrtStatus (*set_position)(MrtEntity e, MrtDVec3 position);
    MrtStatus (*set_turn)(MrtEntity e, Turn turn);
    MrtStatus (*set_scale)(MrtEntity e, MrtDVec3 scale);
} Space;

/// Room for the local or world value of any kind. What a kind does not fill is zero.
typedef struct Bits {
    unsigned char bytes[sizeof(MrtTrs3d)];
} Bits;

typedef struct Kind {
    bool flat, affine;
    MrtId id;
    Space local, world;
    Bits (*local_bits)(MrtEntity e);
    Bits (*world_bits)(MrtEntity e);
    MrtStatus (*peek)(MrtEntity e, Bits *world);
    MrtStatus (*set_two)(MrtEntity a, Value for_a, MrtEntity b, Value for_b);
    MrtStatus (*translate)(MrtEntity e, MrtDVec3 offset, MrtAxes axes);
    MrtStatus (*rotate)(MrtEntity e, Turn turn, MrtAxes axes);
    MrtStatus (*look_at)(MrtEntity e, MrtDVec3 target, MrtDVec3 up);
    MrtDVec3 (*forward)(MrtEntity e);
    MrtStatus (*add)(StageWorld *w, MrtEntity e);
    MrtStatus (*reparent)(StageWorld *w, MrtEntity child, MrtEntity parent);
    MrtStatus (*pin)(StageWorld *w, MrtEntity e);
    MrtStatus (*unpin)(StageWorld *w, MrtEntity e);
    bool (*pinned)(const StageWorld *w, MrtEntity e);
    MrtStatus (*matrix)(StageWorld *w, MrtEntity e, float out[16]);
    void (*flush)(StageWorld *w);
} Kind;

enum { TRS2, ADDITIVE, AFFINE2, TRS3, TRS3D, AFFINE3, KIND_COUNT };
extern const Kind *const kinds[KIND_COUNT];

/// Each test starts with a new world, and must end with no error unclaimed.
extern StageWorld *w;
/// The kind under test.
extern const Kind *kind;

/// Sets of kinds, for KIND_TEST.
#define ONLY(number) (1u << (number))
#define KINDS_2D (ONLY(TRS2) | ONLY(ADDITIVE) | ONLY(AFFINE2))
#define KINDS_3D (ONLY(TRS3) | ONLY(TRS3D) | ONLY(AFFINE3))
#define AFFINE_KINDS (ONLY(AFFINE2) | ONLY(AFFINE3))
#define ALL_KINDS (KINDS_2D | KINDS_3D)

/// Defines a test that runs once for each kind in a set. It sees the kind as `kind`, and its number as `_i`.
#define KIND_TEST(name, set)                                                                                 \
    static void name##_body(int _i);                                                                         \
    START_TEST(name)                                                                                         \
    {                                                                                                        \
        kind = kinds[_i];                                                                                    \
        name##_body(_i);                                                                                     \
    }                                                                                                        \
    BEFORE_MAIN(name##_register)                                                                             \
    {                                                                                                        \
        for (int i = 0; i < KIND_COUNT; i++)                                                                 \
            if (ONLY(i) & (set))                                                                             \
                register_test(name, i, i + 1);                                                               \
    }                                                                                                        \
    static void name##_body(int _i CK_ATTRIBUTE_UNUSED)

/// For FIXTURE.
void create_world(void);
void destroy_world(void);

#define VEC(x, y, z) ((MrtDVec3){x, y, z})
#define QUAT(x, y, z, w) ((MrtDQuat){x, y, z, w})
#define UP VEC(0, 1, 0)

Turn about(MrtDVec3 axis, double degrees);
Turn about_z(double degrees);
Value at(double x, double y, double z);
Value planar(double x, double y, double degrees, double scale_x, double scale_y);

/// A new entity with a transform of the kind under test.
MrtEntity place(MrtEntity parent, Value local);

double random_between(Random *random, double low, double high);
MrtDVec3 random_vector(Random *random, double low, double high);
MrtDQuat random_rotation(Random *random);

typedef enum Scaling { UNIFORM, MIRRORED, STRETCHED } Scaling;

/// A value that the kind under test can hold. MIRRORED has any signs, and STRETCHED any sizes too.
Value random_value(Random *random, Scaling scaling);

bool is_near(double a, double b, double tolerance);
bool same_vector(MrtDVec3 a, MrtDVec3 b);
/// A quaternion and its negative are the same rotation.
bool same_rotation(MrtDQuat a, MrtDQuat b);
bool same_value(Value a, Value b);
bool same_bits(Bits a, Bits b);
bool same_floats(const float *a, const float *b, size_t count);
/// Whether two objects are the same to the bit, which tells 0 from -0.
bool identical(const void *a, const void *b, size_t size);

#endif
