suites += {
  'transform': {
    'sources': files(
      'test_compose.c',
      'test_destroy_subtree.c',
      'test_flush.c',
      'test_moves.c',
      'test_queries.c',
      'test_refusals.c',
      'test_values.c',
      'test_writes.c',
    ),
    'dependencies': [fixtures['transform'], runtime_internals],
  },
}

cglm_dep = dependency('cglm', required: get_option('tests'), include_type: 'system')
suites += {
  'transform-cglm': {
    'sources': files('test_against_cglm.c'),
    'dependencies': [fixtures['transform'], cglm_dep.partial_dependency(compile_args: true)],
    'needs': {'cglm': cglm_dep.found()},
  },
}
