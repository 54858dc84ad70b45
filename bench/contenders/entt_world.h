/* The registry, its storages and the handles, for both files that drive EnTT. */
#ifndef BENCH_ENTT_WORLD_H
#define BENCH_ENTT_WORLD_H

#include "contender.h"

#include <cstdio>
#include <cstdlib>
#include <entt/entity/registry.hpp>

inline entt::registry *registry;
inline entt::entity *handles;
template <typename T> inline entt::registry::storage_for_type<T> *storage;

template <typename... T> void open_storages(size_t capacity)
{
    ((storage<T> = &registry->storage<T>()), ...);
    (storage<T>->reserve(capacity), ...);
}

inline void open_world(size_t capacity)
{
    if (capacity >= entt::entt_traits<entt::entity>::entity_mask) {
        std::fputs("\nbench: EnTT's default identifier has too few bits for this size", stderr);
        std::_Exit(EXIT_FAILURE);
    }
    registry = new entt::registry;
    handles = static_cast<entt::entity *>(allocate_warm(capacity, sizeof *handles));
}

#endif
