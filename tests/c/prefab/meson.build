army_sources = custom_target(input: 'army.ecs', kwargs: mortise_schema)

suites += {
  'prefab': {'sources': files('fixture.c', 'test_spawn.c'), 'generated': army_sources},
}
