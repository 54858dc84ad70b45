keyed_sources = []
foreach name : ['keyed', 'changed']
  keyed_sources += custom_target('index-' + name, input: name + '.ecs', kwargs: mortise_schema)
endforeach

suites += {
  'index': {
    'sources': [
      files('fixture.c', 'test_keys.c', 'test_random_operations.c', 'test_worlds.c'),
      json_dep.found() ? files('test_scenes.c') : [],
    ],
    'generated': keyed_sources,
    'dependencies': json_dep,
  },
}
