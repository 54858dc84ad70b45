family_sources = files('workloads.c', 'mortise.c')
family_sources += custom_target(input: 'links.ecs', kwargs: mortise_schema)
family_sources += flecs_dep.found() ? files('flecs.c') : []
