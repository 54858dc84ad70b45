suites += {'timeline': {'sources': files('test_timeline.c'), 'dependencies': timeline_dep}}
