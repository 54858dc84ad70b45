suites += {
  'cplusplus': {
    'sources': files('test_cplusplus.cpp'),
    'dependencies': schemas['packed'],
    'needs': {'a C++ compiler': add_languages('cpp', native: false, required: get_option('tests'))},
  },
}
