# The pytest suites need no build folder: scripts/test runs them after these.
check_dep = dependency('check', required: get_option('tests'))
if check_dep.found()
  subdir('c')
endif
subdir('fuzz')
