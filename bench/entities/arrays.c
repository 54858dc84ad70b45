/* The limit: the same arithmetic over plain arrays, one set for each kind. It has no handles, checks
 * nothing, and knows which workload it is in: movers never change rows, so a mover's row is its handle. */
#include "operations.h"

#include <string.h>

typedef struct Table {
    BenchPos *pos;
    BenchVel *vel;
    BenchData *data;
    BenchHealth *health;
    BenchDamage *damage;
    BenchSprite *sprite;
    uint32_t *slots; ///< Of each row. Movers do without.
    size_t count;
} Table;

typedef struct Place {
    uint32_t kind, row;
} Place;

static Table tables[KIND_COUNT], copies[KIND_COUNT];
static Place *places;      ///< Of each slot. Movers do without.
static BenchExtra *extras; ///< Of each slot, or each mover's row. Zero is none.
static bool *mover_alive;
static uint32_t *mover_rows; ///< Of each slot.
static size_t mover_count;
static Table *used[KIND_COUNT + 1]; ///< The tables that have had rows, and then NULL.

static Table open_table(size_t capacity)
{
    return (Table){
        .pos = allocate_cold(capacity, sizeof(BenchPos)),
        .vel = allocate_cold(capacity, sizeof(BenchVel)),
        .data = allocate_cold(capacity, sizeof(BenchData)),
        .health = allocate_cold(capacity, sizeof(BenchHealth)),
        .damage = allocate_cold(capacity, sizeof(BenchDamage)),
        .sprite = allocate_cold(capacity, sizeof(BenchSprite)),
        .slots = allocate_cold(capacity, sizeof(uint32_t)),
    };
}

static void open_world(size_t capacity)
{
    for (size_t kind = 0; kind < KIND_COUNT; kind++) {
        tables[kind] = open_table(capacity);
        copies[kind] = open_table(capacity);
    }
    places = allocate_warm(capacity, sizeof *places);
    mover_rows = allocate_warm(capacity, sizeof *mover_rows);
    mover_count = 0;
    memset(used, 0, sizeof used);
    extras = allocate_cold(capacity, sizeof *extras);
    mover_alive = allocate_cold(capacity, sizeof *mover_alive);
}

static void use_table(Table *t)
{
    Table **entry = used;
    while (*entry && *entry != t)
        entry++;
    *entry = t;
}

static uint64_t digest(uint32_t slot)
{
    if (mover_count > 0 && !mover_alive[mover_rows[slot]])
        return 0;
    Place place = mover_count > 0 ? (Place){KIND_MOVER, mover_rows[slot]} : places[slot];
    const Table *t = &tables[place.kind];
    size_t row = place.row;
    // Nothing writes the arrays of the types that a kind lacks, so they read as zero.
    Snapshot snapshot = {t->pos[row],
                         t->vel[row],
                         t->data[row],
                         t->health[row],
                         t->damage[row],
                         t->sprite[row],
                         extras[mover_count > 0 ? row : slot]};
    return snapshot_digest(&snapshot);
}

static void create_movers(size_t count)
{
    Table *t = &tables[KIND_MOVER];
    for (uint32_t slot = 0; slot < count; slot++) {
        t->pos[slot] = first_pos(slot);
        t->vel[slot] = first_vel(slot);
        mover_alive[slot] = true;
        mover_rows[slot] = slot;
    }
    t->count = mover_count = count;
    use_table(t);
}

static void shuffle(const uint32_t *order, size_t count)
{
    permute(mover_rows, sizeof *mover_rows, order, count);
}

static uint32_t get(const uint32_t *slots, size_t count)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += get_digest(&tables[KIND_MOVER].pos[mover_rows[slots[i]]]);
    return sum;
}

static void add_extra(const uint32_t *slots, size_t count)
{
    for (size_t i = 0; i < count; i++)
        extras[mover_count > 0 ? mover_rows[slots[i]] : slots[i]] = first_extra(slots[i]);
}

static void remove_extra(const uint32_t *slots, size_t count)
{
    for (size_t i = 0; i < count; i++)
        extras[mover_count > 0 ? mover_rows[slots[i]] : slots[i]].amount = 0;
}

static void destroy(const uint32_t *slots, size_t count)
{
    for (size_t i = 0; i < count; i++)
        mover_alive[mover_rows[slots[i]]] = false;
}

/// Fills the row with the table's last.
static void remove_row(Place place)
{
    Table *t = &tables[place.kind];
    unsigned types = place.kind;
    size_t last = --t->count;
    if (types & HAS_POS)
        t->pos[place.row] = t->pos[last];
    if (types & HAS_VEL)
        t->vel[place.row] = t->vel[last];
    if (types & HAS_DATA)
        t->data[place.row] = t->data[last];
    if (types & HAS_HEALTH)
        t->health[place.row] = t->health[last];
    if (types & HAS_DAMAGE)
        t->damage[place.row] = t->damage[last];
    if (types & HAS_SPRITE)
        t->sprite[place.row] = t->sprite[last];
    t->slots[place.row] = t->slots[last];
    places[t->slots[last]].row = place.row;
}

static void append_row(Spawn entry)
{
    Table *t = &tables[entry.kind];
    unsigned types = entry.kind;
    size_t row = t->count++;
    if (row == 0)
        use_table(t);
    if (types & HAS_POS)
        t->pos[row] = first_pos(entry.slot);
    if (types & HAS_VEL)
        t->vel[row] = first_vel(entry.slot);
    if (types & HAS_DATA)
        t->data[row] = first_data(entry.slot);
    if (types & HAS_HEALTH)
        t->health[row] = first_health(entry.slot);
    if (types & HAS_DAMAGE)
        t->damage[row] = first_damage(entry.slot);
    if (types & HAS_SPRITE)
        t->sprite[row] = first_sprite(entry.slot);
    t->slots[row] = entry.slot;
    places[entry.slot] = (Place){entry.kind, (uint32_t)row};
}

static void spawn(const Spawn *spawns, size_t count, bool replace)
{
    for (size_t i = 0; i < count; i++) {
        if (replace)
            remove_row(places[spawns[i].slot]);
        append_row(spawns[i]);
    }
}

/// The table's rows if its kind has all these types, or else zero.
static size_t rows_with(const Table *t, unsigned types)
{
    return ((unsigned)(t - tables) & types) == types ? t->count : 0;
}

/// Runs the next statement for each row `i` of each table `t` that has the types.
#define FOR_ROWS(types)                                                                                      \
    for (Table **entry = used, *t; (t = *entry) != NULL; entry++)                                            \
        for (size_t i = 0, rows = rows_with(t, types); i < rows; i++)

static void move(void)
{
    FOR_ROWS (HAS_POS | HAS_VEL)
        system_move(&t->pos[i], &t->vel[i]);
}

static void frame(void)
{
    move();
    FOR_ROWS (HAS_DATA)
        system_age(&t->data[i]);
    FOR_ROWS (HAS_POS | HAS_VEL | HAS_DATA)
        system_steer(&t->pos[i], &t->vel[i], &t->data[i]);
    FOR_ROWS (HAS_HEALTH)
        system_heal(&t->health[i]);
    FOR_ROWS (HAS_HEALTH | HAS_DAMAGE)
        system_hurt(&t->health[i], &t->damage[i]);
    FOR_ROWS (HAS_SPRITE | HAS_HEALTH)
        system_tint(&t->sprite[i], &t->health[i]);
    FOR_ROWS (HAS_POS | HAS_SPRITE)
        system_face(&t->pos[i], &t->sprite[i]);
}

/// memcpy of the live bytes: the values, and four bytes that say whose they are.
static void copy(void)
{
    for (Table **entry = used; *entry; entry++) {
        const Table *t = *entry;
        Table *to = &copies[t - tables];
        memcpy(to->pos, t->pos, rows_with(t, HAS_POS) * sizeof *t->pos);
        memcpy(to->vel, t->vel, rows_with(t, HAS_VEL) * sizeof *t->vel);
        memcpy(to->data, t->data, rows_with(t, HAS_DATA) * sizeof *t->data);
        memcpy(to->health, t->health, rows_with(t, HAS_HEALTH) * sizeof *t->health);
        memcpy(to->damage, t->damage, rows_with(t, HAS_DAMAGE) * sizeof *t->damage);
        memcpy(to->sprite, t->sprite, rows_with(t, HAS_SPRITE) * sizeof *t->sprite);
        memcpy(to->slots, t->slots, t->count * sizeof *t->slots);
        to->count = t->count;
    }
}

static void use_second(void)
{
    memcpy(tables, copies, sizeof tables);
}

Contenders entities_arrays(void)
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
        .move = move,
        .spawn = spawn,
        .frame = frame,
        .world = {.copy = copy, .use_second = use_second},
    };
    static const Contender contender = {LIBRARY_ARRAYS, &operations,
                                        .except =
                                            "get-checked,frame-remove-vel,frame-survivors*,hash,save,load"};
    return (Contenders){&contender, 1};
}
