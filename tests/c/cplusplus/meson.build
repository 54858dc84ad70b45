suites += {
  'cplusplus': {
    'sources': files('test_cplusplus.cpp', 'test_prefabs.cpp'),
    'generated': army_sources,
    'dependencies': schemas['packed'],
    'needs': {'a C++ compiler': add_languages('cpp', native: false, required: get_option('tests'))},
  },
}
