town_sources = custom_target(input: 'town.ecs', kwargs: mortise_schema)
later_town_sources = custom_target(input: 'later.ecs', kwargs: mortise_schema)

suites += {
  'relation': {
    'sources': files(
      'fixture.c',
      'test_hooks.c',
      'test_links.c',
      'test_random_operations.c',
      'test_scenes.c',
      'test_state.c',
    ),
    'generated': [town_sources, later_town_sources],
    'dependencies': json_dep,
    'c_args': cc.get_supported_arguments('-Wno-psabi'),
    'needs': {'jansson': json_dep.found()},
  },
}
