/* A registry, its storages and the handles, for each file that drives EnTT. A file that has no group defines
 * ENTT_NO_MIXIN first, so that its storages send no signals. */
#ifndef BENCH_ENTT_WORLD_H
#define BENCH_ENTT_WORLD_H

#include "family.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <entt/entity/registry.hpp>

namespace
{

/// Like entt::entity, but each file's own, so that files with and without ENTT_NO_MIXIN share no code.
enum class Entity : uint32_t {};

using Registry = entt::basic_registry<Entity>;

Registry *registry;
Entity *handles;
template <typename T> Registry::storage_for_type<T> *storage;

template <typename... T> void open_storages(size_t capacity)
{
    ((storage<T> = &registry->storage<T>()), ...);
    (storage<T>->reserve(capacity), ...);
}

inline void open_world(size_t capacity)
{
    if (capacity >= entt::entt_traits<Entity>::entity_mask) {
        std::fputs("bench: EnTT's default identifier has too few bits for this size\n", stderr);
        std::_Exit(EXIT_FAILURE);
    }
    registry = new Registry;
    handles = static_cast<Entity *>(allocate_warm(capacity, sizeof *handles));
}

/// Visits the first `count` values of storages that are in one order, as those that a group owns are. Their
/// pages are read as plain arrays, so the compiler can vectorise the loop, which it cannot do for `each`.
template <typename... T, typename Visit> void each_in_pages(size_t count, Visit visit)
{
    constexpr size_t page_size = ENTT_PACKED_PAGE;
    for (size_t page = 0; page * page_size < count; page++) {
        [visit, end = std::min(page_size, count - page * page_size)](T *...values) {
            for (size_t i = 0; i < end; i++)
                visit(values[i]...);
        }(storage<T>->raw()[page]...);
    }
}

} // namespace

#endif
