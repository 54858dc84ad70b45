/* What EnTT's two forms share. Storages are looked up once, and given their room up front. */
#ifndef BENCH_ENTT_OPERATIONS_H
#define BENCH_ENTT_OPERATIONS_H

#include "harness/entt_world.h"
#include "operations.h"

#include <utility>

namespace
{

template <typename T> void read_value(Entity e, T &value)
{
    if (const T *stored = std::as_const(*registry).try_get<T>(e))
        value = *stored;
}

uint64_t digest(uint32_t slot)
{
    Entity e = handles[slot];
    if (!registry->valid(e))
        return 0;
    Snapshot snapshot{};
    read_value(e, snapshot.pos);
    read_value(e, snapshot.vel);
    read_value(e, snapshot.data);
    read_value(e, snapshot.health);
    read_value(e, snapshot.damage);
    read_value(e, snapshot.sprite);
    read_value(e, snapshot.extra);
    return snapshot_digest(&snapshot);
}

void create_movers(size_t count)
{
    // Reserving touches pages, so it is part of what is timed.
    registry->storage<Entity>().reserve(count);
    open_storages<BenchPos, BenchVel>(count);
    for (uint32_t slot = 0; slot < count; slot++) {
        Entity e = handles[slot] = registry->create();
        storage<BenchPos>->emplace(e, first_pos(slot));
        storage<BenchVel>->emplace(e, first_vel(slot));
    }
}

void create_many_movers(size_t count)
{
    constexpr uint32_t BATCH = 256;
    registry->storage<Entity>().reserve(count);
    open_storages<BenchPos, BenchVel>(count);
    registry->create(handles, handles + count);
    for (uint32_t first = 0; first < count; first += BATCH) {
        BenchPos pos[BATCH];
        BenchVel vel[BATCH];
        size_t size = std::min<size_t>(BATCH, count - first);
        for (uint32_t i = 0; i < size; i++) {
            pos[i] = first_pos(first + i);
            vel[i] = first_vel(first + i);
        }
        storage<BenchPos>->insert(handles + first, handles + first + size, pos);
        storage<BenchVel>->insert(handles + first, handles + first + size, vel);
    }
}

uint32_t get(const uint32_t *slots, size_t count)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += get_digest(&storage<BenchPos>->get(handles[slots[i]]));
    return sum;
}

uint32_t checked_get(const uint32_t *slots, size_t count)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        Entity e = handles[slots[i]];
        if (storage<BenchPos>->contains(e)) // It compares the version too.
            sum += get_digest(&storage<BenchPos>->get(e));
    }
    return sum;
}

void shuffle(const uint32_t *order, size_t count)
{
    permute(handles, sizeof *handles, order, count);
}

void set_moving(const uint32_t *slots, size_t count, bool moving)
{
    for (size_t i = 0; i < count; i++) {
        if (moving)
            storage<BenchVel>->emplace(handles[slots[i]], first_vel(slots[i]));
        else
            storage<BenchVel>->erase(handles[slots[i]]);
    }
}

void add_extra(const uint32_t *slots, size_t count)
{
    auto &extras = registry->storage<BenchExtra>();
    extras.reserve(count);
    for (size_t i = 0; i < count; i++)
        extras.emplace(handles[slots[i]], first_extra(slots[i]));
}

void remove_extra(const uint32_t *slots, size_t count)
{
    auto &extras = registry->storage<BenchExtra>();
    for (size_t i = 0; i < count; i++)
        extras.erase(handles[slots[i]]);
}

void destroy(const uint32_t *slots, size_t count)
{
    for (size_t i = 0; i < count; i++)
        registry->destroy(handles[slots[i]]);
}

void spawn(const Spawn *spawns, size_t count, bool replace)
{
    // A destroy visits every storage, so these are made only in the workloads that use them.
    if (!replace)
        open_storages<BenchPos, BenchVel, BenchData, BenchHealth, BenchDamage, BenchSprite>(count);
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = spawns[i].slot;
        unsigned types = spawns[i].kind;
        if (replace)
            registry->destroy(handles[slot]);
        Entity e = handles[slot] = registry->create();
        if (types & HAS_POS)
            storage<BenchPos>->emplace(e, first_pos(slot));
        if (types & HAS_VEL)
            storage<BenchVel>->emplace(e, first_vel(slot));
        if (types & HAS_DATA)
            storage<BenchData>->emplace(e, first_data(slot));
        if (types & HAS_HEALTH)
            storage<BenchHealth>->emplace(e, first_health(slot));
        if (types & HAS_DAMAGE)
            storage<BenchDamage>->emplace(e, first_damage(slot));
        if (types & HAS_SPRITE)
            storage<BenchSprite>->emplace(e, first_sprite(slot));
    }
}

constexpr auto by_index = [](Entity a, Entity b) { return entt::to_entity(a) < entt::to_entity(b); };

constexpr auto move = [](BenchPos &pos, const BenchVel &vel) { system_move(&pos, &vel); };
constexpr auto age = [](BenchData &data) { system_age(&data); };
constexpr auto steer = [](const BenchData &data, const BenchPos &pos, BenchVel &vel) {
    system_steer(&pos, &vel, &data);
};
constexpr auto heal = [](BenchHealth &health) { system_heal(&health); };
constexpr auto hurt = [](BenchHealth &health, const BenchDamage &damage) { system_hurt(&health, &damage); };
constexpr auto tint = [](BenchSprite &sprite, const BenchHealth &health) { system_tint(&sprite, &health); };
constexpr auto face = [](const BenchPos &pos, BenchSprite &sprite) { system_face(&pos, &sprite); };

template <typename... T> void sort_as_pos()
{
    (registry->sort<T, BenchPos>(), ...);
}

void sort_storages()
{
    registry->sort<BenchPos>(by_index);
    sort_as_pos<BenchVel, BenchData, BenchHealth, BenchDamage, BenchSprite>();
}

/// A storage alone needs no view.
template <typename T, typename Visit> void each_value(Visit visit)
{
    each_in_pages<T>(storage<T>->size(), visit);
}

EntityOperations operations(void (*open)(size_t), void (*sort)(), void (*move_all)(), void (*frame)())
{
    EntityOperations all{};
    all.open = open;
    all.digest = digest;
    all.create_movers = create_movers;
    all.create_many_movers = create_many_movers;
    all.shuffle = shuffle;
    all.get = get;
    all.checked_get = checked_get;
    all.add_extra = add_extra;
    all.remove_extra = remove_extra;
    all.destroy = destroy;
    all.move = move_all;
    all.spawn = spawn;
    all.set_moving = set_moving;
    all.frame = frame;
    all.tidy = all.compact = sort;
    return all;
}

} // namespace

#endif
