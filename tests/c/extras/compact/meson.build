suites += {
  'compact': {
    'sources': files('test_compact.c'),
    'generated': custom_target(input: 'camp.ecs', kwargs: mortise_schema),
  },
}
