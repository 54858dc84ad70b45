/* pico_ecs. Each system adds to the cost of a structural change, so a workload defines only those that it
 * needs. Its identifiers have no generation, so it cannot tell a stale handle, and has no checked get. */
#define PICO_NAME(name) entities_##name
#include "harness/pico_world.h"
#include "operations.h"

/// In the order of the HAS_ bits.
typedef enum Type { POS, VEL, DATA, HEALTH, DAMAGE, SPRITE, EXTRA, TYPE_COUNT } Type;

static const size_t sizes[TYPE_COUNT] = {sizeof(BenchPos),    sizeof(BenchVel),    sizeof(BenchData),
                                         sizeof(BenchHealth), sizeof(BenchDamage), sizeof(BenchSprite),
                                         sizeof(BenchExtra)};

static ecs_comp_t ids[TYPE_COUNT];
static unsigned defined_types;

static void *value_of(ecs_entity_t e, Type type)
{
    return ecs_get(world, e, ids[type]);
}

static void *add(ecs_entity_t e, Type type)
{
    ecs_add(world, e, ids[type], NULL);
    return value_of(e, type);
}

/// Defines a system's callback, which makes the call for each of its entities `e`.
#define SYSTEM(name, call)                                                                                   \
    static ecs_ret_t name(ecs_t *ecs, ecs_entity_t *entities, size_t count, void *context)                   \
    {                                                                                                        \
        (void)ecs;                                                                                           \
        (void)context;                                                                                       \
        for (size_t i = 0; i < count; i++) {                                                                 \
            ecs_entity_t e = entities[i];                                                                    \
            (call);                                                                                          \
        }                                                                                                    \
        return 0;                                                                                            \
    }

SYSTEM(move, system_move(value_of(e, POS), value_of(e, VEL)))
SYSTEM(age, system_age(value_of(e, DATA)))
SYSTEM(steer, system_steer(value_of(e, POS), value_of(e, VEL), value_of(e, DATA)))
SYSTEM(heal, system_heal(value_of(e, HEALTH)))
SYSTEM(hurt, system_hurt(value_of(e, HEALTH), value_of(e, DAMAGE)))
SYSTEM(tint, system_tint(value_of(e, SPRITE), value_of(e, HEALTH)))
SYSTEM(face, system_face(value_of(e, POS), value_of(e, SPRITE)))

static void define_type(Type type)
{
    ids[type] = ecs_define_component(world, sizes[type], NULL);
    defined_types |= 1u << type;
}

/// Makes the world, with these types and the systems that need no others.
static void define_world(unsigned types)
{
    static const struct {
        ecs_system_fn run;
        unsigned types;
    } systems[] = {
        {move, HAS_POS | HAS_VEL},
        {age, HAS_DATA},
        {steer, HAS_POS | HAS_VEL | HAS_DATA},
        {heal, HAS_HEALTH},
        {hurt, HAS_HEALTH | HAS_DAMAGE},
        {tint, HAS_SPRITE | HAS_HEALTH},
        {face, HAS_POS | HAS_SPRITE},
    };
    new_world();
    defined_types = 0;
    for (Type type = POS; type < EXTRA; type++) {
        if (types >> type & 1)
            define_type(type);
    }
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        if (systems[i].types & ~types)
            continue;
        ecs_system_t system = ecs_define_system(world, systems[i].run, NULL);
        for (Type type = POS; type < EXTRA; type++) {
            if (systems[i].types >> type & 1)
                ecs_require(world, system, ids[type]);
        }
    }
}

static void read_value(ecs_entity_t e, Type type, void *value)
{
    if (defined_types >> type & 1 && ecs_has(world, e, ids[type]))
        memcpy(value, value_of(e, type), sizes[type]);
}

static uint64_t digest(uint32_t slot)
{
    ecs_entity_t e = handles[slot];
    if (!ecs_is_ready(world, e))
        return 0;
    Snapshot snapshot = {0};
    read_value(e, POS, &snapshot.pos);
    read_value(e, VEL, &snapshot.vel);
    read_value(e, DATA, &snapshot.data);
    read_value(e, HEALTH, &snapshot.health);
    read_value(e, DAMAGE, &snapshot.damage);
    read_value(e, SPRITE, &snapshot.sprite);
    read_value(e, EXTRA, &snapshot.extra);
    return snapshot_digest(&snapshot);
}

static inline void create(uint32_t slot, unsigned types)
{
    ecs_entity_t e = handles[slot] = ecs_create(world);
    if (types & HAS_POS)
        *(BenchPos *)add(e, POS) = first_pos(slot);
    if (types & HAS_VEL)
        *(BenchVel *)add(e, VEL) = first_vel(slot);
    if (types & HAS_DATA)
        *(BenchData *)add(e, DATA) = first_data(slot);
    if (types & HAS_HEALTH)
        *(BenchHealth *)add(e, HEALTH) = first_health(slot);
    if (types & HAS_DAMAGE)
        *(BenchDamage *)add(e, DAMAGE) = first_damage(slot);
    if (types & HAS_SPRITE)
        *(BenchSprite *)add(e, SPRITE) = first_sprite(slot);
}

static void create_movers(size_t count)
{
    define_world(KIND_MOVER);
    for (uint32_t slot = 0; slot < count; slot++)
        create(slot, KIND_MOVER);
}

static void shuffle(const uint32_t *order, size_t count)
{
    permute(handles, sizeof *handles, order, count);
}

static uint32_t get(const uint32_t *slots, size_t count)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += get_digest(value_of(handles[slots[i]], POS));
    return sum;
}

static void add_extra(const uint32_t *slots, size_t count)
{
    if (!(defined_types >> EXTRA & 1))
        define_type(EXTRA);
    for (size_t i = 0; i < count; i++)
        *(BenchExtra *)add(handles[slots[i]], EXTRA) = first_extra(slots[i]);
}

static void remove_extra(const uint32_t *slots, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ecs_remove(world, handles[slots[i]], ids[EXTRA]);
}

static void destroy(const uint32_t *slots, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ecs_destroy(world, handles[slots[i]]);
}

static void spawn(const Spawn *spawns, size_t count, bool replace)
{
    if (!replace)
        define_world(KIND_COUNT - 1);
    for (size_t i = 0; i < count; i++) {
        if (replace)
            ecs_destroy(world, handles[spawns[i].slot]);
        create(spawns[i].slot, spawns[i].kind);
    }
}

static void set_moving(const uint32_t *slots, size_t count, bool moving)
{
    for (size_t i = 0; i < count; i++) {
        if (moving)
            *(BenchVel *)add(handles[slots[i]], VEL) = first_vel(slots[i]);
        else
            ecs_remove(world, handles[slots[i]], ids[VEL]);
    }
}

static void run_systems(void)
{
    ecs_run_systems(world, 0);
}

Contenders entities_pico(void)
{
    static const EntityOperations operations = {
        .open = open_world,
        .digest = digest,
        .create_movers = create_movers,
        .shuffle = shuffle,
        .get = get,
        .add_extra = add_extra,
        .remove_extra = remove_extra,
        .destroy = destroy,
        .move = run_systems,
        .spawn = spawn,
        .set_moving = set_moving,
        .frame = run_systems,
    };
    static const Contender contender = {LIBRARY_PICO, &operations, .except = "get-checked," WORLD_WORKLOADS};
    return (Contenders){&contender, 1};
}
