suites += {
  'random-operations': {
    'sources': files(
      'compaction.c',
      'hooks.c',
      'loops.c',
      'model.c',
      'operations.c',
      'prefabs.c',
      'test_random_operations.c',
      'types.c',
    ),
    'generated': custom_target(input: 'sample.ecs', kwargs: mortise_schema),
  },
}
