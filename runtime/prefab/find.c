/* Spawning a prefab by its name. */
#include <stdlib.h>
#include <string.h>

#include "base/report.h"
#include "mortise/internal/prefab.h"

static int compare_prefab_name(const void *name, const void *prefab)
{
    return strcmp(name, ((const MrtiPrefab *)prefab)->name);
}

static const MrtiPrefab *find_prefab(const MrtiSchema *schema, const char *name)
{
    if (schema->prefab_count == 0)
        return NULL;
    const MrtiPrefab *found =
        bsearch(name, schema->prefabs, (size_t)schema->prefab_count, sizeof *found, compare_prefab_name);
    for (int i = 0; !found && i < schema->prefab_count; i++)
        if (schema->prefabs[i].was && strcmp(schema->prefabs[i].was, name) == 0)
            found = &schema->prefabs[i];
    return found;
}

MrtEntity mrti_prefab_spawn_named(MrtiWorld *w, const char *name)
{
    const MrtiPrefab *prefab = name ? find_prefab(w->schema, name) : NULL;
    if (prefab)
        return mrti_prefab_spawn(w, prefab, NULL);
    if (name)
        mrti_report(&w->desc, MRT_INVALID, MRT_NULL, "cannot spawn \"%.128s\": no prefab has that name",
                    name);
    else
        mrti_report(&w->desc, MRT_INVALID, MRT_NULL, "cannot spawn a prefab: the name is NULL");
    return MRT_NULL;
}
