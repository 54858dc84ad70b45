suites += {
  'hook': {
    'sources': files('test_listeners.c', 'test_routes.c'),
    'generated': custom_target(input: 'stage.ecs', kwargs: mortise_schema),
    'dependencies': json_dep,
    'needs': {'jansson': json_dep.found()},
  },
}
