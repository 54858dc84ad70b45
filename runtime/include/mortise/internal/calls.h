/* Internal. The calls that generated code forwards to. The generated header states their contracts. */
#ifndef MORTISE_INTERNAL_CALLS_H
#define MORTISE_INTERNAL_CALLS_H

#include "state.h"

#ifdef __cplusplus
extern "C" {
#endif

MRTI_API size_t mrti_world_size(const MrtiSchema *schema, const MrtWorldDesc *desc);
MRTI_API MrtiWorld *mrti_world_create(const MrtiSchema *schema, const MrtWorldDesc *desc);
MRTI_API void mrti_world_destroy(MrtiWorld *w);
MRTI_API MrtStatus mrti_world_clear(MrtiWorld *w);
MRTI_API MrtStatus mrti_world_sweep(MrtiWorld *w);
MRTI_API MrtStatus mrti_world_tidy(MrtiWorld *w);
MRTI_API MrtTick mrti_world_tick(MrtiWorld *w);

MRTI_API MrtEntity mrti_entity_create(MrtiWorld *w);
/// The mask has only ids of the schema.
MRTI_API MrtStatus mrti_entity_spawn(MrtiWorld *w, const uint64_t *mask, size_t count, MrtEntity *out);
MRTI_API MrtStatus mrti_entity_destroy(MrtiWorld *w, MrtEntity e);
MRTI_API MrtStatus mrti_entity_destroy_later(MrtiWorld *w, MrtEntity e);
/// Adds the entity's types to the mask, without the tags that it inherits.
MRTI_API void mrti_entity_mask(const MrtiWorld *w, MrtEntity e, uint64_t *mask);
MRTI_API void mrti_refuse_mask(const MrtiWorld *w);

MRTI_API MrtString mrti_string_intern(MrtiWorld *w, const char *text);
MRTI_API MrtString mrti_string_find(const MrtiWorld *w, const char *text);
MRTI_API const char *mrti_string_text(const MrtiWorld *w, MrtString string);

/// Whether a value may be added or overwritten now. Reports it if not.
MRTI_API MrtStatus mrti_check_add(const MrtiWorld *w, const MrtiStore *store, MrtEntity owner);
/// The general `set` for a component or a pool, or the general `add` if `value` is NULL.
MRTI_API void *mrti_store_set(MrtiWorld *w, MrtiStore *store, MrtEntity owner, const void *value);
/// The general `add` for a tag.
MRTI_API MrtStatus mrti_store_add_tag(MrtiWorld *w, MrtiStore *store, MrtEntity e);
/// The general `remove` for a component or a tag.
MRTI_API MrtStatus mrti_store_remove(MrtiWorld *w, MrtiStore *store, MrtEntity owner);

MRTI_API MrtEntity mrti_pool_insert(MrtiWorld *w, MrtiStore *pool, const void *value);
MRTI_API MrtStatus mrti_pool_erase(MrtiWorld *w, MrtiStore *pool, MrtEntity key);

typedef struct MrtiPack {
    void *values;
    const void *owners;
    size_t count;
} MrtiPack;

/// A user's typed comparison, and the generated function that knows how to call it.
typedef struct MrtiComparison {
    int (*call)(MrtiFunction *compare, const void *a, const void *b, void *context);
    MrtiFunction *compare;
    void *context;
} MrtiComparison;

MRTI_API MrtiPack mrti_pack(MrtiWorld *w, MrtiStore *store);
MRTI_API MrtStatus mrti_sort(MrtiWorld *w, MrtiStore *store, MrtiComparison comparison);

#ifdef __cplusplus
}
#endif

#endif
