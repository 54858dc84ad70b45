/* EnTT, with signals that keep two of the standard library's hash maps. The maps are reserved, and each unit
 * remembers its node, so a move neither searches nor allocates. */
#include "harness/entt_world.h"
#include "operations.h"

#include <unordered_map>

namespace
{

struct NetId {
    uint64_t id;
};

struct Cell {
    int32_t tile, height;
};

using ByTile = std::unordered_multimap<int32_t, Entity>;

std::unordered_map<uint64_t, Entity> *by_id;
ByTile *by_tile;
ByTile::iterator *nodes; ///< By entity.

void id_added(Registry &, Entity e)
{
    by_id->emplace(storage<NetId>->get(e).id, e);
}

void cell_added(Registry &, Entity e)
{
    nodes[entt::to_entity(e)] = by_tile->emplace(storage<Cell>->get(e).tile, e);
}

void cell_updated(Registry &, Entity e)
{
    ByTile::iterator &at = nodes[entt::to_entity(e)];
    int32_t tile = storage<Cell>->get(e).tile;
    if (at->first == tile)
        return;
    ByTile::node_type node = by_tile->extract(at);
    node.key() = tile;
    at = by_tile->insert(std::move(node));
}

void build(const int32_t *tiles, size_t count)
{
    open_world(count);
    open_storages<NetId, Cell>(count);
    by_id = new std::unordered_map<uint64_t, Entity>(count);
    by_tile = new ByTile(count);
    nodes = new ByTile::iterator[count];
    registry->on_construct<NetId>().connect<id_added>();
    registry->on_construct<Cell>().connect<cell_added>();
    registry->on_update<Cell>().connect<cell_updated>();
    registry->create(handles, handles + count);
    for (size_t slot = 0; slot < count; slot++) {
        storage<NetId>->emplace(handles[slot], id_of(slot));
        storage<Cell>->emplace(handles[slot], tiles[slot], static_cast<int32_t>(slot));
    }
}

void move(const uint32_t *slots, const int32_t *tiles, size_t count)
{
    for (size_t i = 0; i < count; i++)
        storage<Cell>->patch(handles[slots[i]], [&](Cell &cell) {
            cell = {tiles[i], static_cast<int32_t>(slots[i])};
        });
}

uint64_t find(const uint32_t *slots, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += static_cast<uint64_t>(storage<Cell>->get(by_id->find(id_of(slots[i]))->second).height);
    return sum;
}

// Equal keys are adjacent, so this walks them once, where equal_range would walk them twice.
uint64_t visit(const uint32_t *tiles, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        auto tile = static_cast<int32_t>(tiles[i]);
        for (auto at = by_tile->find(tile); at != by_tile->end() && at->first == tile; ++at)
            sum += holder_digest(tiles[i], storage<Cell>->get(at->second).height);
    }
    return sum;
}

} // namespace

Contenders indexes_entt(void)
{
    static const IndexOperations operations = {build, move, find, visit};
    static const Contender contender = {LIBRARY_ENTT, &operations, nullptr, nullptr, nullptr, 0};
    return {&contender, 1};
}
