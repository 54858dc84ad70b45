#include "transform_fixture.h"

StageWorld *w;
const Kind *kind;

/* ---- To and from each kind's own types. The suffix is 2, 3 or 3d. ---- */

static MrtVec2 to_vector2(MrtDVec3 v)
{
    return (MrtVec2){(float)v.x, (float)v.y};
}

#define to_vector3(v) mrt_dvec3_narrow(v)
#define to_vector3d(v) (v)
#define to_turn2(turn) ((float)(turn).degrees)
#define to_turn3(turn) mrt_dquat_narrow((turn).quat)
#define to_turn3d(turn) ((turn).quat)
#define to_trs(n, v) ((MrtTrs##n){to_vector##n((v).position), to_turn##n((v).turn), to_vector##n((v).scale)})

static MrtDVec3 from_vector2(MrtVec2 v, double z)
{
    return VEC(v.x, v.y, z);
}

#define from_vector3(v, z) mrt_vec3_widen(v)
#define from_vector3d(v, z) (v)
#define from_turn2(degrees) about_z(degrees)
#define from_turn3(q) ((Turn){0, mrt_quat_widen(q)})
#define from_turn3d(q) ((Turn){0, q})

static MrtAffine2 to_affine2(MrtTrs2 value)
{
    float m[16];
    mrt_trs2_matrix(value, m);
    return (MrtAffine2){{m[0], m[1]}, {m[4], m[5]}, {m[12], m[13]}};
}

static MrtAffine3 to_affine3(MrtTrs3 value)
{
    float m[16];
    mrt_trs3_matrix(value, m);
    return (MrtAffine3){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

#define AS_IT_IS(value) (value)
#define AIM2(target, up) to_vector2(target)
#define AIM3(target, up) to_vector3(target), to_vector3(up)
#define AIM3d(target, up) target, up

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
#define DEFINE_SPACE(name, space, n, angle, Whole, to_whole)                                                 \
    static Value name##_##space##_parts(MrtEntity e)                                                         \
    {                                                                                                        \
        return (Value){from_vector##n(stage_##name##_##space##_position(w, e), 0),                           \
                       from_turn##n(stage_##name##_##space##_##angle(w, e)),                                 \
                       from_vector##n(stage_##name##_##space##_scale(w, e), 1)};                             \
    }                                                                                                        \
    static MrtStatus name##_##space##_set(MrtEntity e, Value value)                                          \
    {                                                                                                        \
        return stage_##name##_set_##space(w, e, to_whole(to_trs(n, value)));                                 \
    }                                                                                                        \
    static MrtStatus name##_##space##_position(MrtEntity e, MrtDVec3 position)                               \
    {                                                                                                        \
        return stage_##name##_set_##space##_position(w, e, to_vector##n(position));                          \
    }                                                                                                        \
    static MrtStatus name##_##space##_turn(MrtEntity e, Turn turn)                                           \
    {                                                                                                        \
        return stage_##name##_set_##space##_##angle(w, e, to_turn##n(turn));                                 \
    }                                                                                                        \
    static MrtStatus name##_##space##_scale(MrtEntity e, MrtDVec3 scale)                                     \
    {                                                                                                        \
        return stage_##name##_set_##space##_scale(w, e, to_vector##n(scale));                                \
    }                                                                                                        \
    static Bits name##_##space##_bits(MrtEntity e)                                                           \
    {                                                                                                        \
        Whole value = stage_##name##_##space(w, e);                                                          \
        Bits bits = {{0}};                                                                                   \
        memcpy(&bits, &value, sizeof value);                                                                 \
        return bits;                                                                                         \
    }

#define SPACE(name)                                                                                          \
    {                                                                                                        \
        name##_parts, name##_set, name##_position, name##_turn, name##_scale                                 \
    }

#define DEFINE_KIND(name, ID, n, angle, World, to_world)                                                     \
    DEFINE_SPACE(name, local, n, angle, MrtTrs##n, AS_IT_IS)                                                 \
    DEFINE_SPACE(name, world, n, angle, World, to_world)                                                     \
    static MrtStatus name##_peek(MrtEntity e, Bits *world)                                                   \
    {                                                                                                        \
        World value;                                                                                         \
        memcpy(&value, world, sizeof value);                                                                 \
        MrtStatus status = stage_##name##_peek(w, e, &value);                                                \
        memcpy(world, &value, sizeof value);                                                                 \
        return status;                                                                                       \
    }                                                                                                        \
    static MrtStatus name##_set_two(MrtEntity a, Value for_a, MrtEntity b, Value for_b)                      \
    {                                                                                                        \
        MrtTrs##n values[] = {to_trs(n, for_a), to_trs(n, for_b)};                                           \
        return stage_##name##_set_locals(w, (MrtEntity[]){a, b}, values, 2);                                 \
    }                                                                                                        \
    static MrtStatus name##_translate(MrtEntity e, MrtDVec3 offset, MrtAxes axes)                            \
    {                                                                                                        \
        return stage_##name##_translate(w, e, to_vector##n(offset), axes);                                   \
    }                                                                                                        \
    static MrtStatus name##_rotate(MrtEntity e, Turn turn, MrtAxes axes)                                     \
    {                                                                                                        \
        return stage_##name##_rotate(w, e, to_turn##n(turn), axes);                                          \
    }                                                                                                        \
    static MrtStatus name##_look_at(MrtEntity e, MrtDVec3 target, MrtDVec3 up)                               \
    {                                                                                                        \
        (void)up;                                                                                            \
        return stage_##name##_look_at(w, e, AIM##n(target, up));                                             \
    }                                                                                                        \
    static MrtDVec3 name##_forward(MrtEntity e)                                                              \
    {                                                                                                        \
        return from_vector##n(stage_##name##_forward(w, e), 0);                                              \
    }                                                                                                        \
    static const Kind name##_kind = {ID < TRS3,                                                              \
                                     ID == AFFINE2 || ID == AFFINE3,                                         \
                                     STAGE_ID_##ID,                                                          \
                                     SPACE(name##_local),                                                    \
                                     SPACE(name##_world),                                                    \
                                     name##_local_bits,                                                      \
                                     name##_world_bits,                                                      \
                                     name##_peek,                                                            \
                                     name##_set_two,                                                         \
                                     name##_translate,                                                       \
                                     name##_rotate,                                                          \
                                     name##_look_at,                                                         \
                                     name##_forward,                                                         \
                                     stage_##name##_add,                                                     \
                                     stage_##name##_reparent,                                                \
                                     stage_##name##_pin,                                                     \
                                     stage_##name##_unpin,                                                   \
                                     stage_##name##_pinned,                                                  \
                                     stage_##name##_matrix,                                                  \
                                     stage_##name##_flush};

DEFINE_KIND(trs2, TRS2, 2, degrees, MrtTrs2, AS_IT_IS)
DEFINE_KIND(additive, ADDITIVE, 2, degrees, MrtTrs2, AS_IT_IS)
DEFINE_KIND(affine2, AFFINE2, 2, degrees, MrtAffine2, to_affine2)
DEFINE_KIND(trs3, TRS3, 3, rotation, MrtTrs3, AS_IT_IS)
DEFINE_KIND(trs3d, TRS3D, 3d, rotation, MrtTrs3d, AS_IT_IS)
DEFINE_KIND(affine3, AFFINE3, 3, rotation, MrtAffine3, to_affine3)
// NOLINTEND(bugprone-macro-parentheses)

const Kind *const kinds[KIND_COUNT] = {&trs2_kind, &additive_kind, &affine2_kind,
                                       &trs3_kind, &trs3d_kind,    &affine3_kind};

/* ---- Fixture ---- */

void create_world(void)
{
    errors = (Errors){0};
    w = stage_world_create(&(MrtWorldDesc){.capacity = 4096, .on_error = record_error});
    require(w);
}

void destroy_world(void)
{
    stage_world_destroy(w);
    ck_assert_msg(errors.count == 0, "Unclaimed: %s", errors.message);
}

/* ---- Values ---- */

Turn about(MrtDVec3 axis, double degrees)
{
    double half = degrees * RADIANS_PER_DEGREE / 2;
    return (Turn){degrees, {axis.x * sin(half), axis.y * sin(half), axis.z * sin(half), cos(half)}};
}

Turn about_z(double degrees)
{
    return about(VEC(0, 0, 1), degrees);
}

Value at(double x, double y, double z)
{
    return (Value){{x, y, z}, about_z(0), {1, 1, 1}};
}

Value planar(double x, double y, double degrees, double scale_x, double scale_y)
{
    return (Value){{x, y, 0}, about_z(degrees), {scale_x, scale_y, 1}};
}

MrtEntity place(MrtEntity parent, Value local)
{
    MrtEntity e = stage_entity_create(w);
    require(kind->add(w, e) == MRT_OK);
    require(stage_scene_set_parent(w, e, parent) == MRT_OK);
    require(kind->local.set(e, local) == MRT_OK);
    return e;
}

double random_between(Random *random, double low, double high)
{
    return low + (high - low) * random_below(random, 1u << 30) / (1u << 30);
}

MrtDVec3 random_vector(Random *random, double low, double high)
{
    MrtDVec3 v;
    v.x = random_between(random, low, high);
    v.y = random_between(random, low, high);
    v.z = random_between(random, low, high);
    return v;
}

MrtDQuat random_rotation(Random *random)
{
    MrtDVec3 v = random_vector(random, -1, 1);
    double real = random_between(random, -1, 1);
    double length = sqrt(v.x * v.x + v.y * v.y + v.z * v.z + real * real);
    return QUAT(v.x / length, v.y / length, v.z / length, real / length);
}

Value random_value(Random *random, Scaling scaling)
{
    Value value = {.position = random_vector(random, -3, 3)};
    MrtDVec3 size = random_vector(random, 0.7, 1.4), sign = random_vector(random, -1, 2);
    if (scaling != STRETCHED)
        size.y = size.z = size.x;
    if (scaling != UNIFORM)
        size = VEC(copysign(size.x, sign.x), copysign(size.y, sign.y), copysign(size.z, sign.z));
    if (kind->flat)
        return planar(value.position.x, value.position.y, random_between(random, 0, 360), size.x, size.y);
    value.turn.quat = random_rotation(random);
    value.scale = size;
    return value;
}

/* ---- Comparing ---- */

static const double rounding = 5e-5;

bool is_near(double a, double b, double tolerance)
{
    return fabs(a - b) <= tolerance;
}

bool same_vector(MrtDVec3 a, MrtDVec3 b)
{
    return is_near(a.x, b.x, rounding) && is_near(a.y, b.y, rounding) && is_near(a.z, b.z, rounding);
}

bool same_rotation(MrtDQuat a, MrtDQuat b)
{
    double sign = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -1 : 1;
    return same_vector(VEC(a.x, a.y, a.z), VEC(sign * b.x, sign * b.y, sign * b.z)) &&
           is_near(a.w, sign * b.w, rounding);
}

bool same_value(Value a, Value b)
{
    return same_vector(a.position, b.position) && same_rotation(a.turn.quat, b.turn.quat) &&
           same_vector(a.scale, b.scale);
}

bool same_floats(const float *a, const float *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!is_near(a[i], b[i], rounding))
            return false;
    return true;
}

bool identical(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

bool same_bits(Bits a, Bits b)
{
    return identical(&a, &b, sizeof a);
}
