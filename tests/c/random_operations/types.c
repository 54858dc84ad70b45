#include "types.h"

#define DEFINE_CALLS(name, Name)                                                                             \
    static int *name##_add(SampleWorld *w, MrtEntity e)                                                      \
    {                                                                                                        \
        return (int *)sample_##name##_add(w, e);                                                             \
    }                                                                                                        \
    static int *name##_set(SampleWorld *w, MrtEntity e, int value)                                           \
    {                                                                                                        \
        return (int *)sample_##name##_set(w, e, (Sample##Name){value});                                      \
    }                                                                                                        \
    static int *name##_edit(SampleWorld *w, MrtEntity e)                                                     \
    {                                                                                                        \
        return (int *)sample_##name##_edit(w, e);                                                            \
    }                                                                                                        \
    static const int *name##_get(const SampleWorld *w, MrtEntity e)                                          \
    {                                                                                                        \
        return (const int *)sample_##name##_get(w, e);                                                       \
    }

DEFINE_CALLS(packed, Packed)
DEFINE_CALLS(direct, Direct)
DEFINE_CALLS(tracked, Tracked)
DEFINE_CALLS(rare, Rare)
DEFINE_CALLS(hooked_packed, HookedPacked)
DEFINE_CALLS(hooked_direct, HookedDirect)

#define PRESENCE(name)                                                                                       \
    .has = sample_##name##_has, .remove = sample_##name##_remove, .count = sample_##name##_count
#define COMPONENT(name)                                                                                      \
    PRESENCE(name), .add = name##_add, .set = name##_set, .edit = name##_edit, .get = name##_get

const Type types[TYPE_COUNT] = {
    [SAMPLE_ID_PACKED] = {COMPONENT(packed)},
    [SAMPLE_ID_DIRECT] = {COMPONENT(direct)},
    [SAMPLE_ID_TRACKED] = {COMPONENT(tracked), .changed = sample_tracked_changed},
    [SAMPLE_ID_RARE] = {COMPONENT(rare), .changed = sample_rare_changed},
    [SAMPLE_ID_HOOKED_PACKED] = {COMPONENT(hooked_packed), .hooked = true},
    [SAMPLE_ID_HOOKED_DIRECT] = {COMPONENT(hooked_direct), .hooked = true},
    [SAMPLE_ID_MARKED] = {PRESENCE(marked), .add_tag = sample_marked_add},
    [SAMPLE_ID_HIDDEN] = {PRESENCE(hidden), .add_tag = sample_hidden_add},
};
