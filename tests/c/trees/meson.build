grove_sources = custom_target(
  'grove-sources',
  input: 'grove.ecs',
  output: ['grove.h', 'grove.c'],
  depfile: 'grove.d',
  command: mortise_generate,
)
trees_program = executable(
  'test-trees',
  'driver.c',
  'fixture.c',
  'main.c',
  'model.c',
  'operations.c',
  'test_cascades.c',
  'test_links.c',
  'test_scale.c',
  'test_transforms.c',
  'test_walks.c',
  grove_sources,
  link_with: support_lib,
  dependencies: test_deps,
)
test('trees', trees_program, timeout: 300)
