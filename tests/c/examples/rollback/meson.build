suites += {'rollback': {'sources': files('test_rollback.c'), 'dependencies': match_dep}}
