suites += {'maths': {'sources': files('test_maths.c'), 'dependencies': fixtures['transform']}}
