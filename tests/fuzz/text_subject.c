#include "text_subject.h"

static MrtRole role_of(TextSubject subject)
{
    return mrt_world_type(subject.world, subject.id)->role;
}

TextSubject first_subject(MrtiWorld *w, unsigned id)
{
    TextSubject s = {.world = (MrtWorld *)w, .id = (MrtId)(id % (unsigned)mrti_end_of_relations(w->schema))};
    if (role_of(s) == MRT_ROLE_POOL) {
        MrtIter it = mrt_pool_begin(s.world, s.id);
        s.owner = mrt_iter_next(&it) ? it.entity : MRT_NULL;
    } else if (role_of(s) != MRT_ROLE_SINGLETON) {
        MrtQueryDesc desc = {.with = &s.id, .with_count = 1, .include_excluded = true};
        s.owner = mrt_query_first(s.world, &desc);
    }
    if (role_of(s) == MRT_ROLE_RELATION)
        s.target = mrt_relation_target(s.world, s.id, s.owner);
    return s;
}

size_t get_text(TextSubject s, const char *path, char *text, size_t size)
{
    switch (role_of(s)) {
    case MRT_ROLE_SINGLETON: return mrt_singleton_get_text(s.world, s.id, path, text, size);
    case MRT_ROLE_POOL: return mrt_pool_get_text(s.world, s.id, s.owner, path, text, size);
    case MRT_ROLE_RELATION: return mrt_relation_get_text(s.world, s.id, s.owner, s.target, path, text, size);
    default: return mrt_entity_get_text(s.world, s.owner, s.id, path, text, size);
    }
}

MrtStatus set_text(TextSubject s, const char *path, const char *text)
{
    switch (role_of(s)) {
    case MRT_ROLE_SINGLETON: return mrt_singleton_set_text(s.world, s.id, path, text);
    case MRT_ROLE_POOL: return mrt_pool_set_text(s.world, s.id, s.owner, path, text);
    case MRT_ROLE_RELATION: return mrt_relation_set_text(s.world, s.id, s.owner, s.target, path, text);
    default: return mrt_entity_set_text(s.world, s.owner, s.id, path, text);
    }
}
