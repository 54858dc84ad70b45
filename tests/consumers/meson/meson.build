project('play', 'c', default_options: ['c_std=c11'])

mortise = dependency('mortise')
generator = find_program(mortise.get_variable('generator'))

game_sources = custom_target(
  input: 'schema/game.ecs',
  output: ['game.h', 'game.c'],
  depfile: 'game.d',
  command: [generator, 'generate', '@INPUT@', '-o', '@OUTDIR@', '--depfile', '@DEPFILE@', '--keep-unchanged'],
)
game = declare_dependency(
  sources: game_sources[0],
  link_with: static_library('game', game_sources, dependencies: mortise),
  dependencies: mortise,
)

executable('play', 'main.c', dependencies: game)
