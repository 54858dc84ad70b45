# Each part is built only if its libraries are found.

stage_sources = custom_target(
  'stage',
  input: 'stage.ecs',
  output: ['stage.h', 'stage.c'],
  depfile: 'stage.d',
  command: mortise_generate,
)
stage_dep = declare_dependency(
  sources: stage_sources[0],
  link_with: static_library('stage', stage_sources, dependencies: mortise_dep, build_by_default: false),
  include_directories: '.',
  dependencies: mortise_dep,
)

# Bullet in double precision, like the poses.
physics_dep = dependency('', required: false)
bullet_dep = dependency('bullet-float64', include_type: 'system', required: windows)
if bullet_dep.found() and add_languages('cpp', native: false, required: windows)
  physics_lib = static_library('physics', 'physics.cpp', dependencies: [stage_dep, bullet_dep])
  physics_dep = declare_dependency(link_with: physics_lib, dependencies: [stage_dep, bullet_dep])
endif
