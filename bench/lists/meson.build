family_sources = files('workloads.c', 'mortise.c')
family_sources += custom_target(input: 'paths.ecs', kwargs: mortise_schema)
family_sources += entt_dep.found() ? files('entt.cpp') : []
