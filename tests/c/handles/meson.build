suites += {
  'handles': {'sources': files('test_counter_limits.c'), 'dependencies': [schemas['depot'], runtime_internals]},
  'placement': {'sources': files('test_placement.c'), 'dependencies': fixtures['packed']},
}
