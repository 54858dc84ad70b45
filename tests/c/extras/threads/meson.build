suites += {'threads': {'sources': files('test_thread_pool.c'), 'dependencies': fixtures['packed']}}
