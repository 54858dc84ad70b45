if not engine_dep.found()
  subdir_done()
endif

scene_program = executable(
  'test-scene',
  'test_managers.c',
  test_main,
  c_args: '-DCASES=manager_tests',
  link_with: support_lib,
  dependencies: [test_deps, engine_dep],
)
test('scene', scene_program, timeout: 300, workdir: meson.current_source_dir())
