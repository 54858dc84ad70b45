/* EnTT, once with views and once with groups. Its storages are looked up once and given their room up front,
 * and are sorted into one order before loops are timed, as Mortise's packed arrays are. */
#include "entt_world.h"

#include <iterator>
#include <utility>

namespace
{

template <typename T> void read_value(entt::entity e, T &value)
{
    if (const T *stored = std::as_const(*registry).try_get<T>(e))
        value = *stored;
}

bool read_slot(uint32_t slot, Snapshot *snapshot)
{
    entt::entity e = handles[slot];
    if (!registry->valid(e))
        return false;
    read_value(e, snapshot->pos);
    read_value(e, snapshot->vel);
    read_value(e, snapshot->data);
    read_value(e, snapshot->health);
    read_value(e, snapshot->damage);
    read_value(e, snapshot->sprite);
    read_value(e, snapshot->extra);
    return true;
}

void create_movers(size_t count)
{
    // Reserving touches pages, so it is part of what is timed.
    registry->storage<entt::entity>().reserve(count);
    open_storages<BenchPos, BenchVel>(count);
    for (uint32_t slot = 0; slot < count; slot++) {
        entt::entity e = handles[slot] = registry->create();
        storage<BenchPos>->emplace(e, first_pos(slot));
        storage<BenchVel>->emplace(e, first_vel(slot));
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
        entt::entity e = handles[slots[i]];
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

void spawn(const Birth *births, size_t count, bool replace)
{
    // A destroy visits every storage, so these are made only in the workloads that use them.
    if (!replace)
        open_storages<BenchPos, BenchVel, BenchData, BenchHealth, BenchDamage, BenchSprite>(count);
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = births[i].slot;
        unsigned types = births[i].kind;
        if (replace)
            registry->destroy(handles[slot]);
        entt::entity e = handles[slot] = registry->create();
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

constexpr auto by_index = [](entt::entity a, entt::entity b) {
    return entt::to_entity(a) < entt::to_entity(b);
};

constexpr auto move = [](BenchPos &pos, const BenchVel &vel) { system_move(&pos, &vel); };
constexpr auto age = [](BenchData &data) { system_age(&data); };
constexpr auto steer = [](const BenchData &data, const BenchPos &pos, BenchVel &vel) {
    system_steer(&pos, &vel, &data);
};
constexpr auto heal = [](BenchHealth &health) { system_heal(&health); };
constexpr auto hurt = [](BenchHealth &health, const BenchDamage &damage) { system_hurt(&health, &damage); };
constexpr auto tint = [](BenchSprite &sprite, const BenchHealth &health) { system_tint(&sprite, &health); };
constexpr auto face = [](const BenchPos &pos, BenchSprite &sprite) { system_face(&pos, &sprite); };

/* ---- Views ---- */

template <typename... T> void sort_as_pos()
{
    (registry->sort<T, BenchPos>(), ...);
}

void sort_storages()
{
    registry->sort<BenchPos>(by_index);
    sort_as_pos<BenchVel, BenchData, BenchHealth, BenchDamage, BenchSprite>();
}

void move_by_views()
{
    registry->view<BenchPos, BenchVel>().each(move);
}

void frame_by_views()
{
    move_by_views();
    registry->view<BenchData>().each(age);
    registry->view<BenchData, BenchPos, BenchVel>().each(steer);
    registry->view<BenchHealth>().each(heal);
    registry->view<BenchHealth, BenchDamage>().each(hurt);
    registry->view<BenchSprite, BenchHealth>().each(tint);
    registry->view<BenchPos, BenchSprite>().each(face);
}

/* ---- Groups. A type has one owner at most, so the later groups own less, and Pos+Sprite is a view. ---- */

auto move_group()
{
    return registry->group<BenchPos, BenchVel>();
}

auto hurt_group()
{
    return registry->group<BenchHealth, BenchDamage>();
}

auto steer_group()
{
    return registry->group<BenchData>(entt::get<BenchPos, BenchVel>);
}

auto tint_group()
{
    return registry->group<BenchSprite>(entt::get<BenchHealth>);
}

/// A new group keeps the order of its storages. Sorting a partial group afterwards would also reorder the
/// storages that it only observes, and so break the groups that own them.
void make_groups()
{
    sort_storages();
    move_group();
    hurt_group();
    steer_group();
    tint_group();
}

void move_by_groups()
{
    move_group().each(move);
}

void frame_by_groups()
{
    move_by_groups();
    registry->view<BenchData>().each(age);
    steer_group().each(steer);
    registry->view<BenchHealth>().each(heal);
    hurt_group().each(hurt);
    tint_group().each(tint);
    registry->view<BenchPos, BenchSprite>().each(face);
}

Operations operations(void (*sort_for_loops)(), void (*move_all)(), void (*frame)())
{
    Operations all{};
    all.open = open_world;
    all.read = read_slot;
    all.sort_for_loops = sort_for_loops;
    all.create_movers = create_movers;
    all.shuffle = shuffle;
    all.get = get;
    all.checked_get = checked_get;
    all.set_moving = set_moving;
    all.add_extra = add_extra;
    all.remove_extra = remove_extra;
    all.destroy = destroy;
    all.move = move_all;
    all.spawn = spawn;
    all.frame = frame;
    return all;
}

} // namespace

Contenders entt_contenders(void)
{
    // A group only adds to the cost of structural changes, so groups enter only where there are loops.
    static const Contender contenders[] = {
        {LIBRARY_ENTT, nullptr, nullptr, operations(sort_storages, move_by_views, frame_by_views)},
        {LIBRARY_ENTT, "groups", LOOP_WORKLOADS, operations(make_groups, move_by_groups, frame_by_groups)},
    };
    return {contenders, std::size(contenders)};
}
