/* One way to reach every value of a world, whatever the role of its type. */
#ifndef MORTISE_INSPECTOR_TARGET_H
#define MORTISE_INSPECTOR_TARGET_H

#include "../base/text.h"

#include <mortise/mortise.h>

namespace mrti_inspector
{

struct Target {
    MrtId id;
    MrtEntity owner; ///< The entity, or a pool's key. For an event, its index is the position in the queue.
    MrtEntity other; ///< The other end of a link.
};

bool operator==(const Target &a, const Target &b);

/// Whether it is a component, a tag, a transform or a list.
bool is_entity_type(const MrtType *type);

/// NULL if there is none, or its type has no fields.
const void *target_value(const MrtWorld *w, Target target);

/// Writes a part of the value, and returns its full length, as mrt_entity_get_text does.
size_t target_text(const MrtWorld *w, Target target, const char *path, char *text, size_t size);
MrtStatus set_target_text(MrtWorld *w, Target target, const char *path, const char *text);

/// Gets all the text of a part of the value: "" for a tag, and absent if the entity lacks the type. Returns
/// false if there is no memory.
bool copy_target_text(const MrtWorld *w, Target target, const char *path, Text &text);

/// The reverse of copy_target_text, so it may add or remove the type.
MrtStatus restore_target_text(MrtWorld *w, Target target, const char *path, const char *text);

/// Such as "Pose.position.x".
Line describe_path(const MrtWorld *w, MrtId id, const char *path);

} // namespace mrti_inspector

#endif
