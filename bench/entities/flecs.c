/* flecs, with no addons running: cached queries, and entities made straight in their table and filled
 * through its columns. Extra is tried both as a table column and as a component that does not fragment. */
#include "operations.h"

#include <flecs.h>
#include <string.h>

/// In the order of the HAS_ bits.
typedef enum Type { POS, VEL, DATA, HEALTH, DAMAGE, SPRITE, EXTRA, TYPE_COUNT } Type;

typedef struct Kind {
    ecs_table_t *table;
    int32_t columns[EXTRA];
} Kind;

static ecs_world_t *world;
static ecs_entity_t *handles;
static ecs_entity_t ids[TYPE_COUNT];
static Kind kinds[KIND_COUNT];
static struct {
    ecs_query_t *move, *age, *steer, *heal, *hurt, *tint, *face;
} queries;

static void declare(Type type, ecs_size_t size)
{
    ecs_entity_t low_id = ecs_entity(world, {.use_low_id = true});
    ids[type] = ecs_component(world, {.entity = low_id, .type = {.size = size, .alignment = 4}});
}

/// A query's fields come in the order of Type.
static ecs_query_t *cached_query(unsigned types)
{
    ecs_query_desc_t desc = {.cache_kind = EcsQueryCacheAuto};
    size_t count = 0;
    for (unsigned type = 0; type < EXTRA; type++) {
        if (types >> type & 1)
            desc.terms[count++].id = ids[type];
    }
    return ecs_query_init(world, &desc);
}

static Kind find_kind(unsigned types)
{
    Kind kind = {0};
    for (unsigned type = 0; type < EXTRA; type++) {
        if (types >> type & 1)
            kind.table = ecs_table_add_id(world, kind.table, ids[type]);
    }
    for (unsigned type = 0; type < EXTRA; type++)
        kind.columns[type] = ecs_table_get_column_index(world, kind.table, ids[type]);
    return kind;
}

static void open_world(size_t capacity)
{
    world = ecs_mini();
    handles = allocate_warm(capacity, sizeof *handles);
    declare(POS, sizeof(BenchPos));
    declare(VEL, sizeof(BenchVel));
    declare(DATA, sizeof(BenchData));
    declare(HEALTH, sizeof(BenchHealth));
    declare(DAMAGE, sizeof(BenchDamage));
    declare(SPRITE, sizeof(BenchSprite));
    declare(EXTRA, sizeof(BenchExtra));
    memset(kinds, 0, sizeof kinds);
    kinds[KIND_MOVER] = find_kind(KIND_MOVER);
    queries.move = cached_query(HAS_POS | HAS_VEL);
    queries.age = cached_query(HAS_DATA);
    queries.steer = cached_query(HAS_POS | HAS_VEL | HAS_DATA);
    queries.heal = cached_query(HAS_HEALTH);
    queries.hurt = cached_query(HAS_HEALTH | HAS_DAMAGE);
    queries.tint = cached_query(HAS_HEALTH | HAS_SPRITE);
    queries.face = cached_query(HAS_POS | HAS_SPRITE);
}

static void open_world_with_sparse_extra(size_t capacity)
{
    open_world(capacity);
    ecs_add_id(world, ids[EXTRA], EcsDontFragment);
}

static void read_value(ecs_entity_t e, Type type, void *value, size_t size)
{
    const void *stored = ecs_get_id(world, e, ids[type]);
    if (stored)
        memcpy(value, stored, size);
}

static uint64_t digest(uint32_t slot)
{
    ecs_entity_t e = handles[slot];
    if (!ecs_is_alive(world, e))
        return 0;
    Snapshot snapshot = {0};
    read_value(e, POS, &snapshot.pos, sizeof snapshot.pos);
    read_value(e, VEL, &snapshot.vel, sizeof snapshot.vel);
    read_value(e, DATA, &snapshot.data, sizeof snapshot.data);
    read_value(e, HEALTH, &snapshot.health, sizeof snapshot.health);
    read_value(e, DAMAGE, &snapshot.damage, sizeof snapshot.damage);
    read_value(e, SPRITE, &snapshot.sprite, sizeof snapshot.sprite);
    read_value(e, EXTRA, &snapshot.extra, sizeof snapshot.extra);
    return snapshot_digest(&snapshot);
}

static void *cell(const Kind *kind, Type type, int32_t row)
{
    return ecs_table_get_column(kind->table, kind->columns[type], row);
}

static inline void create(uint32_t slot, const Kind *kind, unsigned types)
{
    if (types == 0) {
        handles[slot] = ecs_new(world);
        return;
    }
    int32_t row = ecs_table_count(kind->table);
    handles[slot] = ecs_new_w_table(world, kind->table);
    if (types & HAS_POS)
        *(BenchPos *)cell(kind, POS, row) = first_pos(slot);
    if (types & HAS_VEL)
        *(BenchVel *)cell(kind, VEL, row) = first_vel(slot);
    if (types & HAS_DATA)
        *(BenchData *)cell(kind, DATA, row) = first_data(slot);
    if (types & HAS_HEALTH)
        *(BenchHealth *)cell(kind, HEALTH, row) = first_health(slot);
    if (types & HAS_DAMAGE)
        *(BenchDamage *)cell(kind, DAMAGE, row) = first_damage(slot);
    if (types & HAS_SPRITE)
        *(BenchSprite *)cell(kind, SPRITE, row) = first_sprite(slot);
}

static void create_movers(size_t count)
{
    ecs_dim(world, (int32_t)count + 1024); // It touches pages, so it is part of what is timed.
    for (uint32_t slot = 0; slot < count; slot++)
        create(slot, &kinds[KIND_MOVER], HAS_POS | HAS_VEL);
}

/// The values are written straight into the columns, which saves the copy that `data` would make.
static void create_many_movers(size_t count)
{
    const Kind *kind = &kinds[KIND_MOVER];
    ecs_bulk_desc_t desc = {.count = (int32_t)count, .table = kind->table};
    memcpy(handles, ecs_bulk_init(world, &desc), count * sizeof *handles);
    BenchPos *pos = cell(kind, POS, 0);
    BenchVel *vel = cell(kind, VEL, 0);
    for (uint32_t slot = 0; slot < count; slot++) {
        pos[slot] = first_pos(slot);
        vel[slot] = first_vel(slot);
    }
}

static uint32_t get(const uint32_t *slots, size_t count)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += get_digest(ecs_get_id(world, handles[slots[i]], ids[POS]));
    return sum;
}

static uint32_t checked_get(const uint32_t *slots, size_t count)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        ecs_entity_t e = handles[slots[i]];
        const BenchPos *pos = ecs_is_alive(world, e) ? ecs_get_id(world, e, ids[POS]) : NULL;
        sum += pos ? get_digest(pos) : 0;
    }
    return sum;
}

static void shuffle(const uint32_t *order, size_t count)
{
    permute(handles, sizeof *handles, order, count);
}

static void set_moving(const uint32_t *slots, size_t count, bool moving)
{
    for (size_t i = 0; i < count; i++) {
        if (moving)
            *(BenchVel *)ecs_ensure_id(world, handles[slots[i]], ids[VEL], sizeof(BenchVel)) =
                first_vel(slots[i]);
        else
            ecs_remove_id(world, handles[slots[i]], ids[VEL]);
    }
}

static void add_extra(const uint32_t *slots, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        BenchExtra *extra = ecs_ensure_id(world, handles[slots[i]], ids[EXTRA], sizeof *extra);
        *extra = first_extra(slots[i]);
    }
}

static void remove_extra(const uint32_t *slots, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ecs_remove_id(world, handles[slots[i]], ids[EXTRA]);
}

static void destroy(const uint32_t *slots, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ecs_delete(world, handles[slots[i]]);
}

static void spawn(const Spawn *spawns, size_t count, bool replace)
{
    for (size_t i = 0; i < count; i++) {
        if (replace)
            ecs_delete(world, handles[spawns[i].slot]);
        if (!kinds[spawns[i].kind].table && spawns[i].kind != 0)
            kinds[spawns[i].kind] = find_kind(spawns[i].kind);
        create(spawns[i].slot, &kinds[spawns[i].kind], spawns[i].kind);
    }
}

/// Runs the next statement for each table that the query matches, which is in the iterator `it`.
#define FOR_TABLES(query) for (ecs_iter_t it = ecs_query_iter(world, query); ecs_query_next(&it);)

static void move(void)
{
    FOR_TABLES (queries.move) {
        BenchPos *pos = ecs_field(&it, BenchPos, 0);
        const BenchVel *vel = ecs_field(&it, BenchVel, 1);
        for (int32_t i = 0, count = it.count; i < count; i++)
            system_move(&pos[i], &vel[i]);
    }
}

static void frame(void)
{
    move();
    FOR_TABLES (queries.age) {
        BenchData *data = ecs_field(&it, BenchData, 0);
        for (int32_t i = 0, count = it.count; i < count; i++)
            system_age(&data[i]);
    }
    FOR_TABLES (queries.steer) {
        const BenchPos *pos = ecs_field(&it, BenchPos, 0);
        BenchVel *vel = ecs_field(&it, BenchVel, 1);
        const BenchData *data = ecs_field(&it, BenchData, 2);
        for (int32_t i = 0, count = it.count; i < count; i++)
            system_steer(&pos[i], &vel[i], &data[i]);
    }
    FOR_TABLES (queries.heal) {
        BenchHealth *health = ecs_field(&it, BenchHealth, 0);
        for (int32_t i = 0, count = it.count; i < count; i++)
            system_heal(&health[i]);
    }
    FOR_TABLES (queries.hurt) {
        BenchHealth *health = ecs_field(&it, BenchHealth, 0);
        const BenchDamage *damage = ecs_field(&it, BenchDamage, 1);
        for (int32_t i = 0, count = it.count; i < count; i++)
            system_hurt(&health[i], &damage[i]);
    }
    FOR_TABLES (queries.tint) {
        const BenchHealth *health = ecs_field(&it, BenchHealth, 0);
        BenchSprite *sprite = ecs_field(&it, BenchSprite, 1);
        for (int32_t i = 0, count = it.count; i < count; i++)
            system_tint(&sprite[i], &health[i]);
    }
    FOR_TABLES (queries.face) {
        const BenchPos *pos = ecs_field(&it, BenchPos, 0);
        BenchSprite *sprite = ecs_field(&it, BenchSprite, 1);
        for (int32_t i = 0, count = it.count; i < count; i++)
            system_face(&pos[i], &sprite[i]);
    }
}

#define SHARED_OPERATIONS                                                                                    \
    .digest = digest, .create_movers = create_movers, .create_many_movers = create_many_movers,              \
    .shuffle = shuffle, .get = get, .checked_get = checked_get, .set_moving = set_moving,                    \
    .add_extra = add_extra, .remove_extra = remove_extra, .destroy = destroy, .move = move, .spawn = spawn,  \
    .frame = frame

Contenders entities_flecs(void)
{
    static const EntityOperations tables = {.open = open_world, SHARED_OPERATIONS};
    static const EntityOperations sparse_extra = {.open = open_world_with_sparse_extra, SHARED_OPERATIONS};
    static const Contender contenders[] = {
        {LIBRARY_FLECS, &tables, .except = WORLD_WORKLOADS},
        {LIBRARY_FLECS, &sparse_extra, .form = "sparse", .only = "add-remove,frame-churn"},
    };
    return (Contenders){contenders, COUNT_OF(contenders)};
}
