executable('simulation', 'simulation.c', dependencies: game_dep)
