event_sources = []
foreach name : ['arena', 'later']
  event_sources += custom_target(input: name + '.ecs', kwargs: mortise_schema)
endforeach

suites += {
  'event': {
    'sources': files('fixture.c', 'test_queues.c', 'test_parallel.c', 'test_state.c', 'test_random_operations.c'),
    'generated': event_sources,
    'dependencies': json_dep,
    'c_args': json_dep.found() ? '-DWITH_JSON' : [],
  },
}
