/* Finding and spawning a prefab by its name. */
#include <stdlib.h>
#include <string.h>

#include "base/report.h"
#include "mortise/dynamic_features.h"
#include "mortise/internal/prefab.h"

const MrtPrefab *mrt_world_prefab(const MrtWorld *w, int number)
{
    return number >= 0 && number < ((const MrtiWorld *)w)->schema->prefab_count ? mrti_prefab(w, number)
                                                                                : NULL;
}

static int compare_prefab_name(const void *name, const void *prefab)
{
    return strcmp(name, ((const MrtPrefab *)prefab)->name);
}

const MrtPrefab *mrt_world_find_prefab(const MrtWorld *w, const char *name)
{
    const MrtiSchema *schema = ((const MrtiWorld *)w)->schema;
    if (!name || schema->prefab_count == 0)
        return NULL;
    const MrtPrefab *found =
        bsearch(name, schema->prefabs, (size_t)schema->prefab_count, sizeof *found, compare_prefab_name);
    for (int i = 0; !found && i < schema->prefab_count; i++)
        if (schema->prefabs[i].was && strcmp(schema->prefabs[i].was, name) == 0)
            found = &schema->prefabs[i];
    return found;
}

static const MrtPrefab *prefab_to_spawn(MrtWorld *w, const char *name)
{
    const MrtWorldDesc *desc = &((MrtiWorld *)w)->desc;
    const MrtPrefab *prefab = mrt_world_find_prefab(w, name);
    if (!name)
        mrti_report(desc, MRT_INVALID, MRT_NULL, "cannot spawn a prefab: the name is NULL");
    else if (!prefab)
        mrti_report(desc, MRT_INVALID, MRT_NULL, "cannot spawn \"%.128s\": no prefab has that name", name);
    return prefab;
}

MrtEntity mrt_entity_spawn_prefab(MrtWorld *w, const char *name)
{
    const MrtPrefab *prefab = prefab_to_spawn(w, name);
    return prefab ? mrti_prefab_spawn((MrtiWorld *)w, prefab, NULL) : MRT_NULL;
}

MrtStatus mrt_prefab_spawn_many(MrtWorld *w, const char *name, const void *values, size_t count,
                                MrtEntity *out)
{
    const MrtPrefab *prefab = prefab_to_spawn(w, name);
    return prefab ? mrti_prefab_spawn_many((MrtiWorld *)w, prefab, values, count, out) : MRT_INVALID;
}
