kit_sources = custom_target(input: 'kit.ecs', kwargs: mortise_schema)
values_program = executable(
  'test-values',
  'fixture.c',
  'test_clone.c',
  'test_copy.c',
  'test_hash.c',
  'test_reflection.c',
  'test_validate.c',
  kit_sources,
  test_main,
  c_args: '-DCASES=copy_tests,hash_tests,clone_tests,reflection_tests,validate_tests',
  link_with: support_lib,
  dependencies: test_deps,
)
test('values', values_program, timeout: 300)
