/* pico_ecs, compiled into each file that drives it so that its calls are inlined, with 32-bit identifiers and
 * larger blocks than its default. */
#ifndef BENCH_PICO_WORLD_H
#define BENCH_PICO_WORLD_H

#include "family.h"

// Its functions are external, and would collide with those of flecs and of the other files. So each file
// first defines PICO_NAME to give them a prefix.
#define ecs_add PICO_NAME(ecs_add)
#define ecs_create PICO_NAME(ecs_create)
#define ecs_define_component PICO_NAME(ecs_define_component)
#define ecs_define_system PICO_NAME(ecs_define_system)
#define ecs_destroy PICO_NAME(ecs_destroy)
#define ecs_disable_system PICO_NAME(ecs_disable_system)
#define ecs_enable_system PICO_NAME(ecs_enable_system)
#define ecs_exclude PICO_NAME(ecs_exclude)
#define ecs_free PICO_NAME(ecs_free)
#define ecs_get PICO_NAME(ecs_get)
#define ecs_get_entity_array PICO_NAME(ecs_get_entity_array)
#define ecs_get_entity_count PICO_NAME(ecs_get_entity_count)
#define ecs_get_system_mask PICO_NAME(ecs_get_system_mask)
#define ecs_get_system_udata PICO_NAME(ecs_get_system_udata)
#define ecs_has PICO_NAME(ecs_has)
#define ecs_is_ready PICO_NAME(ecs_is_ready)
#define ecs_new PICO_NAME(ecs_new)
#define ecs_remove PICO_NAME(ecs_remove)
#define ecs_require PICO_NAME(ecs_require)
#define ecs_reset PICO_NAME(ecs_reset)
#define ecs_run_system PICO_NAME(ecs_run_system)
#define ecs_run_systems PICO_NAME(ecs_run_systems)
#define ecs_set PICO_NAME(ecs_set)
#define ecs_set_system_callbacks PICO_NAME(ecs_set_system_callbacks)
#define ecs_set_system_mask PICO_NAME(ecs_set_system_mask)
#define ecs_set_system_udata PICO_NAME(ecs_set_system_udata)

#define ECS_ID_TYPE uint32_t
#define PICO_ECS_COMP_BLOCK_SIZE 1024
#define PICO_ECS_IMPLEMENTATION
#include <pico_ecs.h>

static ecs_t *world;
static ecs_entity_t *handles;
static size_t world_capacity;

/// pico_ecs clears the memory for its whole capacity as it starts, and for each type as that is defined. The
/// others take their page faults on the clock, so new_world waits for the operation that first creates
/// entities.
static inline void open_world(size_t capacity)
{
    handles = allocate_warm(capacity, sizeof *handles);
    world_capacity = capacity;
}

static inline void new_world(void)
{
    world = ecs_new(world_capacity > 0 ? world_capacity : 1, NULL);
}

#endif
