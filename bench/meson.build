# Each is a folder of workloads and contenders. harness/family.h says how to add one.
bench_families = ['entities', 'forest', 'timeline', 'events', 'indexes', 'lists', 'relations']

# Every contender gets these. Checksums cover floats, so no compiler may fuse a multiply and an add.
bench_args = ['-ffp-contract=off', '-D_DEFAULT_SOURCE']
# The peers compose with the runtime's own compose.h. It is C, which C++ takes only from a system folder.
bench_include = [include_directories('.'), include_directories('../runtime', is_system: true)]
bench_deps = [mortise_dep]
bench_peers = []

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
  bench_deps += entt_dep
  bench_args += '-DBENCH_HAS_ENTT'
  bench_peers += 'EnTT ' + entt_version.replace('"', '').replace(' ', '')
else
  bench_peers += 'no EnTT'
endif

flecs_dep = dependency('flecs', version: '>=4.1.5', required: false, include_type: 'system')
if flecs_dep.found()
  bench_deps += flecs_dep
  bench_args += '-DBENCH_HAS_FLECS'
  bench_peers += 'flecs ' + flecs_dep.version()
else
  bench_peers += 'no flecs'
endif

pico_dep = dependency('pico_ecs', version: '>=3.4', required: false, include_type: 'system')
if pico_dep.found()
  bench_deps += pico_dep
  bench_args += '-DBENCH_HAS_PICO'
  bench_peers += 'pico_ecs ' + pico_dep.version()
else
  bench_peers += 'no pico_ecs'
endif

# Each family sets `family_sources`, and may add to `family_deps`.
bench_libraries = []
bench_family_list = ''
foreach family : bench_families
  family_deps = bench_deps
  subdir(family)
  bench_libraries += static_library(
    'bench_' + family,
    family_sources,
    c_args: bench_args,
    cpp_args: bench_args,
    include_directories: bench_include,
    dependencies: family_deps,
  )
  bench_family_list += 'FAMILY(@0@)'.format(family)
endforeach

bench_build = 'Mortise @0@, @1@. Built by @2@ @3@ with @4@.'.format(
  meson.project_version(),
  ', '.join(bench_peers),
  cc.get_id(),
  cc.version(),
  ' '.join(['-O' + get_option('optimization')] + get_option('c_args')),
)

executable(
  'bench',
  files('harness/main.c', 'harness/options.c', 'harness/report.c', 'harness/sampling.c'),
  c_args: [
    '-D_DEFAULT_SOURCE',
    '-DBENCH_FAMILIES=' + bench_family_list,
    '-DBENCH_BUILD="@0@"'.format(bench_build.replace('"', '')),
  ],
  link_with: bench_libraries,
)

executable(
  'probe',
  'costs/main.c',
  'costs/patches.c',
  'harness/sampling.c',
  custom_target(input: 'costs/probe.ecs', kwargs: mortise_schema),
  custom_target(input: 'costs/patched.ecs', kwargs: mortise_schema),
  c_args: '-D_DEFAULT_SOURCE',
  dependencies: game_dep,
)

if inspector_dep.found()
  executable(
    'time-inspector',
    'inspector/main.cpp',
    custom_target(input: 'inspector/crowd.ecs', kwargs: mortise_schema),
    dependencies: inspector_dep,
  )
endif
