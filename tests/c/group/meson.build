group_sources = []
foreach name : ['crew', 'loose']
  group_sources += custom_target(input: name + '.ecs', kwargs: mortise_schema)
endforeach

suites += {
  'group': {
    'sources': files('test_groups.c'),
    'generated': group_sources,
    'dependencies': json_dep,
    'c_args': json_dep.found() ? '-DWITH_JSON' : [],
  },
}
