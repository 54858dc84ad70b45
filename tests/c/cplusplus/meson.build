suites += {
  'cplusplus': {
    'sources': files('test_cplusplus.cpp', 'test_indexes.cpp', 'test_prefabs.cpp'),
    'generated': [army_sources, keyed_sources[0]],
    'dependencies': schemas['packed'],
    'needs': {'a C++ compiler': add_languages('cpp', native: false, required: get_option('tests'))},
  },
}
