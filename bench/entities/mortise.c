/* Mortise, used as its manual teaches. This file is compiled once for each of the two schemas, which differ
 * only in layout. */
#include "mortise_names.h"

static World *world, *second_world;
static MrtEntity *handles;
static Mask kind_masks[KIND_COUNT];

static void open_world(size_t capacity)
{
    static const MrtId ids[] = {ID(POS), ID(VEL), ID(DATA), ID(HEALTH), ID(DAMAGE), ID(SPRITE)};
    // Capacity is only address space, and a game would leave some to spare.
    MrtWorldDesc desc = {.capacity = 2 * capacity + 65536};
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

static void create_movers(size_t count)
{
    World *w = world;
    for (uint32_t slot = 0; slot < count; slot++) {
        CALL(entity_spawn)(w, kind_masks[KIND_MOVER], 1, &handles[slot]);
        MrtEntity e = handles[slot];
        *CALL(pos_edit)(w, e) = first_pos(slot);
        *CALL(vel_edit)(w, e) = first_vel(slot);
    }
}

static void create_many_movers(size_t count)
{
    World *w = world;
    CALL(entity_spawn)(w, kind_masks[KIND_MOVER], count, handles);
    for (uint32_t slot = 0; slot < count; slot++) {
        *CALL(pos_edit)(w, handles[slot]) = first_pos(slot);
        *CALL(vel_edit)(w, handles[slot]) = first_vel(slot);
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

static void spawn(const Spawn *spawns, size_t count, bool replace)
{
    World *w = world;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = spawns[i].slot;
        unsigned types = spawns[i].kind;
        if (replace)
            CALL(entity_destroy)(w, handles[slot]);
        CALL(entity_spawn)(w, kind_masks[spawns[i].kind], 1, &handles[slot]);
        MrtEntity e = handles[slot];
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

/// Runs the next statement for each match, which is at `i` in the span `s`.
#define FOR_SPANS(Query, query)                                                                              \
    for (TYPE(Query##Span) s = CALL(query##_spans)(world); CALL(query##_next_span)(&s);)                     \
        for (size_t i = 0; i < s.count; i++)

static void move_by_spans(void)
{
    FOR_SPANS (Move, move)
        system_move(&s.pos[i], &s.vel[i]);
}

static void frame_by_spans(void)
{
    move_by_spans();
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

static void move_by_next(void)
{
    FOR_NEXT (Move, move)
        system_move(it.pos, it.vel);
}

static void frame_by_next(void)
{
    move_by_next();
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

#define SHARED_OPERATIONS                                                                                    \
    .open = open_world, .digest = digest, .create_movers = create_movers,                                    \
    .create_many_movers = create_many_movers, .shuffle = shuffle, .get = get, .checked_get = get,            \
    .add_extra = add_extra, .remove_extra = remove_extra, .destroy = destroy, .move = move_by_spans,         \
    .spawn = spawn, .create_and_add = create_and_add, .set_moving = set_moving, .tidy = tidy,                \
    .world = {copy, hash, save, load, use_second}

Contenders CONTENDERS(void)
{
    static const EntityOperations by_next = {SHARED_OPERATIONS, .frame = frame_by_next};
    static const EntityOperations by_spans = {SHARED_OPERATIONS, .frame = frame_by_spans};
    static const Contender contenders[] = {
        {LIBRARY, &by_spans, .except = "frame-next,frame-added-compact,frame-survivors-compact"},
        {LIBRARY, &by_next, .only = "frame-next"},
    };
    return (Contenders){contenders, COUNT_OF(contenders)};
}
