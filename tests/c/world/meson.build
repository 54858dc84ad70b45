both_layouts = files('test_memory.c', 'test_trim.c')
suites += {
  'world-packed': {'sources': [both_layouts, files('test_world.c')], 'dependencies': fixtures['packed']},
  'world-direct': {'sources': both_layouts, 'dependencies': fixtures['direct']},
}
