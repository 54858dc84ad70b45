cglm_dep = dependency('cglm', required: get_option('tests'), include_type: 'system')
if not cglm_dep.found()
  subdir_done()
endif

stage_sources = custom_target(input: 'stage.ecs', kwargs: mortise_schema)
transforms_program = executable(
  'test-transforms',
  stage_sources,
  'fixture.c',
  'test_compose.c',
  'test_felling.c',
  'test_maths.c',
  'test_moves.c',
  'test_oracle.c',
  'test_queries.c',
  'test_refusals.c',
  'test_values.c',
  'test_writes.c',
  test_main,
  c_args: [
    runtime_args,
    '-DCASES=felling_tests,maths_tests,compose_tests,value_tests,oracle_tests,write_tests,move_tests,refusal_tests,query_tests',
  ],
  include_directories: include_directories('..', '../../../runtime'),
  link_with: support_lib,
  dependencies: [test_deps, cglm_dep.partial_dependency(compile_args: true)],
)
test('transforms', transforms_program, timeout: 300)
