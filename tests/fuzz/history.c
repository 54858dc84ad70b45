/* The worlds that patches lead from and to. */
#include "store/store.h"
#include "worlds.h"

enum { CROWD = 2050 };

// It reaches the last block, which is partial. Only a few stay, so that a patch is short enough to mutate.
static void add_crowd(MrtWorld *w)
{
    static MrtEntity crowd[CROWD];
    MrtId id = 0;
    while (mrt_world_type(w, id)->role != MRT_ROLE_COMPONENT || mrt_world_type(w, id)->direct)
        id++;
    require(mrt_entity_spawn(w, &id, 1, 70, NULL) == MRT_OK);
    size_t count = CROWD - mrt_entity_count(w);
    require(mrt_entity_spawn(w, NULL, 0, count, crowd) == MRT_OK);
    for (size_t i = 0; i < count - 3; i++)
        mrt_entity_destroy(w, crowd[i]);
}

static void sort_by_trees(MrtiWorld *w)
{
    MRTI_EACH_ID_STORE (store, w)
        if ((store->flags & MRTI_PACKED) && store->type->role == MRT_ROLE_COMPONENT)
            mrti_sort_by_tree(w, store, (int)store->id % w->schema->hierarchy_count);
}

static void advance(MrtiWorld *w, unsigned stage)
{
    MrtWorld *base = (MrtWorld *)w;
    switch (stage) {
    case 0: break;
    case 2:
    case 4:
    case 11: populate_fully(w, stage); break;
    case 5: sort_by_trees(w); break;
    case 7: add_crowd(base); break;
    case 9: require(mrt_world_compact(base, &(MrtCompactDesc){.free_strings = true}) == MRT_OK); break;
    case 10: require(mrt_world_clear(base) == MRT_OK); break;
    default: populate(w, stage, stage == 6 ? 4 : 80);
    }
}

const MrtiWorld *world_at(unsigned choice, unsigned stage)
{
    static MrtiWorld *stages[SCHEMA_COUNT][STAGE_COUNT];
    unsigned schema = (choice & SCHEMA_BITS) % SCHEMA_COUNT;
    stage %= STAGE_COUNT;
    MrtiWorld **w = &stages[schema][stage];
    if (!*w) {
        *w = create_world(schema);
        require(stage == 0 ||
                mrt_world_copy((MrtWorld *)*w, (const MrtWorld *)world_at(schema, stage - 1)) == MRT_OK);
        advance(*w, stage);
    }
    return *w;
}
