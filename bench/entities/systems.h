/* The values and the arithmetic that every contender shares. Each system reads and writes one entity only,
 * so the order in which a contender visits entities does not change the checksum. */
#ifndef BENCH_SYSTEMS_H
#define BENCH_SYSTEMS_H

#include "harness/family.h"

#include <string.h>

// Mortise generates its own types, with the same fields, and its contender gives them these names.
#ifndef BENCH_GENERATED_TYPES
typedef struct BenchPos {
    float x, y;
} BenchPos;

typedef struct BenchVel {
    float x, y;
} BenchVel;

typedef struct BenchData {
    uint32_t ticks, charge;
    float phase, weight;
} BenchData;

typedef struct BenchHealth {
    int32_t points, maximum;
} BenchHealth;

typedef struct BenchDamage {
    int32_t attack, defence;
} BenchDamage;

typedef struct BenchSprite {
    uint32_t glyph;
} BenchSprite;

typedef struct BenchExtra {
    uint32_t amount;
} BenchExtra;
#endif

/* ---- Checksums ---- */

/// All the values of one entity. What it lacks stays zero.
typedef struct Snapshot {
    BenchPos pos;
    BenchVel vel;
    BenchData data;
    BenchHealth health;
    BenchDamage damage;
    BenchSprite sprite;
    BenchExtra extra;
} Snapshot;

static inline uint64_t snapshot_digest(const Snapshot *snapshot)
{
    uint32_t words[sizeof *snapshot / sizeof(uint32_t)];
    memcpy(words, snapshot, sizeof words);
    uint64_t hash = 1;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = mix(hash, words[i]);
    return hash;
}

static inline uint32_t get_digest(const BenchPos *pos)
{
    return (uint32_t)(int32_t)pos->x;
}

/* ---- First values. They differ by slot, so that a mix-up of entities shows in the checksum. ---- */

static inline BenchPos first_pos(uint32_t slot)
{
    BenchPos pos = {(float)(slot & 1023), (float)(slot >> 10)};
    return pos;
}

static inline BenchVel first_vel(uint32_t slot)
{
    BenchVel vel = {(float)(slot & 7), 1};
    return vel;
}

static inline BenchData first_data(uint32_t slot)
{
    BenchData data = {0, slot, 0, 2};
    return data;
}

static inline BenchHealth first_health(uint32_t slot)
{
    BenchHealth health = {1 + (int32_t)(slot & 63), 100};
    return health;
}

static inline BenchDamage first_damage(uint32_t slot)
{
    BenchDamage damage = {3 + (int32_t)(slot & 3), 1};
    return damage;
}

static inline BenchSprite first_sprite(uint32_t slot)
{
    BenchSprite sprite = {slot};
    return sprite;
}

static inline BenchExtra first_extra(uint32_t slot)
{
    BenchExtra extra = {slot + 1};
    return extra;
}

/* ---- The seven systems of a frame, in order ---- */

static inline void system_move(BenchPos *pos, const BenchVel *vel)
{
    pos->x += vel->x * (1.0f / 64);
    pos->y += vel->y * (1.0f / 64);
}

static inline void system_age(BenchData *data)
{
    data->ticks += 1;
    data->charge += 3;
    data->phase += 0.125f;
    data->weight += 0.25f;
}

static inline void system_steer(const BenchPos *pos, BenchVel *vel, const BenchData *data)
{
    vel->x = (data->phase - pos->x) * 0.5f;
    vel->y = (data->weight - pos->y) * 0.5f;
}

static inline void system_heal(BenchHealth *health)
{
    health->points += health->points < health->maximum ? 1 : 0;
}

static inline void system_hurt(BenchHealth *health, const BenchDamage *damage)
{
    int32_t points = health->points - (damage->attack - damage->defence);
    health->points = points + (points > 0 ? 0 : 100);
}

static inline void system_tint(BenchSprite *sprite, const BenchHealth *health)
{
    sprite->glyph += health->points * 2 < health->maximum ? 2 : 1;
}

static inline void system_face(const BenchPos *pos, BenchSprite *sprite)
{
    sprite->glyph += pos->x > pos->y ? 256 : 0;
}

#endif
