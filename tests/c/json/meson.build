if not jansson_dep.found()
  subdir_done()
endif

level_sources = custom_target(input: 'level.ecs', kwargs: mortise_schema)
json_program = executable(
  'test-json',
  'fixture.c',
  'test_refusals.c',
  'test_scenes.c',
  'test_values.c',
  level_sources,
  link_with: support_lib,
  dependencies: [test_deps, mortise_json_dep],
)
test('json', json_program, timeout: 300, workdir: meson.current_build_dir())
