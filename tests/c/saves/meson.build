saves_sources = []
foreach name : ['format1', 'before', 'after']
  saves_sources += custom_target(input: name + '.ecs', kwargs: mortise_schema)
endforeach
saves_program = executable(
  'test-saves',
  saves_sources,
  'fixture.c',
  'test_changes.c',
  'test_files.c',
  'test_format1.c',
  'test_hooks.c',
  'test_limits.c',
  'test_refusals.c',
  'test_round_trips.c',
  test_main,
  c_args: '-DCASES=round_trip_tests,change_tests,refusal_tests,limit_tests,file_tests,hook_tests,format1_tests',
  include_directories: include_directories('..', '../../../runtime'),
  link_with: support_lib,
  dependencies: test_deps,
)
test('saves', saves_program, env: {'FORMAT1_SAVE': meson.current_source_dir() / 'format1.sav'}, timeout: 300)
