if not jansson_dep.found()
  subdir_done()
endif

level_sources = custom_target(input: 'level.ecs', kwargs: mortise_schema)

# Linux systems often have no locale with a decimal comma, so there the build makes one.
comma_locale = 'de_DE.UTF-8'
built_locale = []
if host_machine.system() == 'linux'
  comma_locale = 'comma'
  built_locale = custom_target(
    input: 'comma_locale.py',
    output: comma_locale,
    command: [mortise_python, '@INPUT@', '@OUTPUT@'],
  )
endif

json_program = executable(
  'test-json',
  'fixture.c',
  'test_limits.c',
  'test_refusals.c',
  'test_scenes.c',
  'test_surroundings.c',
  'test_values.c',
  level_sources,
  test_main,
  c_args: [
    '-DCASES=scene_tests,value_tests,refusal_tests,limit_tests,surrounding_tests',
    '-DCOMMA_LOCALE="@0@"'.format(comma_locale),
  ],
  link_with: support_lib,
  link_depends: built_locale,
  dependencies: [test_deps, mortise_json_dep, jansson_dep],
)
json_env = {'LOCPATH': meson.current_build_dir(), 'VERSION1_SCENE': meson.current_source_dir() / 'version1.json'}
test('json', json_program, env: json_env, timeout: 300, workdir: meson.current_build_dir())
