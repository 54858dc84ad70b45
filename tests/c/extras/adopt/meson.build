suites += {
  'adopt': {
    'sources': files('fixture.c', 'packed_header.c', 'test_contents.c', 'test_identity.c', 'test_worlds.c'),
    'generated': [
      custom_target(input: 'before.ecs', kwargs: mortise_schema),
      custom_target(input: 'after.ecs', kwargs: mortise_schema),
    ],
  },
}
