/* Transforms by id. */
#include "base/report.h"
#include "extras/reflect/reflect.h"
#include "mortise/dynamic_features.h"
#include "mortise/internal/transform.h"

// A schema describes only local values, so the two other types of world value are described here.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and members.
#define AXIS(Vector, member)                                                                                 \
    {                                                                                                        \
        .name = #member, .kind = MRT_KIND_FLOAT, .offset = offsetof(Vector, member), .size = sizeof(float),  \
        .count = 1                                                                                           \
    }
#define COLUMN(Matrix, member, vector)                                                                       \
    {                                                                                                        \
        .name = #member, .kind = MRT_KIND_STRUCT, .offset = offsetof(Matrix, member),                        \
        .size = sizeof(((Matrix *)0)->member), .count = 1, .type = &(vector)                                 \
    }
#define DESCRIBE(text, kind, Type, identity, table)                                                          \
    {                                                                                                        \
        .name = (text), .role = (kind), .size = sizeof(Type), .align = _Alignof(Type),                       \
        .defaults = &(identity), .fields = (table), .field_count = sizeof(table) / sizeof *(table)           \
    }
// NOLINTEND(bugprone-macro-parentheses)

static const MrtAffine2 unit_affine2 = {{1, 0}, {0, 1}, {0, 0}};
static const MrtField vec2_fields[] = {AXIS(MrtVec2, x), AXIS(MrtVec2, y)};
static const MrtType vec2_type =
    DESCRIBE("vec2", MRT_ROLE_BUILTIN, MrtVec2, unit_affine2.origin, vec2_fields);
static const MrtField affine2_fields[] = {COLUMN(MrtAffine2, x, vec2_type), COLUMN(MrtAffine2, y, vec2_type),
                                          COLUMN(MrtAffine2, origin, vec2_type)};
static const MrtType affine2_type =
    DESCRIBE("affine2", MRT_ROLE_STRUCT, MrtAffine2, unit_affine2, affine2_fields);

static const MrtAffine3 unit_affine3 = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
static const MrtField vec3_fields[] = {AXIS(MrtVec3, x), AXIS(MrtVec3, y), AXIS(MrtVec3, z)};
static const MrtType vec3_type =
    DESCRIBE("vec3", MRT_ROLE_BUILTIN, MrtVec3, unit_affine3.origin, vec3_fields);
static const MrtField affine3_fields[] = {COLUMN(MrtAffine3, x, vec3_type), COLUMN(MrtAffine3, y, vec3_type),
                                          COLUMN(MrtAffine3, z, vec3_type),
                                          COLUMN(MrtAffine3, origin, vec3_type)};
static const MrtType affine3_type =
    DESCRIBE("affine3", MRT_ROLE_STRUCT, MrtAffine3, unit_affine3, affine3_fields);

#undef AXIS
#undef COLUMN
#undef DESCRIBE

// It reports an id that is not a transform's, and returns NULL.
static const MrtiTransformInfo *transform_info(const MrtWorld *w, MrtId id)
{
    if (!mrti_check_role(w, id, MRT_ROLE_TRANSFORM))
        return NULL;
    const MrtiTransformInfo *info = mrti_const_inner(w)->schema->transforms;
    while (info->id != id)
        info++;
    return info;
}

static bool check_inverse(const MrtWorld *w, MrtEntity e, MrtId id, const char *verb)
{
    const MrtiTransformInfo *info = transform_info(w, id);
    if (info && info->lacks_inverse)
        mrti_report(&mrti_const_inner(w)->desc, MRT_INVALID, e,
                    "cannot %s %s: it is declared without `invert`", verb, mrt_world_type(w, id)->name);
    return info && !info->lacks_inverse;
}

int mrt_transform_hierarchy(const MrtWorld *w, MrtId id)
{
    const MrtiTransformInfo *info = transform_info(w, id);
    return info ? info->hierarchy : -1;
}

const MrtType *mrt_transform_world_type(const MrtWorld *w, MrtId id)
{
    const MrtiTransformInfo *info = transform_info(w, id);
    if (!info)
        return NULL;
    if (info->builtin == MRTI_AFFINE2)
        return &affine2_type;
    return info->builtin == MRTI_AFFINE3 ? &affine3_type : mrt_world_type(w, id);
}

const void *mrt_transform_world(MrtWorld *w, MrtEntity e, MrtId id)
{
    MrtStatus status = MRT_INVALID;
    const void *world = transform_info(w, id) ? mrti_transform_world(mrti_inner(w), id, e, &status) : NULL;
    return status == MRT_OK ? world : NULL;
}

MrtStatus mrt_transform_set_world(MrtWorld *w, MrtEntity e, MrtId id, const void *world)
{
    if (!check_inverse(w, e, id, "set the world value of"))
        return MRT_INVALID;
    if (!world)
        return mrti_report(&mrti_inner(w)->desc, MRT_INVALID, e, "cannot set %s: the world value is NULL",
                           mrt_world_type(w, id)->name);
    return mrti_transform_set_world(mrti_inner(w), id, e, world);
}

MrtStatus mrt_transform_reparent(MrtWorld *w, MrtEntity child, MrtId id, MrtEntity parent)
{
    return check_inverse(w, child, id, "reparent") ? mrti_transform_reparent(mrti_inner(w), id, child, parent)
                                                   : MRT_INVALID;
}

MrtStatus mrt_transform_set_pinned(MrtWorld *w, MrtEntity e, MrtId id, bool pinned)
{
    bool possible = pinned ? transform_info(w, id) != NULL : check_inverse(w, e, id, "unpin");
    return possible ? mrti_transform_set_pinned(mrti_inner(w), id, e, pinned) : MRT_INVALID;
}

bool mrt_transform_pinned(const MrtWorld *w, MrtEntity e, MrtId id)
{
    return transform_info(w, id) && mrti_transform_pinned(mrti_const_inner(w), id, e);
}
