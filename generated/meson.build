# The library of schema/game.ecs. game.h and game.c are written to the build folder, and written again
# whenever the schema, one of its imports or the generator changes.
game_sources = custom_target(input: '../schema/game.ecs', kwargs: mortise_schema)

game_lib = static_library('game', game_sources, dependencies: mortise_dep)

# Listing the header makes users wait for it. Listing game.c too would compile it into each of them.
game_dep = declare_dependency(
  sources: game_sources[0],
  link_with: game_lib,
  include_directories: '.',
  dependencies: mortise_dep,
)
