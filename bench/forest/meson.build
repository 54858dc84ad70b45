family_sources = files('workloads.c', 'arrays.c', 'mortise.c')
family_sources += custom_target(input: 'trees.ecs', kwargs: mortise_schema)
family_sources += entt_dep.found() ? files('entt_group.cpp', 'entt_linked.cpp') : []
family_sources += flecs_dep.found() ? files('flecs.c', 'flecs_linked.c') : []
family_sources += pico_dep.found() ? files('pico.c') : []
