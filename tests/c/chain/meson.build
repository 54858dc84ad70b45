suites += {
  'chain': {
    'sources': files('test_table.c'),
    'dependencies': runtime_internals,
    'needs': {'a static runtime': not runtime_is_shared},
  },
}
