/* Mortise. This file is compiled once for each of the two schemas, which differ only in layout. */
#include "contender.h"

#ifdef BENCH_PACKED
#include "packed.h"
#define CALL(name) packed_##name
#define TYPE(name) Packed##name
#define ID(name) PACKED_ID_##name
#define LIBRARY LIBRARY_PACKED
#else
#include "direct.h"
#define CALL(name) direct_##name
#define TYPE(name) Direct##name
#define ID(name) DIRECT_ID_##name
#define LIBRARY LIBRARY_DIRECT
#endif

typedef TYPE(World) World;
typedef TYPE(Mask) Mask;

static World *world, *twin;
static MrtEntity *handles;
static Mask kind_masks[KIND_COUNT];

static void open_world(size_t capacity)
{
    static const MrtId ids[] = {ID(POS), ID(VEL), ID(DATA), ID(HEALTH), ID(DAMAGE), ID(SPRITE)};
    // Capacity is only address space, and a game would leave some to spare.
    MrtWorldDesc desc = {.capacity = 2 * capacity + 65536};
    world = CALL(world_create)(&desc);
    twin = CALL(world_create)(&desc);
    handles = allocate_warm(capacity, sizeof *handles);
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        for (size_t bit = 0; bit < sizeof ids / sizeof ids[0]; bit++) {
            if (kind >> bit & 1)
                kind_masks[kind] = CALL(mask_with)(kind_masks[kind], ids[bit]);
        }
    }
}

static bool read_slot(uint32_t slot, Snapshot *snapshot)
{
    MrtEntity e = handles[slot];
    if (CALL(pos_has)(world, e))
        snapshot->pos = CALL(pos_get)(world, e)->value;
    if (CALL(vel_has)(world, e))
        snapshot->vel = CALL(vel_get)(world, e)->value;
    if (CALL(data_has)(world, e))
        snapshot->data = CALL(data_get)(world, e)->value;
    if (CALL(health_has)(world, e))
        snapshot->health = CALL(health_get)(world, e)->value;
    if (CALL(damage_has)(world, e))
        snapshot->damage = CALL(damage_get)(world, e)->value;
    if (CALL(sprite_has)(world, e))
        snapshot->sprite = CALL(sprite_get)(world, e)->value;
    if (CALL(extra_has)(world, e))
        snapshot->extra = CALL(extra_get)(world, e)->value;
    return CALL(entity_alive)(world, e);
}

static void create_movers(size_t count)
{
    World *w = world;
    for (uint32_t slot = 0; slot < count; slot++) {
        CALL(entity_spawn)(w, kind_masks[KIND_MOVER], 1, &handles[slot]);
        MrtEntity e = handles[slot];
        CALL(pos_edit)(w, e)->value = first_pos(slot);
        CALL(vel_edit)(w, e)->value = first_vel(slot);
    }
}

static void create_and_set_movers(size_t count)
{
    World *w = world;
    for (uint32_t slot = 0; slot < count; slot++) {
        MrtEntity e = handles[slot] = CALL(entity_create)(w);
        CALL(pos_set)(w, e, (TYPE(Pos)){first_pos(slot)});
        CALL(vel_set)(w, e, (TYPE(Vel)){first_vel(slot)});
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
        sum += get_digest(&CALL(pos_get)(w, handles[slots[i]])->value);
    return sum;
}

static void add_extra(const uint32_t *slots, size_t count)
{
    World *w = world;
    for (size_t i = 0; i < count; i++)
        CALL(extra_set)(w, handles[slots[i]], (TYPE(Extra)){first_extra(slots[i])});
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

static void spawn(const Birth *births, size_t count, bool replace)
{
    World *w = world;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = births[i].slot;
        unsigned types = births[i].kind;
        if (replace)
            CALL(entity_destroy)(w, handles[slot]);
        CALL(entity_spawn)(w, kind_masks[births[i].kind], 1, &handles[slot]);
        MrtEntity e = handles[slot];
        if (types & HAS_POS)
            CALL(pos_edit)(w, e)->value = first_pos(slot);
        if (types & HAS_VEL)
            CALL(vel_edit)(w, e)->value = first_vel(slot);
        if (types & HAS_DATA)
            CALL(data_edit)(w, e)->value = first_data(slot);
        if (types & HAS_HEALTH)
            CALL(health_edit)(w, e)->value = first_health(slot);
        if (types & HAS_DAMAGE)
            CALL(damage_edit)(w, e)->value = first_damage(slot);
        if (types & HAS_SPRITE)
            CALL(sprite_edit)(w, e)->value = first_sprite(slot);
    }
}

static void assemble(const Birth *births, size_t count, bool replace)
{
    World *w = world;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = births[i].slot;
        unsigned types = births[i].kind;
        if (replace)
            CALL(entity_destroy)(w, handles[slot]);
        MrtEntity e = handles[slot] = CALL(entity_create)(w);
        if (types & HAS_POS)
            CALL(pos_set)(w, e, (TYPE(Pos)){first_pos(slot)});
        if (types & HAS_VEL)
            CALL(vel_set)(w, e, (TYPE(Vel)){first_vel(slot)});
        if (types & HAS_DATA)
            CALL(data_set)(w, e, (TYPE(Data)){first_data(slot)});
        if (types & HAS_HEALTH)
            CALL(health_set)(w, e, (TYPE(Health)){first_health(slot)});
        if (types & HAS_DAMAGE)
            CALL(damage_set)(w, e, (TYPE(Damage)){first_damage(slot)});
        if (types & HAS_SPRITE)
            CALL(sprite_set)(w, e, (TYPE(Sprite)){first_sprite(slot)});
    }
}

static void set_moving(const uint32_t *slots, size_t count, bool moving)
{
    World *w = world;
    for (size_t i = 0; i < count; i++) {
        if (moving)
            CALL(vel_set)(w, handles[slots[i]], (TYPE(Vel)){first_vel(slots[i])});
        else
            CALL(vel_remove)(w, handles[slots[i]]);
    }
}

// A call that failed would leave the twin empty, which the checksum shows.
static void copy(void)
{
    CALL(world_copy)(twin, world);
}

static void save(const char *path)
{
    CALL(world_save)(world, path);
}

static void load(const char *path)
{
    CALL(world_load)(twin, path);
}

static void use_as_world(void)
{
    world = twin;
}

/// Runs the next statement for each match, which is at `i` in the span `s`.
#define FOR_SPANS(Query, query)                                                                              \
    for (TYPE(Query##Span) s = CALL(query##_spans)(world); CALL(query##_next_span)(&s);)                     \
        for (size_t i = 0; i < s.count; i++)

static void move_by_spans(void)
{
    FOR_SPANS (Move, move)
        system_move(&s.pos[i].value, &s.vel[i].value);
}

static void frame_by_spans(void)
{
    move_by_spans();
    FOR_SPANS (Age, age)
        system_age(&s.data[i].value);
    FOR_SPANS (Steer, steer)
        system_steer(&s.pos[i].value, &s.vel[i].value, &s.data[i].value);
    FOR_SPANS (Heal, heal)
        system_heal(&s.health[i].value);
    FOR_SPANS (Hurt, hurt)
        system_hurt(&s.health[i].value, &s.damage[i].value);
    FOR_SPANS (Tint, tint)
        system_tint(&s.sprite[i].value, &s.health[i].value);
    FOR_SPANS (Face, face)
        system_face(&s.pos[i].value, &s.sprite[i].value);
}

/// Runs the next statement for each match, which is in the iterator `it`.
#define FOR_EACH(Query, query) for (TYPE(Query) it = CALL(query##_begin)(world); CALL(query##_next)(&it);)

static void move_singly(void)
{
    FOR_EACH (Move, move)
        system_move(&it.pos->value, &it.vel->value);
}

static void frame_singly(void)
{
    move_singly();
    FOR_EACH (Age, age)
        system_age(&it.data->value);
    FOR_EACH (Steer, steer)
        system_steer(&it.pos->value, &it.vel->value, &it.data->value);
    FOR_EACH (Heal, heal)
        system_heal(&it.health->value);
    FOR_EACH (Hurt, hurt)
        system_hurt(&it.health->value, &it.damage->value);
    FOR_EACH (Tint, tint)
        system_tint(&it.sprite->value, &it.health->value);
    FOR_EACH (Face, face)
        system_face(&it.pos->value, &it.sprite->value);
}

static void tidy(void)
{
    CALL(world_tidy)(world);
}

#define SHARED_OPERATIONS                                                                                    \
    .open = open_world, .read = read_slot, .sort_for_loops = tidy, .shuffle = shuffle, .get = get,           \
    .checked_get = get, .add_extra = add_extra, .remove_extra = remove_extra, .destroy = destroy,            \
    .spawn = spawn, .assemble = assemble, .set_moving = set_moving, .twin = {copy, save, load, use_as_world}

static const Contender contenders[] = {
    {.library = LIBRARY,
     .operations = {SHARED_OPERATIONS, .create_movers = create_movers, .move = move_by_spans,
                    .frame = frame_by_spans}},
    {.library = LIBRARY,
     .form = "no spans",
     .only = LOOP_WORKLOADS,
     .operations = {SHARED_OPERATIONS, .create_movers = create_movers, .move = move_singly,
                    .frame = frame_singly}},
    {.library = LIBRARY,
     .form = "set",
     .only = "create",
     .operations = {SHARED_OPERATIONS, .create_movers = create_and_set_movers}},
};

Contenders CALL(contenders)(void)
{
    return (Contenders){contenders, sizeof contenders / sizeof contenders[0]};
}
