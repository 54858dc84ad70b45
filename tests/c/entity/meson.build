wide_schema = custom_target(input: 'wide.py', output: 'wide.ecs', command: [mortise_python, '@INPUT@', '@OUTPUT@'])
wide_sources = custom_target(input: wide_schema, kwargs: mortise_schema)

both_layouts = files('test_entities.c', 'test_spawn.c')
suites += {
  'entity-packed': {'sources': [both_layouts, files('test_masks.c', 'test_sweep.c'), wide_sources], 'dependencies': fixtures['packed']},
  'entity-direct': {'sources': both_layouts, 'dependencies': fixtures['direct']},
}
