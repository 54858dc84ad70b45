#include "base/exact.h"

#include "transform/kinds.h"

#include <float.h>

#include "maths/compose.h"

static const MrtTrs2 trs2_identity = {.scale = {1, 1}};
static const MrtTrs3 trs3_identity = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
static const MrtTrs3d trs3d_identity = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
static const MrtAffine2 affine2_identity = {.x = {1, 0}, .y = {0, 1}};
static const MrtAffine3 affine3_identity = {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}};

/* ---- Local values ---- */

static MrtTrs3d widen_trs2(const void *local)
{
    return mrti_trs2_widen(*(const MrtTrs2 *)local);
}

static MrtTrs3d widen_trs3(const void *local)
{
    return mrti_trs3_widen(*(const MrtTrs3 *)local);
}

static MrtTrs3d widen_trs3d(const void *local)
{
    return *(const MrtTrs3d *)local;
}

static void narrow_trs2(void *local, MrtTrs3d wide)
{
    *(MrtTrs2 *)local = (MrtTrs2){{(float)wide.position.x, (float)wide.position.y},
                                  mrti_wrap_degrees(2 * mrt_atan2_degrees(wide.rotation.z, wide.rotation.w)),
                                  {(float)wide.scale.x, (float)wide.scale.y}};
}

static void narrow_trs3(void *local, MrtTrs3d wide)
{
    *(MrtTrs3 *)local = (MrtTrs3){mrt_dvec3_narrow(wide.position), mrt_dquat_narrow(wide.rotation),
                                  mrt_dvec3_narrow(wide.scale)};
}

static void narrow_trs3d(void *local, MrtTrs3d wide)
{
    *(MrtTrs3d *)local = wide;
}

#define OFFSETS(Type, turn)                                                                                  \
    {                                                                                                        \
        0, offsetof(Type, turn), offsetof(Type, scale), sizeof(Type)                                         \
    }

static const MrtiLocalType trs2 = {true, &trs2_identity, OFFSETS(MrtTrs2, degrees), widen_trs2, narrow_trs2};
static const MrtiLocalType trs3 = {false, &trs3_identity, OFFSETS(MrtTrs3, rotation), widen_trs3,
                                   narrow_trs3};
static const MrtiLocalType trs3d = {false, &trs3d_identity, OFFSETS(MrtTrs3d, rotation), widen_trs3d,
                                    narrow_trs3d};

// Zero for a finite vector, and NaN for any other.
static double zero_if_finite(MrtDVec3 v)
{
    return v.x * 0 + v.y * 0 + v.z * 0;
}

bool mrti_is_valid(MrtTrs3d value)
{
    MrtDVec3 turn = {value.rotation.x, value.rotation.y, value.rotation.z};
    return zero_if_finite(value.position) + zero_if_finite(turn) + value.rotation.w * 0 +
                   zero_if_finite(value.scale) ==
               0 &&
           (value.rotation.w != 0 || !mrti_is_zero(turn));
}

// A rotation within rounding of unit length is left as it is, so that writing what was read changes no bit.
static bool is_unit(MrtDQuat q, double epsilon)
{
    return fabs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) <= 4 * epsilon;
}

static bool is_normal_trs2(const void *local)
{
    const MrtTrs2 *v = local;
    return !signbit(v->degrees) && v->degrees < 360 &&
           (v->position.x + v->position.y + v->scale.x + v->scale.y) * 0 == 0;
}

// Quick, and stricter than need be: a sum that overflows, or a length near the limit, is left to accept_trs3.
static bool is_normal_trs3(const void *local)
{
    const MrtTrs3 *v = local;
    MrtQuat q = v->rotation;
    float sum = (v->position.x + v->position.y) + (v->position.z + v->scale.x) + (v->scale.y + v->scale.z);
    return fabsf((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w) - 1 + sum * 0) <= 2 * FLT_EPSILON;
}

static bool is_normal_trs3d(const void *local)
{
    const MrtTrs3d *v = local;
    return is_unit(v->rotation, DBL_EPSILON) && zero_if_finite(v->position) + zero_if_finite(v->scale) == 0;
}

static bool accept_trs2(void *local)
{
    MrtTrs2 *value = local;
    if (zero_if_finite((MrtDVec3){value->position.x, value->position.y, value->degrees}) != 0 ||
        zero_if_finite((MrtDVec3){value->scale.x, value->scale.y, 0}) != 0)
        return false;
    value->degrees = mrti_wrap_degrees(value->degrees);
    return true;
}

static bool accept_trs3(void *local)
{
    MrtTrs3 *value = local;
    MrtDQuat rotation = mrt_quat_widen(value->rotation);
    if (!mrti_is_valid((MrtTrs3d){mrt_vec3_widen(value->position), rotation, mrt_vec3_widen(value->scale)}))
        return false;
    if (!is_unit(rotation, FLT_EPSILON))
        value->rotation = mrt_dquat_narrow(mrti_unit_quat(rotation));
    return true;
}

static bool accept_trs3d(void *local)
{
    MrtTrs3d *value = local;
    if (!mrti_is_valid(*value))
        return false;
    if (!is_unit(value->rotation, DBL_EPSILON))
        value->rotation = mrti_unit_quat(value->rotation);
    return true;
}

/* ---- From world values back to local ones ----
 *
 * These undo what composing does, rather than the ideal rotation. The two differ by a rounding that is the
 * same every time, which would move an entity the same way at each change of parent. */

MrtiFrame mrti_frame_of(const MrtiBuiltinKind *kind, const void *world)
{
    MrtiFrame frame = {kind->rule, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}}, trs3d_identity};
    if (!world) {
        frame.rule = MRTI_RULE_TRS;
    } else if (kind->rule == MRTI_RULE_AFFINE) {
        frame.matrix = kind->local->flat ? mrti_affine2_widen(*(const MrtAffine2 *)world)
                                         : mrti_affine3_widen(*(const MrtAffine3 *)world);
    } else {
        frame.parts = kind->local->widen(world);
        frame.matrix.origin = frame.parts.position;
        if (kind->rule == MRTI_RULE_MIRRORING)
            frame.matrix = mrti_affine2_widen(mrti_affine2_of(*(const MrtTrs2 *)world));
        else if (kind->rule == MRTI_RULE_TRS)
            frame.matrix = mrti_affine_of(frame.parts);
    }
    return frame;
}

// A local offset in the world's axes. In 3D, composing uses the quaternion, which is not quite of unit
// length.
static MrtDVec3 composed_offset(const MrtiFrame *frame, MrtDVec3 local)
{
    if (frame->rule != MRTI_RULE_TRS)
        return mrti_apply(frame->matrix.axes, local);
    MrtTrs3d parent = {.rotation = frame->parts.rotation, .scale = frame->parts.scale}, child;
    mrti_compose_trs3d(&child, &parent, &(MrtTrs3d){.position = local});
    return child.position;
}

MrtStatus mrti_frame_offset(const MrtiFrame *frame, MrtDVec3 world, MrtDVec3 *local)
{
    MrtDMat3 inverse;
    if (!mrti_invert(frame->matrix.axes, &inverse))
        return MRT_SINGULAR;
    MrtDVec3 estimate = mrti_apply(inverse, world);
    *local = mrti_plus(estimate, mrti_apply(inverse, mrti_minus(world, composed_offset(frame, estimate))));
    return MRT_OK;
}

MrtDQuat mrti_frame_rotation(const MrtiFrame *frame, MrtDQuat world)
{
    MrtDQuat local = mrt_dquat_multiply(mrti_conjugate(frame->parts.rotation), world);
    bool mirrored = (frame->parts.scale.x < 0) != (frame->parts.scale.y < 0);
    return frame->rule == MRTI_RULE_MIRRORING && mirrored ? mrti_conjugate(local) : local;
}

MrtStatus mrti_divide_scale(MrtDVec3 world, MrtDVec3 factors, MrtDVec3 *local)
{
    if (factors.x == 0 || factors.y == 0 || factors.z == 0)
        return MRT_SINGULAR;
    *local = (MrtDVec3){world.x / factors.x, world.y / factors.y, world.z / factors.z};
    return MRT_OK;
}

MrtStatus mrti_frame_axes(const MrtiFrame *frame, MrtDMat3 world, MrtTrs3d *local)
{
    MrtDMat3 inverse;
    if (!mrti_invert(frame->matrix.axes, &inverse))
        return MRT_SINGULAR;
    bool exact = mrti_decompose(mrti_product(inverse, world), local->scale, &local->rotation, &local->scale);
    return exact ? MRT_OK : MRT_INVALID;
}

static MrtStatus solve_local(const MrtiBuiltinKind *kind, void *local, const void *parent,
                             const MrtiFrame *wanted)
{
    MrtiFrame above = mrti_frame_of(kind, parent);
    MrtTrs3d result = kind->local->widen(local);
    MrtStatus status =
        mrti_frame_offset(&above, mrti_minus(wanted->matrix.origin, above.matrix.origin), &result.position);
    if (status == MRT_OK && kind->rule == MRTI_RULE_AFFINE) {
        status = mrti_frame_axes(&above, wanted->matrix.axes, &result);
    } else if (status == MRT_OK) {
        result.rotation = mrti_frame_rotation(&above, wanted->parts.rotation);
        status = mrti_divide_scale(wanted->parts.scale, above.parts.scale, &result.scale);
    }
    if (status == MRT_OK)
        kind->local->narrow(local, result);
    return status;
}

static MrtStatus world_to_local(const MrtiTransformKind *general, void *local, const void *parent,
                                const void *world)
{
    const MrtiBuiltinKind *kind = (const MrtiBuiltinKind *)general;
    MrtiFrame wanted = mrti_frame_of(kind, world);
    return solve_local(kind, local, parent, &wanted);
}

// The position is worked out again in double, so that the rounding of a composed value does not add up.
MrtStatus mrti_change_parent(const MrtiTransformKind *general, void *local, const void *old_parent,
                             const void *parent, const void *world)
{
    const MrtiBuiltinKind *kind = (const MrtiBuiltinKind *)general;
    MrtiFrame before = mrti_frame_of(kind, old_parent), wanted = mrti_frame_of(kind, world);
    wanted.matrix.origin =
        mrti_plus(before.matrix.origin, composed_offset(&before, kind->local->widen(local).position));
    return solve_local(kind, local, parent, &wanted);
}

/* ---- Composing ---- */

static MrtAffine3 affine3_of(MrtTrs3 local)
{
    return mrti_affine3_narrow(mrti_affine_of(mrti_trs3_widen(local)));
}

#define AS_IT_IS(local) (local)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define DEFINE_KIND(name, World, Local, local_type, rule, world_of_root, identity)                           \
    MRTI_INLINE void name##_step(void *world, const void *parent, const void *local)                         \
    {                                                                                                        \
        if (parent)                                                                                          \
            mrti_compose_##name(world, parent, local);                                                       \
        else                                                                                                 \
            *(World *)world = world_of_root(*(const Local *)local);                                          \
    }                                                                                                        \
    static void name##_compose(const MrtiTransform *t, MrtiBatch batch)                                      \
    {                                                                                                        \
        mrti_compose_batch(t, batch, name##_step, sizeof(World), sizeof(Local));                             \
    }                                                                                                        \
    static const MrtiBuiltinKind name##_kind = {{sizeof(World), &identity, name##_compose,                   \
                                                 is_normal_##local_type, accept_##local_type,                \
                                                 world_to_local},                                            \
                                                rule,                                                        \
                                                &local_type};

DEFINE_KIND(trs2, MrtTrs2, MrtTrs2, trs2, MRTI_RULE_MIRRORING, AS_IT_IS, trs2_identity)
DEFINE_KIND(trs2_additive, MrtTrs2, MrtTrs2, trs2, MRTI_RULE_ADDITIVE, AS_IT_IS, trs2_identity)
DEFINE_KIND(trs3, MrtTrs3, MrtTrs3, trs3, MRTI_RULE_TRS, AS_IT_IS, trs3_identity)
DEFINE_KIND(trs3d, MrtTrs3d, MrtTrs3d, trs3d, MRTI_RULE_TRS, AS_IT_IS, trs3d_identity)
DEFINE_KIND(affine2, MrtAffine2, MrtTrs2, trs2, MRTI_RULE_AFFINE, mrti_affine2_of, affine2_identity)
DEFINE_KIND(affine3, MrtAffine3, MrtTrs3, trs3, MRTI_RULE_AFFINE, affine3_of, affine3_identity)
// NOLINTEND(bugprone-macro-parentheses)

// Each sum of products here cancels exactly, unless one product is fused with it and so is not rounded. The
// inputs are volatile, so that the compiler cannot work the answers out by other rules.
bool mrti_arithmetic_is_exact(void)
{
    volatile float factors[] = {0.1f, 0.1f, 0.1f, 0.1f};
    MrtTrs3 parent = {.rotation = {.z = factors[0], .w = factors[1]}};
    MrtTrs3 local = {.rotation = {.x = factors[2], .y = factors[3]}}, narrow;
    mrti_compose_trs3(&narrow, &parent, &local);

    volatile double wide_factors[] = {0.1, 0.1, 0.1, 0.1};
    MrtTrs3d wide_parent = {.rotation = {.z = wide_factors[0], .w = wide_factors[1]}};
    MrtTrs3d wide_local = {.rotation = {.x = wide_factors[2], .y = wide_factors[3]}}, wide;
    mrti_compose_trs3d(&wide, &wide_parent, &wide_local);
    // The extra precision of x87 would look the same, and is allowed.
    return FLT_EVAL_METHOD == 2 || (narrow.rotation.x == 0 && wide.rotation.x == 0);
}

const MrtiTransformKind *mrti_transform_kind(const MrtiTransformInfo *info)
{
    static const MrtiBuiltinKind *const builtins[] = {
        [MRTI_TRS2] = &trs2_kind,       [MRTI_TRS2_ADDITIVE] = &trs2_additive_kind,
        [MRTI_TRS3] = &trs3_kind,       [MRTI_TRS3D] = &trs3d_kind,
        [MRTI_AFFINE2] = &affine2_kind, [MRTI_AFFINE3] = &affine3_kind};
    return info->custom ? info->custom : &builtins[info->builtin]->kind;
}
