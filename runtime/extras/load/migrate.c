/* Letting the user's code finish a load, before the loaded world replaces theirs. */
#include "extras/load/loader.h"

typedef struct Migration {
    MrtMigration shown; ///< First, so that a pointer to it leads here.
    MrtiLoader *in;
} Migration;

bool mrti_take_drop(MrtiLoader *in, const char *type, const char *field)
{
    bool found = false;
    for (MrtiDropped *dropped = in->drops; dropped; dropped = dropped->next)
        if (strcmp(dropped->drop.type, type) == 0 && (!field || strcmp(dropped->drop.field, field) == 0))
            found = dropped->taken = true;
    return found;
}

bool mrt_migration_take(MrtMigration *migration, const char *type, const char *field)
{
    return mrti_take_drop(((Migration *)migration)->in, type, field);
}

void mrti_refuse_drops(MrtiLoader *in)
{
    for (const MrtiDropped *dropped = in->drops; dropped; dropped = dropped->next)
        if (!dropped->taken)
            mrti_load_fail(in, MRT_INVALID, "it would drop %s", dropped->drop.message);
}

void mrti_run_migration(MrtiLoader *in, const MrtiWorld *w, const MrtLoadDesc *desc, MrtLoadDesc save,
                        MrtiMigrator migrator)
{
    in->world->desc.on_error = w->desc.on_error;
    in->world->desc.context = w->desc.context;
    Migration migration = {{save, desc->context}, in};
    MrtStatus status = migrator.call(migrator.migrate, in->world, &migration.shown);
    if (status != MRT_OK)
        mrti_load_fail(in, status, "its migration failed: %s", mrt_status_text(status));
    if (desc->refuse_drops)
        mrti_refuse_drops(in);
}
