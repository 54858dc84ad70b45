suites += {'copy': {'sources': files('test_clone.c', 'test_clone_with.c', 'test_copy.c', 'test_hash.c'), 'dependencies': fixtures['mixed']}}
