subdir('common')

# The tests and the benchmark use the parts of the examples that need no window, so those are always built.
subdir('colony')
subdir('rollback')
subdir('timeline')
subdir('scene')

if get_option('examples')
  executable('simulation', 'simulation.c', dependencies: game_dep)
endif
