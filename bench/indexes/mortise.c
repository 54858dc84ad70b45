/* Mortise, with a [unique] and an [indexed] field. */
#include "operations.h"
#include "units.h"

static UnitsWorld *world;
static MrtEntity *handles;

static void build(const int32_t *tiles, size_t count)
{
    world = units_world_create(&(MrtWorldDesc){.capacity = count});
    handles = allocate_warm(count, sizeof *handles);
    for (size_t slot = 0; slot < count; slot++)
        handles[slot] = units_unit_spawn(world, &(UnitsUnit){{id_of(slot)}, {tiles[slot], (int32_t)slot}});
}

static void move(const uint32_t *slots, const int32_t *tiles, size_t count)
{
    for (size_t i = 0; i < count; i++)
        units_cell_set(world, handles[slots[i]], (UnitsCell){tiles[i], (int32_t)slots[i]});
}

static uint64_t find(const uint32_t *slots, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += (uint64_t)units_cell_get(world, units_net_id_find_by_id(world, id_of(slots[i])))->height;
    return sum;
}

static uint64_t visit(const uint32_t *tiles, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        for (UnitsCellIter it = units_cell_begin_by_tile(world, (int32_t)tiles[i]); units_cell_next(&it);)
            sum += holder_digest(tiles[i], it.value->height);
    return sum;
}

Contenders indexes_mortise(void)
{
    static const IndexOperations operations = {build, move, find, visit};
    static const Contender contender = {.library = LIBRARY_DIRECT, .operations = &operations};
    return (Contenders){&contender, 1};
}
