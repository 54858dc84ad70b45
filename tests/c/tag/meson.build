suites += {
  'tag': {
    'sources': files('test_inherited.c', 'test_random.c'),
    'generated': [
      custom_target(input: 'grove.ecs', kwargs: mortise_schema),
      custom_target(input: 'lawn.ecs', kwargs: mortise_schema),
    ],
    'dependencies': [json_dep, dependency('threads')],
    'needs': {'jansson': json_dep.found()},
  },
}
