family_sources = files('workloads.c', 'arrays.c')
family_sources += entt_dep.found() ? files('entt_views.cpp', 'entt_groups.cpp') : []
family_sources += flecs_dep.found() ? files('flecs.c') : []
family_sources += pico_dep.found() ? files('pico.c') : []

foreach layout : ['direct', 'packed']
  layout_library = static_library(
    layout,
    'mortise.c',
    custom_target(input: layout + '.ecs', kwargs: mortise_schema),
    c_args: bench_args + ['-DBENCH_' + layout.to_upper()],
    include_directories: bench_include,
    dependencies: mortise_dep,
  )
  family_deps += declare_dependency(link_with: layout_library)
endforeach
