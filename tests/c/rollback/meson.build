rollback_program = executable(
  'test-rollback',
  'test_rollback.c',
  test_main,
  c_args: '-DCASES=rollback_tests',
  link_with: support_lib,
  dependencies: [test_deps, match_dep],
)
test('rollback', rollback_program, timeout: 300)
