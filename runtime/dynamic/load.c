/* Loading a world of any schema. */
#include "dynamic/parts.h"
#include "mortise/internal/extras.h"

typedef struct LoadList {
    MrtiGetLoadPart *parts[MRTI_MAX_SUBSYSTEMS + 1];
} LoadList;

static LoadList load_parts_of(const MrtWorld *w)
{
    MrtiFeatures has = mrti_features_of(w);
    LoadList list = {{NULL}};
    MrtiGetLoadPart **next = list.parts;
    MRTI_ADD_COMMON_PARTS(next, has, load);
    MRTI_ADD_PART(next, has, group, load);
    return list;
}

MrtStatus mrt_world_load(MrtWorld *w, const char *path)
{
    return mrti_world_load(mrti_inner(w), path, mrti_state_parts_of(w).parts, load_parts_of(w).parts);
}

MrtStatus mrt_world_load_memory(MrtWorld *w, const void *data, size_t size)
{
    return mrti_world_load_memory(mrti_inner(w), data, size, mrti_state_parts_of(w).parts,
                                  load_parts_of(w).parts);
}

MrtStatus mrt_world_load_with(MrtWorld *w, const MrtLoadDesc *desc)
{
    return mrti_world_load_with(mrti_inner(w), desc, mrti_state_parts_of(w).parts, load_parts_of(w).parts);
}

static MrtStatus call_any_migration(MrtiFunction *migrate, MrtiWorld *loaded, MrtMigration *migration)
{
    return ((MrtStatus(*)(MrtWorld *, MrtMigration *))migrate)((MrtWorld *)loaded, migration);
}

MrtStatus mrt_world_migrate(MrtWorld *w, const MrtLoadDesc *desc,
                            MrtStatus (*migrate)(MrtWorld *loaded, MrtMigration *migration))
{
    MrtiMigrator migrator = {call_any_migration, (MrtiFunction *)migrate};
    return mrti_world_migrate(mrti_inner(w), desc, migrator, mrti_state_parts_of(w).parts,
                              load_parts_of(w).parts);
}
