suites += {'handles': {'sources': files('test_counter_limits.c'), 'dependencies': [schemas['depot'], runtime_internals]}}
