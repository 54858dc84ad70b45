saves_sources = []
foreach name : ['format1', 'before', 'after']
  saves_sources += custom_target(
    name + '-sources',
    input: name + '.ecs',
    output: [name + '.h', name + '.c'],
    depfile: name + '.d',
    command: mortise_generate,
  )
endforeach
saves_program = executable(
  'test-saves',
  saves_sources,
  'fixture.c',
  'main.c',
  'test_changes.c',
  'test_files.c',
  'test_format1.c',
  'test_hooks.c',
  'test_refusals.c',
  'test_round_trips.c',
  include_directories: include_directories('..', '../../../runtime'),
  link_with: support_lib,
  dependencies: test_deps,
)
test('saves', saves_program, env: {'FORMAT1_SAVE': meson.current_source_dir() / 'format1.sav'}, timeout: 300)
