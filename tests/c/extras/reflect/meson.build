suites += {
  'reflect': {
    'sources': files('test_reflection.c', 'test_validate.c'),
    'dependencies': [fixtures['mixed'], runtime_internals],
  },
}
