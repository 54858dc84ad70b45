suites += {
  'hierarchy': {
    'sources': files(
      'fixture.c',
      'model.c',
      'operations.c',
      'test_cascades.c',
      'test_custom_transforms.c',
      'test_links.c',
      'test_random_operations.c',
      'test_scale.c',
      'test_walks.c',
    ),
    'generated': custom_target(input: 'graph.ecs', kwargs: mortise_schema),
  },
}
