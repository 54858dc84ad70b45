suites += {
  'hook': {'sources': files('test_listeners.c'), 'generated': custom_target(input: 'stage.ecs', kwargs: mortise_schema)},
}
