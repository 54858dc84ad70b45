/* A parent's world value times a child's local value, for each built-in kind. The order of every operation is
 * part of the contract: it decides the bits. */
#ifndef MORTISE_COMPOSE_H
#define MORTISE_COMPOSE_H

#include <math.h>
#include <string.h>

#include "maths/matrices.h"
#include "mortise/internal/compiler.h"

/// The same direction, in [0, 360).
static inline float mrti_wrap_degrees(double degrees)
{
    if (!(degrees > -360 && degrees < 720))
        degrees = fmod(degrees, 360);
    if (degrees >= 360)
        degrees -= 360;
    float wrapped = (float)(degrees <= 0 ? degrees + 360 : degrees);
    return wrapped == 360 ? 0 : wrapped;
}

static inline MrtVec2 mrti_plane_apply(MrtVec2 x, MrtVec2 y, MrtVec2 v)
{
    return (MrtVec2){x.x * v.x + y.x * v.y, x.y * v.x + y.y * v.y};
}

static inline MrtAffine2 mrti_affine2_of(MrtTrs2 value)
{
    MrtDVec2 d = mrti_direction(value.degrees);
    float cosine = (float)d.x, sine = (float)d.y;
    return (MrtAffine2){{cosine * value.scale.x, sine * value.scale.x},
                        {(0 - sine) * value.scale.y, cosine * value.scale.y},
                        value.position};
}

static inline MrtVec2 mrti_plane_point(MrtAffine2 m, MrtVec2 point)
{
    MrtVec2 offset = mrti_plane_apply(m.x, m.y, point);
    return (MrtVec2){m.origin.x + offset.x, m.origin.y + offset.y};
}

static inline void mrti_compose_trs2_additive(MrtTrs2 *out, const MrtTrs2 *parent, const MrtTrs2 *local)
{
    *out = (MrtTrs2){{parent->position.x + local->position.x, parent->position.y + local->position.y},
                     mrti_wrap_degrees((double)parent->degrees + local->degrees),
                     {parent->scale.x * local->scale.x, parent->scale.y * local->scale.y}};
}

static inline void mrti_compose_trs2(MrtTrs2 *out, const MrtTrs2 *parent, const MrtTrs2 *local)
{
    MrtTrs2 seen = *local;
    if ((parent->scale.x < 0) != (parent->scale.y < 0))
        seen.degrees = -seen.degrees;
    mrti_compose_trs2_additive(out, parent, &seen);
    out->position = mrti_plane_point(mrti_affine2_of(*parent), local->position);
}

static inline void mrti_compose_affine2(MrtAffine2 *out, const MrtAffine2 *parent, const MrtTrs2 *local)
{
    MrtAffine2 own = mrti_affine2_of(*local);
    *out = (MrtAffine2){mrti_plane_apply(parent->x, parent->y, own.x),
                        mrti_plane_apply(parent->x, parent->y, own.y), mrti_plane_point(*parent, own.origin)};
}

static inline MrtAffine3 mrti_affine3_narrow(MrtiAffine m)
{
    return (MrtAffine3){mrt_dvec3_narrow(m.axes.x), mrt_dvec3_narrow(m.axes.y), mrt_dvec3_narrow(m.axes.z),
                        mrt_dvec3_narrow(m.origin)};
}

static inline void mrti_compose_affine3(MrtAffine3 *out, const MrtAffine3 *parent, const MrtTrs3 *local)
{
    MrtiAffine above = mrti_affine3_widen(*parent), own = mrti_affine_of(mrti_trs3_widen(*local));
    *out = mrti_affine3_narrow((MrtiAffine){mrti_product(above.axes, own.axes),
                                            mrti_plus(above.origin, mrti_apply(above.axes, own.origin))});
}

// One text for both precisions. The offset v is turned as v + w t + q × t, where t = 2 q × v.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define MRTI_DEFINE_COMPOSE_TRS3(name, Trs, Vec, Quat)                                                       \
    static inline void name(Trs *out, const Trs *parent, const Trs *local)                                   \
    {                                                                                                        \
        Quat q = parent->rotation, r = local->rotation;                                                      \
        Vec p = parent->position, s = parent->scale, k = local->scale;                                       \
        Vec v = {s.x * local->position.x, s.y * local->position.y, s.z * local->position.z};                 \
        Vec c = {q.y * v.z - q.z * v.y, q.z * v.x - q.x * v.z, q.x * v.y - q.y * v.x};                       \
        Vec t = {c.x + c.x, c.y + c.y, c.z + c.z};                                                           \
        out->position.x = p.x + ((v.x + q.w * t.x) + (q.y * t.z - q.z * t.y));                               \
        out->position.y = p.y + ((v.y + q.w * t.y) + (q.z * t.x - q.x * t.z));                               \
        out->position.z = p.z + ((v.z + q.w * t.z) + (q.x * t.y - q.y * t.x));                               \
        out->rotation.x = (q.w * r.x - q.z * r.y) + (q.x * r.w + q.y * r.z);                                 \
        out->rotation.y = (q.w * r.y - q.x * r.z) + (q.y * r.w + q.z * r.x);                                 \
        out->rotation.z = (q.w * r.z - q.y * r.x) + (q.z * r.w + q.x * r.y);                                 \
        out->rotation.w = (q.w * r.w - q.z * r.z) + -(q.x * r.x + q.y * r.y);                                \
        out->scale = (Vec){s.x * k.x, s.y * k.y, s.z * k.z};                                                 \
    }

MRTI_DEFINE_COMPOSE_TRS3(mrti_compose_trs3d, MrtTrs3d, MrtDVec3, MrtDQuat)
MRTI_DEFINE_COMPOSE_TRS3(mrti_compose_trs3_scalar, MrtTrs3, MrtVec3, MrtQuat)
// NOLINTEND(bugprone-macro-parentheses)

#if defined(__GNUC__) && (defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__))

typedef float MrtiLanes __attribute__((vector_size(16)));
typedef uint32_t MrtiLaneBits __attribute__((vector_size(16)));

// Shuffling as integers lets x86 use the instruction that keeps its source.
#if defined(__clang__)
#define MRTI_PICK(v, a, b, c, d) __builtin_shufflevector(v, v, a, b, c, d)
#else
#define MRTI_PICK(v, a, b, c, d) ((MrtiLanes)__builtin_shuffle((MrtiLaneBits)(v), (MrtiLaneBits){a, b, c, d}))
#endif

MRTI_INLINE MrtiLanes mrti_load_lanes(const MrtTrs3 *value, size_t offset)
{
    MrtiLanes lanes;
    memcpy(&lanes, (const char *)value + offset, sizeof lanes);
    return lanes;
}

MRTI_INLINE void mrti_store_lanes(MrtTrs3 *value, size_t offset, MrtiLanes lanes)
{
    memcpy((char *)value + offset, &lanes, sizeof lanes);
}

// The scalar form, lane for lane, for vectors that hold one value or two. It uses `out`, `parent`, `local`
// and `sign_of_w`. Each part is read as four floats that lie within the struct, and written in an order that
// leaves the spare lanes overwritten. NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and
// names.
#define MRTI_COMPOSE_LANES(Lanes, Bits, load, store, PICK)                                                   \
    enum { ROTATION = offsetof(MrtTrs3, rotation), SCALE = offsetof(MrtTrs3, scale) - sizeof(float) };       \
    Lanes q = load(parent, ROTATION), r = load(local, ROTATION), s = load(parent, SCALE);                    \
    Lanes q_yzx = PICK(q, 1, 2, 0, 1), q_zxy = PICK(q, 2, 0, 1, 2), q_w = PICK(q, 3, 3, 3, 3);               \
    Lanes v = PICK(s, 1, 2, 3, 0) * load(local, 0);                                                          \
    Lanes c = q_yzx * PICK(v, 2, 0, 1, 3) - q_zxy * PICK(v, 1, 2, 0, 3), t = c + c;                          \
    Lanes turned = (v + q_w * t) + (q_yzx * PICK(t, 2, 0, 1, 3) - q_zxy * PICK(t, 1, 2, 0, 3));              \
    Lanes position = load(parent, 0) + turned;                                                               \
    Lanes sum = PICK(q, 0, 1, 2, 0) * PICK(r, 3, 3, 3, 0) + q_yzx * PICK(r, 2, 0, 1, 1);                     \
    Lanes rotation = (q_w * r - q_zxy * PICK(r, 1, 2, 0, 2)) + (Lanes)((Bits)sum ^ sign_of_w);               \
    Lanes scale = s * load(local, SCALE);                                                                    \
    store(out, 0, position);                                                                                 \
    store(out, SCALE, scale);                                                                                \
    store(out, ROTATION, rotation)
// NOLINTEND(bugprone-macro-parentheses)

MRTI_INLINE void mrti_compose_trs3(MrtTrs3 *out, const MrtTrs3 *parent, const MrtTrs3 *local)
{
    const MrtiLaneBits sign_of_w = {0, 0, 0, 0x80000000u};
    MRTI_COMPOSE_LANES(MrtiLanes, MrtiLaneBits, mrti_load_lanes, mrti_store_lanes, MRTI_PICK);
}

#else
#define mrti_compose_trs3 mrti_compose_trs3_scalar
#endif

#endif
