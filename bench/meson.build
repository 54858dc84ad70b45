# Every contender gets these. Checksums cover floats, so no compiler may fuse a multiply and an add.
bench_args = ['-ffp-contract=off', '-D_DEFAULT_SOURCE']
bench_sources = files('main.c', 'options.c', 'report.c', 'sampling.c', 'workloads.c', 'chart.c')
bench_sources += files('components.c', 'forest.c')
bench_sources += files('contenders/arrays.c', 'contenders/arrays_forest.c', 'contenders/mortise_forest.c')
bench_sources += custom_target(input: 'schemas/trees.ecs', kwargs: mortise_schema)
bench_sources += files('playback.c', 'contenders/arrays_timeline.c', 'contenders/mortise_timeline.c')
bench_deps = [mortise_dep, timeline_dep]
bench_peers = []

bench_layouts = []
foreach layout : ['direct', 'packed']
  layout_sources = custom_target(input: 'schemas' / layout + '.ecs', kwargs: mortise_schema)
  bench_layouts += static_library(
    layout,
    'contenders/mortise.c',
    layout_sources,
    c_args: bench_args + ['-DBENCH_' + layout.to_upper()],
    dependencies: mortise_dep,
  )
endforeach

if get_option('entt_include') != ''
  entt_dep = declare_dependency(compile_args: ['-isystem', get_option('entt_include')])
else
  entt_dep = dependency('entt', 'EnTT', required: false, include_type: 'system')
endif
if entt_dep.found()
  add_languages('cpp', native: false)
  entt_version = meson.get_compiler('cpp').get_define(
    'ENTT_VERSION',
    prefix: '#include <entt/config/version.h>',
    dependencies: entt_dep,
  )
  bench_sources += files('contenders/entt.cpp', 'contenders/entt_forest.cpp')
  bench_deps += entt_dep
  bench_args += '-DBENCH_HAS_ENTT'
  bench_peers += 'EnTT ' + entt_version.replace('"', '').replace(' ', '')
else
  bench_peers += 'EnTT was not found'
endif

flecs_dep = dependency('flecs', version: '>=4.1', required: false, include_type: 'system')
if flecs_dep.found()
  bench_sources += files('contenders/flecs.c', 'contenders/flecs_forest.c')
  bench_deps += flecs_dep
  bench_args += '-DBENCH_HAS_FLECS'
  bench_peers += 'flecs @0@ as it is installed'.format(flecs_dep.version())
else
  bench_peers += 'flecs was not found'
endif

bench_build = 'Mortise @0@; @1@. Built by @2@ @3@ with @4@.'.format(
  meson.project_version(),
  '; '.join(bench_peers),
  cc.get_id(),
  cc.version(),
  ' '.join(['-O' + get_option('optimization')] + get_option('c_args')),
)

executable(
  'bench',
  bench_sources,
  c_args: bench_args + ['-DBENCH_BUILD="@0@"'.format(bench_build.replace('"', ''))],
  cpp_args: bench_args,
  # The peers compose with the runtime's own compose.h. It is C, which C++ takes only from a system folder.
  include_directories: include_directories('../runtime', is_system: true),
  link_with: bench_layouts,
  dependencies: bench_deps,
)

executable(
  'probe',
  'costs/main.c',
  'sampling.c',
  custom_target(input: 'costs/probe.ecs', kwargs: mortise_schema),
  c_args: '-D_DEFAULT_SOURCE',
  dependencies: game_dep,
)
