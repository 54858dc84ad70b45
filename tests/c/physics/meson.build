if not physics_dep.found()
  subdir_done()
endif

physics_program = executable(
  'test-physics',
  'yard.c',
  'test_bodies.c',
  'test_properties.c',
  test_main,
  c_args: ['-DCASES=body_tests,property_tests', jansson_dep.found() ? '-DWITH_JSON' : []],
  link_with: support_lib,
  dependencies: [test_deps, physics_dep, jansson_dep.found() ? mortise_json_dep : []],
)
test('physics', physics_program, timeout: 300)
