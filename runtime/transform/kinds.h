/* The built-in kinds of transform. Apart from composing, they share one implementation: a value is widened to
 * an MrtTrs3d, worked on, and narrowed again. */
#ifndef MORTISE_KINDS_H
#define MORTISE_KINDS_H

#include "maths/matrices.h"
#include "mortise/internal/transform.h"

/// How a parent acts on its children.
typedef enum MrtiRule {
    MRTI_RULE_TRS,
    MRTI_RULE_MIRRORING, ///< As above, but under a mirrored parent an angle counts backwards.
    MRTI_RULE_ADDITIVE,
    MRTI_RULE_AFFINE
} MrtiRule;

/// One of the three types of local value.
typedef struct MrtiLocalType {
    bool flat;
    const void *identity;
    size_t offsets[4]; ///< Of each MrtiPart, and then of the end.
    MrtTrs3d (*widen)(const void *local);
    void (*narrow)(void *local, MrtTrs3d wide);
} MrtiLocalType;

typedef struct MrtiBuiltinKind {
    MrtiTransformKind kind;
    MrtiRule rule;
    const MrtiLocalType *local;
} MrtiBuiltinKind;

/// A parent's world value, in the form in which it acts on children.
typedef struct MrtiFrame {
    MrtiRule rule;
    MrtiAffine matrix; ///< Takes a child's local position to its world position.
    MrtTrs3d parts;    ///< Unless the rule is MRTI_RULE_AFFINE.
} MrtiFrame;

const MrtiTransformKind *mrti_transform_kind(const MrtiTransformInfo *info);

/// False if the compiler has fused multiplications with additions in spite of base/exact.h. No macro tells.
bool mrti_arithmetic_is_exact(void);

/// A faster `compose` for trs3, or NULL if this processor or compiler has none.
MrtiCompose *mrti_trs3_pair_composer(void);

/// The frame of a world value. NULL stands for the parent of a root.
MrtiFrame mrti_frame_of(const MrtiBuiltinKind *kind, const void *world);

/// As the kind's world_to_local, for an entity whose world value is to stay as it goes from one parent to
/// another.
MrtStatus mrti_change_parent(const MrtiTransformKind *general, void *local, const void *old_parent,
                             const void *parent, const void *world);

/// Whether every number is finite and the rotation is not zero.
bool mrti_is_valid(MrtTrs3d value);

/// Turns an offset in the world's axes into one in the frame's.
MrtStatus mrti_frame_offset(const MrtiFrame *frame, MrtDVec3 world, MrtDVec3 *local);
/// The local rotation that gives a world rotation. The rule must not be MRTI_RULE_AFFINE.
MrtDQuat mrti_frame_rotation(const MrtiFrame *frame, MrtDQuat world);
/// Divides a world scale by the factors that lie above it.
MrtStatus mrti_divide_scale(MrtDVec3 world, MrtDVec3 factors, MrtDVec3 *local);
/// The local rotation and scale that give some axes in the world. The scale's signs stay where they can.
MrtStatus mrti_frame_axes(const MrtiFrame *frame, MrtDMat3 world, MrtTrs3d *local);

#endif
