suites += {
  'list': {
    'sources': [
      files('fixture.c', 'test_calls.c', 'test_loops.c', 'test_hooks.c', 'test_state.c', 'test_arena.c', 'test_model.c'),
      json_dep.found() ? files('test_scenes.c') : [],
    ],
    'generated': [
      custom_target(input: 'colony.ecs', kwargs: mortise_schema),
      custom_target(input: 'later.ecs', kwargs: mortise_schema),
    ],
    'dependencies': json_dep,
    'c_args': cc.get_supported_arguments('-Wno-psabi'),
  },
}
