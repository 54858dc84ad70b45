suites += {
  'all-features': {
    'sources': files('model.c', 'operations.c', 'test_all_features.c'),
    'generated': custom_target(input: 'town.ecs', kwargs: mortise_schema),
  },
}
