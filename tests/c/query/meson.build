both_layouts = files('test_each.c', 'test_loops.c', 'test_parallel.c', 'test_queries.c', 'test_spans.c')
suites += {
  'query-packed': {'sources': both_layouts, 'dependencies': fixtures['packed']},
  'query-direct': {'sources': both_layouts, 'dependencies': fixtures['direct']},
}

suites += {
  'query-any': {
    'sources': files('test_any.c'),
    'generated': custom_target(input: 'zoo.ecs', kwargs: mortise_schema),
  },
}
