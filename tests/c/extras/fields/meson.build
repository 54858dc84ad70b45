live_sources = []
foreach name : ['live', 'plain', 'changed']
  live_sources += custom_target(input: name + '.ecs', kwargs: mortise_schema)
endforeach

suites += {
  'fields': {
    'sources': [
      files('fixture.c', 'test_changes.c', 'test_live_parts.c'),
      json_dep.found() ? files('test_scenes.c') : [],
    ],
    'generated': live_sources,
    'dependencies': [json_dep, runtime_internals],
  },
}
