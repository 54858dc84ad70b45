# The rules need only Mortise. The tests use them too.
colony_sources = custom_target(input: 'colony.ecs', kwargs: mortise_schema)
colony_scene = '-DISLAND="@0@"'.format(meson.current_source_dir() / 'island.json')
colony_needs = [mortise_dep, cc.find_library('m', required: false)]

colony_dep = dependency('', required: false)
colony_window_dep = colony_dep
windows.require(jansson_dep.found(), error_message: 'the colony example needs jansson')
if not jansson_dep.found()
  subdir_done()
endif

colony_lib = static_library(
  'colony',
  ['combat.c', 'game.c', 'goods.c', 'history.c', 'land.c', 'people.c', 'start.c', 'towns.c', 'waves.c'],
  colony_sources,
  # A fused multiply-add rounds differently, and only some processors have one.
  c_args: cc.get_supported_arguments('-ffp-contract=off'),
  dependencies: colony_needs,
  build_by_default: false,
)
colony_dep = declare_dependency(
  sources: colony_sources[0],
  compile_args: colony_scene,
  link_with: colony_lib,
  include_directories: '.',
  dependencies: [colony_needs, mortise_json_dep],
)

if canvas_dep.found()
  colony_window_needs = [colony_dep, canvas_dep, inspector_window_dep]
  colony_window_dep = declare_dependency(
    link_with: static_library(
      'window',
      ['controls.c', 'panel.c', 'sprites.c', 'view.c'],
      dependencies: colony_window_needs,
    ),
    dependencies: colony_window_needs,
  )
  executable('colony', 'main.c', dependencies: colony_window_dep)
endif
