/* Internal. The listeners of a type with `[hooks]`, as generated code registers them. */
#ifndef MORTISE_INTERNAL_HOOKS_H
#define MORTISE_INTERNAL_HOOKS_H

#include "state.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a hook is called for.
typedef struct MrtiHookSubject {
    MrtEntity owner;
    MrtEntity target; ///< The other end of a link.
    void *value;
} MrtiHookSubject;

/// One pair of the user's hooks, and the generated function that knows their signature.
typedef struct MrtiListener {
    MrtiFunction *added, *removed;
    void *context;
    void (*call)(MrtiFunction *hook, MrtiWorld *w, const MrtiHookSubject *subject, void *context);
} MrtiListener;

MRTI_API MrtStatus mrti_add_hooks(MrtiWorld *w, MrtId type_index, MrtiListener listener);
MRTI_API MrtStatus mrti_remove_hooks(MrtiWorld *w, MrtId type_index, MrtiListener listener);
MRTI_API void mrti_set_hooks(MrtiWorld *w, MrtId type_index, MrtiListener listener);

#ifdef __cplusplus
}
#endif

#endif
