/* Mortise, used as its manual teaches. This file is compiled once for each of the two schemas, which differ
 * only in layout. */
#include "harness/mortise_moves.h"
#include "mortise_names.h"

static World *world, *second_world;
static MrtEntity *handles;
static size_t slot_count, world_capacity;
static Mask kind_masks[KIND_COUNT];

static void open_world(size_t capacity)
{
    static const MrtId ids[] = {ID(POS), ID(VEL), ID(DATA), ID(HEALTH), ID(DAMAGE), ID(SPRITE)};
    // Capacity is only address space, and a game would leave some to spare.
    world_capacity = 2 * capacity + 65536;
    slot_count = capacity;
    MrtWorldDesc desc = {.capacity = world_capacity};
    world = CALL(world_create)(&desc);
    second_world = CALL(world_create)(&desc);
    handles = allocate_warm(capacity, sizeof *handles);
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        for (size_t bit = 0; bit < COUNT_OF(ids); bit++) {
            if (kind >> bit & 1)
                kind_masks[kind] = CALL(mask_with)(kind_masks[kind], ids[bit]);
        }
    }
}

static uint64_t digest(uint32_t slot)
{
    MrtEntity e = handles[slot];
    Snapshot snapshot = {0};
    if (CALL(pos_has)(world, e))
        snapshot.pos = *CALL(pos_get)(world, e);
    if (CALL(vel_has)(world, e))
        snapshot.vel = *CALL(vel_get)(world, e);
    if (CALL(data_has)(world, e))
        snapshot.data = *CALL(data_get)(world, e);
    if (CALL(health_has)(world, e))
        snapshot.health = *CALL(health_get)(world, e);
    if (CALL(damage_has)(world, e))
        snapshot.damage = *CALL(damage_get)(world, e);
    if (CALL(sprite_has)(world, e))
        snapshot.sprite = *CALL(sprite_get)(world, e);
    if (CALL(extra_has)(world, e))
        snapshot.extra = *CALL(extra_get)(world, e);
    return CALL(entity_alive)(world, e) ? snapshot_digest(&snapshot) : 0;
}

static TYPE(Mover) first_mover(uint32_t slot)
{
    return (TYPE(Mover)){.pos = first_pos(slot), .vel = first_vel(slot)};
}

static void create_movers(size_t count)
{
    World *w = world;
    for (uint32_t slot = 0; slot < count; slot++) {
        TYPE(Mover) mover = first_mover(slot);
        handles[slot] = CALL(mover_spawn)(w, &mover);
    }
}

static void create_many_movers(size_t count)
{
    enum { BATCH = 16384 };
    static TYPE(Mover) movers[BATCH];
    for (uint32_t first = 0; first < count; first += BATCH) {
        size_t size = count - first < BATCH ? count - first : BATCH;
        for (uint32_t i = 0; i < size; i++)
            movers[i] = first_mover(first + i);
        CALL(mover_spawn_many)(world, movers, size, handles + first);
    }
}

static void shuffle(const uint32_t *order, size_t count)
{
    permute(handles, sizeof *handles, order, count);
}

static uint32_t get(const uint32_t *slots, size_t count)
{
    const World *w = world;
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += get_digest(CALL(pos_get)(w, handles[slots[i]]));
    return sum;
}

static void add_extra(const uint32_t *slots, size_t count)
{
    World *w = world;
    for (size_t i = 0; i < count; i++)
        CALL(extra_set)(w, handles[slots[i]], first_extra(slots[i]));
}

static void remove_extra(const uint32_t *slots, size_t count)
{
    World *w = world;
    for (size_t i = 0; i < count; i++)
        CALL(extra_remove)(w, handles[slots[i]]);
}

static void destroy(const uint32_t *slots, size_t count)
{
    World *w = world;
    for (size_t i = 0; i < count; i++)
        CALL(entity_destroy)(w, handles[slots[i]]);
}

/// For the kinds that have no prefab, which only the workload with 64 of them spawns.
static MrtEntity spawn_by_mask(World *w, uint32_t slot, unsigned types)
{
    MrtEntity e = MRT_NULL;
    CALL(entity_spawn)(w, kind_masks[types], 1, &e);
    if (types & HAS_POS)
        *CALL(pos_edit)(w, e) = first_pos(slot);
    if (types & HAS_VEL)
        *CALL(vel_edit)(w, e) = first_vel(slot);
    if (types & HAS_DATA)
        *CALL(data_edit)(w, e) = first_data(slot);
    if (types & HAS_HEALTH)
        *CALL(health_edit)(w, e) = first_health(slot);
    if (types & HAS_DAMAGE)
        *CALL(damage_edit)(w, e) = first_damage(slot);
    if (types & HAS_SPRITE)
        *CALL(sprite_edit)(w, e) = first_sprite(slot);
    return e;
}

static MrtEntity spawn_one(World *w, uint32_t slot, unsigned kind)
{
    switch (kind) {
    case KIND_PROP:
        return CALL(prop_spawn)(w, &(TYPE(Prop)){.pos = first_pos(slot), .sprite = first_sprite(slot)});
    case KIND_BULLET:
        return CALL(bullet_spawn)(
            w, &(TYPE(Bullet)){.pos = first_pos(slot), .vel = first_vel(slot), .sprite = first_sprite(slot)});
    case KIND_PARTICLE:
        return CALL(particle_spawn)(
            w, &(TYPE(Particle)){.pos = first_pos(slot), .vel = first_vel(slot), .data = first_data(slot)});
    case KIND_TOWER:
        return CALL(tower_spawn)(w, &(TYPE(Tower)){.pos = first_pos(slot),
                                                   .data = first_data(slot),
                                                   .health = first_health(slot),
                                                   .sprite = first_sprite(slot)});
    case KIND_MONSTER:
        return CALL(monster_spawn)(w, &(TYPE(Monster)){.pos = first_pos(slot),
                                                       .vel = first_vel(slot),
                                                       .health = first_health(slot),
                                                       .damage = first_damage(slot),
                                                       .sprite = first_sprite(slot)});
    case KIND_HERO:
        return CALL(hero_spawn)(w, &(TYPE(Hero)){.pos = first_pos(slot),
                                                 .vel = first_vel(slot),
                                                 .data = first_data(slot),
                                                 .health = first_health(slot),
                                                 .damage = first_damage(slot),
                                                 .sprite = first_sprite(slot)});
    default: return spawn_by_mask(w, slot, kind);
    }
}

static void spawn(const Spawn *spawns, size_t count, bool replace)
{
    World *w = world;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = spawns[i].slot;
        if (replace)
            CALL(entity_destroy)(w, handles[slot]);
        handles[slot] = spawn_one(w, slot, spawns[i].kind);
    }
}

static void create_and_add(const Spawn *spawns, size_t count, bool replace)
{
    World *w = world;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = spawns[i].slot;
        unsigned types = spawns[i].kind;
        if (replace)
            CALL(entity_destroy)(w, handles[slot]);
        MrtEntity e = handles[slot] = CALL(entity_create)(w);
        if (types & HAS_POS)
            CALL(pos_set)(w, e, first_pos(slot));
        if (types & HAS_VEL)
            CALL(vel_set)(w, e, first_vel(slot));
        if (types & HAS_DATA)
            CALL(data_set)(w, e, first_data(slot));
        if (types & HAS_HEALTH)
            CALL(health_set)(w, e, first_health(slot));
        if (types & HAS_DAMAGE)
            CALL(damage_set)(w, e, first_damage(slot));
        if (types & HAS_SPRITE)
            CALL(sprite_set)(w, e, first_sprite(slot));
    }
}

static void set_moving(const uint32_t *slots, size_t count, bool moving)
{
    World *w = world;
    for (size_t i = 0; i < count; i++) {
        if (moving)
            CALL(vel_set)(w, handles[slots[i]], first_vel(slots[i]));
        else
            CALL(vel_remove)(w, handles[slots[i]]);
    }
}

// A call that failed would leave the second world empty, which the checksum shows.
static void copy(void)
{
    CALL(world_copy)(second_world, world);
}

static void hash(void)
{
    static volatile uint64_t result;
    result = CALL(world_hash)(world);
    (void)result;
}

static void save(const char *path)
{
    CALL(world_save)(world, path);
}

static void load(const char *path)
{
    CALL(world_load)(second_world, path);
}

static void use_second(void)
{
    world = second_world;
}

/// Defines the body of a query's `each`, which makes the call for the match in `it`.
#define BODY(Query, name, call)                                                                              \
    static inline void name(const TYPE(Query) * it, void *context)                                           \
    {                                                                                                        \
        (void)context;                                                                                       \
        (call);                                                                                              \
    }

BODY(Move, move, system_move(it->pos, it->vel))
BODY(Age, age, system_age(it->data))
BODY(Steer, steer, system_steer(it->pos, it->vel, it->data))
BODY(Heal, heal, system_heal(it->health))
BODY(Hurt, hurt, system_hurt(it->health, it->damage))
BODY(Tint, tint, system_tint(it->sprite, it->health))
BODY(Face, face, system_face(it->pos, it->sprite))

static void move_by_each(void)
{
    CALL(move_each)(world, move, NULL);
}

static void frame_by_each(void)
{
    move_by_each();
    CALL(age_each)(world, age, NULL);
    CALL(steer_each)(world, steer, NULL);
    CALL(heal_each)(world, heal, NULL);
    CALL(hurt_each)(world, hurt, NULL);
    CALL(tint_each)(world, tint, NULL);
    CALL(face_each)(world, face, NULL);
}

/// Runs the next statement for each match, which is at `i` in the span `s`.
#define FOR_SPANS(Query, query)                                                                              \
    for (TYPE(Query##Span) s = CALL(query##_spans)(world); CALL(query##_next_span)(&s);)                     \
        for (size_t i = 0; i < s.count; i++)

static void frame_by_spans(void)
{
    FOR_SPANS (Move, move)
        system_move(&s.pos[i], &s.vel[i]);
    FOR_SPANS (Age, age)
        system_age(&s.data[i]);
    FOR_SPANS (Steer, steer)
        system_steer(&s.pos[i], &s.vel[i], &s.data[i]);
    FOR_SPANS (Heal, heal)
        system_heal(&s.health[i]);
    FOR_SPANS (Hurt, hurt)
        system_hurt(&s.health[i], &s.damage[i]);
    FOR_SPANS (Tint, tint)
        system_tint(&s.sprite[i], &s.health[i]);
    FOR_SPANS (Face, face)
        system_face(&s.pos[i], &s.sprite[i]);
}

/// Runs the next statement for each match, which is in the iterator `it`.
#define FOR_NEXT(Query, query) for (TYPE(Query) it = CALL(query##_begin)(world); CALL(query##_next)(&it);)

static void frame_by_next(void)
{
    FOR_NEXT (Move, move)
        system_move(it.pos, it.vel);
    FOR_NEXT (Age, age)
        system_age(it.data);
    FOR_NEXT (Steer, steer)
        system_steer(it.pos, it.vel, it.data);
    FOR_NEXT (Heal, heal)
        system_heal(it.health);
    FOR_NEXT (Hurt, hurt)
        system_hurt(it.health, it.damage);
    FOR_NEXT (Tint, tint)
        system_tint(it.sprite, it.health);
    FOR_NEXT (Face, face)
        system_face(it.pos, it.sprite);
}

static void tidy(void)
{
    CALL(world_tidy)(world);
}

static void compact(void)
{
    MrtEntity **kept_at = allocate_cold(world_capacity, sizeof(MrtEntity *));
    for (size_t slot = 0; slot < slot_count; slot++) {
        if (CALL(entity_alive)(world, handles[slot]))
            kept_at[handles[slot].index] = &handles[slot];
    }
    CALL(world_compact)(world, &(MrtCompactDesc){.on_move = update_handle, .context = kept_at});
}

#define SHARED_OPERATIONS                                                                                    \
    .open = open_world, .digest = digest, .create_movers = create_movers,                                    \
    .create_many_movers = create_many_movers, .shuffle = shuffle, .get = get, .checked_get = get,            \
    .add_extra = add_extra, .remove_extra = remove_extra, .destroy = destroy, .move = move_by_each,          \
    .spawn = spawn, .create_and_add = create_and_add, .set_moving = set_moving, .tidy = tidy,                \
    .compact = compact, .world = {copy, hash, save, load, use_second}

Contenders CONTENDERS(void)
{
    static const EntityOperations by_each = {SHARED_OPERATIONS, .frame = frame_by_each};
    static const EntityOperations by_next = {SHARED_OPERATIONS, .frame = frame_by_next};
    static const EntityOperations by_spans = {SHARED_OPERATIONS, .frame = frame_by_spans};
    static const Contender contenders[] = {
        {LIBRARY, &by_each, .except = "frame-next,frame-spans"},
        {LIBRARY, &by_next, .only = "frame-next"},
        {LIBRARY, &by_spans, .only = "frame-spans"},
    };
    return (Contenders){contenders, COUNT_OF(contenders)};
}
