suites += {'strings': {'sources': files('test_strings.c'), 'dependencies': fixtures['packed']}}
