#include "dynamic/parts.h"

#include "mortise/internal/identity.h"
#include "store/store.h"

MrtiFeatures mrti_features_of(const MrtWorld *w)
{
    const MrtiWorld *inner = mrti_const_inner(w);
    const MrtiSchema *schema = inner->schema;
    MrtiFeatures has = {.relation = schema->relation_count != 0,
                        .hierarchy = schema->hierarchy_count != 0,
                        .transform = schema->transform_count != 0,
                        .event = schema->event_count != 0,
                        .index = inner->key_calls != NULL,
                        .tag = inner->tags != NULL,
                        .group = inner->groups != NULL};
    MRTI_EACH_ID_STORE (store, inner)
        has.list |= store->arena != NULL;
    return has;
}

MrtiStateList mrti_state_parts_of(const MrtWorld *w)
{
    MrtiFeatures has = mrti_features_of(w);
    MrtiStateList list = {{NULL}};
    MrtiGetStatePart **next = list.parts;
    MRTI_ADD_COMMON_PARTS(next, has, state);
    MRTI_ADD_PART(next, has, group, state);
    return list;
}

bool mrt_world_same_schema(const MrtWorld *a, const MrtWorld *b)
{
    return !mrti_mismatch(&mrti_const_inner(b)->identity, &mrti_const_inner(a)->identity);
}
