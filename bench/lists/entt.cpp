/* EnTT with a std::vector in a component, and with no signals. */
#define ENTT_NO_MIXIN
#include "harness/entt_world.h"
#include "operations.h"

#include <vector>

namespace
{

struct Point {
    float x, y;
};

struct Path {
    std::vector<Point> points;
};

void open_paths(size_t count)
{
    open_world(count);
    open_storages<Path>(count);
    registry->create(handles, handles + count);
    storage<Path>->insert(handles, handles + count);
}

void push(const uint32_t *owners, size_t count)
{
    for (size_t i = 0; i < count; i++)
        storage<Path>->get(handles[owners[i]]).points.push_back({static_cast<float>(i % 1024), 1});
}

uint64_t read_all()
{
    uint64_t total = 0;
    each_in_pages<Path>(storage<Path>->size(), [&total](const Path &path) {
        uint32_t sum = 0;
        for (Point point : path.points)
            sum += point_digest(point.x, point.y);
        total += sum;
    });
    return total;
}

void destroy(const uint32_t *owners, size_t count)
{
    for (size_t i = 0; i < count; i++)
        registry->destroy(handles[owners[i]]);
}

} // namespace

Contenders lists_entt(void)
{
    static const ListOperations operations = {open_paths, push, read_all, destroy};
    static const Contender contender = {LIBRARY_ENTT, &operations, nullptr, nullptr, nullptr, 0};
    return {&contender, 1};
}
