# The pytest suites need no build folder: scripts/test runs them after these.
check_dep = dependency('check', required: get_option('tests'))
# For tests that include the runtime's private headers.
runtime_internals = declare_dependency(include_directories: '../runtime')
subdir('c')
subdir('fuzz')
