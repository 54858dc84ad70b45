# Each part is built only if its libraries are found.

stage_sources = custom_target(input: 'stage.ecs', kwargs: mortise_schema)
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

# The managers that need no window.
engine_dep = dependency('', required: false)
cglm_dep = dependency('cglm', include_type: 'system', required: windows)
assimp_dep = dependency('assimp', include_type: 'system', required: windows)
windows.require(jansson_dep.found(), error_message: 'the scene example needs jansson')
if not (cglm_dep.found() and assimp_dep.found() and stb_dep.found() and jansson_dep.found())
  subdir_done()
endif
engine_needs = [stage_dep, mortise_json_dep, cglm_dep, assimp_dep, stb_dep, cc.find_library('m', required: false)]
engine_dep = declare_dependency(
  link_with: static_library('engine', 'model.c', 'resources.c', 'scene.c', dependencies: engine_needs),
  dependencies: engine_needs,
)

epoxy_dep = dependency('epoxy', include_type: 'system', required: windows)
if epoxy_dep.found() and physics_dep.found() and picture_dep.found()
  executable(
    'scene',
    'device.c',
    'main.c',
    'orbit.c',
    'renderer.c',
    'shaders.c',
    c_args: '-DSCENES="@0@"'.format(meson.current_source_dir() / 'scenes'),
    dependencies: [engine_dep, physics_dep, inspector_window_dep, options_dep, picture_dep, sdl2_dep, epoxy_dep],
  )
endif
