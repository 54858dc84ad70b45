/* The calls that only the built-in kinds have: parts, moving, turning and looking. */
#include "base/exact.h"

#include <math.h>

#include "base/report.h"
#include "transform/kinds.h"
#include "transform/transform.h"

static const MrtiBuiltinKind *kind_of(const MrtiTransform *t)
{
    return (const MrtiBuiltinKind *)t->kind;
}

static size_t part_size(const MrtiLocalType *type, MrtiPart part)
{
    return type->offsets[part + 1] - type->offsets[part];
}

static void put_part(const MrtiLocalType *type, void *whole, MrtiPart part, const void *value)
{
    memcpy((char *)whole + type->offsets[part], value, part_size(type, part));
}

static void get_part(const MrtiLocalType *type, const void *whole, MrtiPart part, void *value)
{
    memcpy(value, (const char *)whole + type->offsets[part], part_size(type, part));
}

typedef union AnyLocal {
    MrtTrs2 trs2;
    MrtTrs3 trs3;
    MrtTrs3d trs3d;
} AnyLocal;

// The identity with one part given.
static MrtTrs3d widen_part(const MrtiLocalType *type, MrtiPart part, const void *value)
{
    AnyLocal whole;
    memcpy(&whole, type->identity, type->offsets[3]);
    put_part(type, &whole, part, value);
    return type->widen(&whole);
}

static void narrow_part(const MrtiLocalType *type, MrtTrs3d wide, MrtiPart part, void *value)
{
    AnyLocal whole;
    type->narrow(&whole, wide);
    get_part(type, &whole, part, value);
}

// One entity's transform, widened for working on.
typedef struct Pose {
    MrtiTransform *t;
    MrtEntity entity;
    MrtTrs3d local;
    MrtTrs3d given;   // The caller's argument.
    MrtiFrame above;  // Set by look_up, as are the next two.
    MrtTrs3d world;   // For an affine kind with shear, the nearest.
    MrtDVec3 factors; // The world scale over the local scale.
} Pose;

static void look_up(Pose *pose)
{
    MrtiTransform *t = pose->t;
    const MrtiBuiltinKind *kind = kind_of(t);
    pose->above = mrti_frame_of(kind, mrti_source_value(t, t->sources[pose->entity.index]));
    MrtiFrame own = mrti_frame_of(kind, mrti_source_value(t, pose->entity.index));
    pose->world = kind->rule == MRTI_RULE_AFFINE ? pose->local : own.parts;
    pose->factors = pose->above.parts.scale;
    if (pose->above.rule == MRTI_RULE_AFFINE) {
        // Leaving the entity's own scale out keeps its signs, and its rotation where that scale is zero.
        MrtDMat3 axes = mrti_product(pose->above.matrix.axes, mrt_dquat_to_mat3(pose->local.rotation));
        mrti_decompose(axes, (MrtDVec3){1, 1, 1}, &pose->world.rotation, &pose->factors);
        pose->world.position = own.matrix.origin;
        pose->world.scale = mrti_each_times(pose->factors, pose->local.scale);
    }
}

static MrtStatus begin_write(Pose *pose, MrtiWorld *w, MrtId id, MrtEntity e, MrtiPart part,
                             const void *value)
{
    pose->t = mrti_transform(w, id);
    pose->entity = e;
    MrtStatus status = mrti_transform_check_write(w, pose->t, e);
    if (status != MRT_OK)
        return status;
    const MrtiLocalType *type = kind_of(pose->t)->local;
    pose->local = type->widen(mrti_local_at(pose->t, e.index));
    pose->given = widen_part(type, part, value);
    if (!mrti_is_valid(pose->given))
        return mrti_transform_refuse(w, pose->t, e, MRT_INVALID);
    if (part == MRTI_ROTATION)
        pose->given.rotation = mrti_unit_quat(pose->given.rotation);
    return MRT_OK;
}

static MrtStatus end_write(const Pose *pose, MrtiWorld *w, MrtStatus status)
{
    if (status != MRT_OK)
        return mrti_transform_refuse(w, pose->t, pose->entity, status);
    kind_of(pose->t)->local->narrow(pose->t->draft, pose->local);
    return mrti_transform_commit(w, pose->t, pose->entity);
}

static double keep_if_near_one(double factor)
{
    return fabs(factor - 1) < 1e-5 ? 1 : factor;
}

static MrtStatus set_world_rotation(Pose *pose, MrtDQuat rotation)
{
    if (pose->above.rule != MRTI_RULE_AFFINE) {
        pose->local.rotation = mrti_frame_rotation(&pose->above, rotation);
        return MRT_OK;
    }
    MrtTrs3d turned = {.scale = {1, 1, 1}};
    MrtiAffine wanted = mrti_affine_of((MrtTrs3d){.rotation = rotation, .scale = pose->factors});
    MrtStatus status = mrti_frame_axes(&pose->above, wanted.axes, &turned);
    MrtDVec3 change = {keep_if_near_one(turned.scale.x), keep_if_near_one(turned.scale.y),
                       keep_if_near_one(turned.scale.z)};
    pose->local.rotation = turned.rotation;
    pose->local.scale = mrti_each_times(pose->local.scale, change);
    return status;
}

static MrtStatus set_world_scale(Pose *pose, MrtDVec3 scale)
{
    // Rounding leaves the factors under a flattened affine parent tiny rather than zero.
    MrtDMat3 inverse;
    if (pose->above.rule == MRTI_RULE_AFFINE && !mrti_invert(pose->above.matrix.axes, &inverse))
        return MRT_SINGULAR;
    return mrti_divide_scale(scale, pose->factors, &pose->local.scale);
}

void mrti_pose_world_part(MrtiWorld *w, MrtId id, MrtEntity e, MrtiPart part, void *value)
{
    Pose pose = {.t = mrti_transform(w, id), .entity = e};
    const MrtiBuiltinKind *kind = kind_of(pose.t);
    MrtStatus status;
    const void *world = mrti_transform_world(w, id, e, &status);
    if (status != MRT_OK || kind->rule != MRTI_RULE_AFFINE) {
        get_part(kind->local, status == MRT_OK ? world : kind->local->identity, part, value);
        return;
    }
    pose.local = kind->local->widen(mrti_local_at(pose.t, e.index));
    look_up(&pose);
    narrow_part(kind->local, pose.world, part, value);
}

MrtStatus mrti_pose_set_local_part(MrtiWorld *w, MrtId id, MrtEntity e, MrtiPart part, const void *value)
{
    MrtiTransform *t = mrti_transform(w, id);
    MrtStatus status = mrti_transform_check_write(w, t, e);
    if (status != MRT_OK)
        return status;
    memcpy(t->draft, mrti_local_at(t, e.index), t->store->size);
    put_part(kind_of(t)->local, t->draft, part, value);
    return mrti_transform_commit(w, t, e);
}

MrtStatus mrti_pose_set_world_part(MrtiWorld *w, MrtId id, MrtEntity e, MrtiPart part, const void *value)
{
    Pose pose;
    MrtStatus status = begin_write(&pose, w, id, e, part, value);
    if (status != MRT_OK)
        return status;
    if (pose.t->sources[e.index] == MRTI_NONE)
        return mrti_pose_set_local_part(w, id, e, part, value);
    look_up(&pose);
    if (part == MRTI_POSITION)
        status = mrti_frame_offset(&pose.above, mrti_minus(pose.given.position, pose.above.matrix.origin),
                                   &pose.local.position);
    else if (part == MRTI_ROTATION)
        status = set_world_rotation(&pose, pose.given.rotation);
    else
        status = set_world_scale(&pose, pose.given.scale);
    return end_write(&pose, w, status);
}

// A vector in a value's own axes, which a negative scale reverses but no scale stretches.
static MrtDVec3 along_own_axes(MrtTrs3d value, MrtDVec3 vector)
{
    return mrt_dquat_rotate(value.rotation, mrti_each_times(mrti_signs(value.scale), vector));
}

static MrtStatus refuse_axes(const Pose *pose, const MrtiWorld *w, MrtAxes axes)
{
    return mrti_report(&w->desc, MRT_INVALID, pose->entity, "cannot write %s: %d is not a value of MrtAxes",
                       pose->t->store->type->name, (int)axes);
}

MrtStatus mrti_pose_translate(MrtiWorld *w, MrtId id, MrtEntity e, const void *offset, MrtAxes axes)
{
    Pose pose;
    MrtStatus status = begin_write(&pose, w, id, e, MRTI_POSITION, offset);
    if (status != MRT_OK)
        return status;
    MrtDVec3 step = pose.given.position;
    if (axes == MRT_AXES_WORLD) {
        look_up(&pose);
        status = mrti_frame_offset(&pose.above, step, &step);
    } else if (axes == MRT_AXES_OWN && kind_of(pose.t)->rule == MRTI_RULE_ADDITIVE) {
        look_up(&pose); // The parent will not turn the offset, so its share of the angle is applied here.
        step = along_own_axes(pose.world, step);
    } else if (axes == MRT_AXES_OWN) {
        step = along_own_axes(pose.local, step);
    } else if (axes != MRT_AXES_PARENT) {
        return refuse_axes(&pose, w, axes);
    }
    pose.local.position = mrti_plus(pose.local.position, step);
    return end_write(&pose, w, status);
}

MrtStatus mrti_pose_rotate(MrtiWorld *w, MrtId id, MrtEntity e, const void *turn, MrtAxes axes)
{
    Pose pose;
    MrtStatus status = begin_write(&pose, w, id, e, MRTI_ROTATION, turn);
    if (status != MRT_OK)
        return status;
    if (axes == MRT_AXES_WORLD) {
        look_up(&pose);
        status = set_world_rotation(&pose, mrt_dquat_multiply(pose.given.rotation, pose.world.rotation));
    } else if (axes == MRT_AXES_OWN) {
        pose.local.rotation = mrt_dquat_multiply(pose.local.rotation, pose.given.rotation);
    } else if (axes == MRT_AXES_PARENT) {
        pose.local.rotation = mrt_dquat_multiply(pose.given.rotation, pose.local.rotation);
    } else {
        return refuse_axes(&pose, w, axes);
    }
    return end_write(&pose, w, status);
}

// The rotation under which a value of this scale faces along a direction.
static MrtDQuat facing(bool flat, MrtDVec3 direction, MrtDVec3 up, MrtDVec3 scale)
{
    MrtDVec3 signs = mrti_signs(scale);
    if (flat) {
        double degrees = mrt_atan2_degrees(direction.y * signs.x, direction.x * signs.x);
        return mrt_dquat_from_axis_angle((MrtDVec3){0, 0, 1}, degrees);
    }
    MrtDVec3 z = mrti_unit(mrti_times(direction, -signs.z)), y = mrti_perpendicular(z, up);
    return mrt_dquat_from_mat3((MrtDMat3){mrti_cross(y, z), y, z});
}

MrtStatus mrti_pose_look_at(MrtiWorld *w, MrtId id, MrtEntity e, const void *target, const void *up)
{
    Pose pose;
    MrtStatus status = begin_write(&pose, w, id, e, MRTI_POSITION, target);
    if (status != MRT_OK)
        return status;
    const MrtiLocalType *type = kind_of(pose.t)->local;
    MrtTrs3d upward = up ? widen_part(type, MRTI_POSITION, up) : pose.given;
    if (!mrti_is_valid(upward))
        return end_write(&pose, w, MRT_INVALID);
    look_up(&pose);
    MrtDVec3 direction = mrti_minus(pose.given.position, pose.world.position), top = upward.position;
    if (mrti_is_zero(direction))
        return MRT_OK;
    if (pose.above.rule != MRTI_RULE_AFFINE)
        return end_write(&pose, w,
                         set_world_rotation(&pose, facing(type->flat, direction, top, pose.world.scale)));

    // Aiming in the parent's axes hits the target even through shear.
    status = mrti_frame_offset(&pose.above, direction, &direction);
    mrti_frame_offset(&pose.above, top, &top);
    pose.local.rotation = facing(type->flat, direction, top, pose.local.scale);
    return end_write(&pose, w, status);
}

void mrti_pose_forward(MrtiWorld *w, MrtId id, MrtEntity e, void *direction)
{
    Pose pose = {.t = mrti_transform(w, id), .entity = e};
    const MrtiLocalType *type = kind_of(pose.t)->local;
    MrtDVec3 forward = type->flat ? (MrtDVec3){1, 0, 0} : (MrtDVec3){0, 0, -1};
    MrtStatus status;
    mrti_transform_world(w, id, e, &status);
    if (status == MRT_OK) {
        pose.local = type->widen(mrti_local_at(pose.t, e.index));
        look_up(&pose);
        // Through shear the matrix tells the direction, unless a zero scale above has erased that axis.
        MrtDVec3 sheared = {0, 0, 0};
        if (pose.above.rule == MRTI_RULE_AFFINE)
            sheared = mrti_apply(pose.above.matrix.axes, along_own_axes(pose.local, forward));
        forward = mrti_is_zero(sheared) ? along_own_axes(pose.world, forward) : mrti_unit(sheared);
    }
    narrow_part(type, (MrtTrs3d){.position = forward}, MRTI_POSITION, direction);
}
