timeline_program = executable(
  'test-timeline',
  'test_timeline.c',
  test_main,
  c_args: '-DCASES=timeline_tests',
  link_with: support_lib,
  dependencies: [test_deps, timeline_dep],
)
test('timeline', timeline_program, timeout: 300)
