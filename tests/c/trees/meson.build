grove_sources = custom_target(input: 'grove.ecs', kwargs: mortise_schema)
trees_program = executable(
  'test-trees',
  'driver.c',
  'fixture.c',
  'model.c',
  'operations.c',
  'test_cascades.c',
  'test_links.c',
  'test_scale.c',
  'test_transforms.c',
  'test_walks.c',
  grove_sources,
  test_main,
  c_args: '-DCASES=link_tests,walk_tests,cascade_tests,transform_tests,scale_tests,random_tests',
  link_with: support_lib,
  dependencies: test_deps,
)
test('trees', trees_program, timeout: 300)
