# The game and its networking need only Mortise. The tests use them too.
tanks_sources = custom_target(input: 'tanks.ecs', kwargs: mortise_schema)
match_lib = static_library(
  'match',
  ['autopilot.c', 'battle.c', 'link.c', 'match.c', 'peer.c', tanks_sources],
  # A fused multiply-add rounds differently, and only some processors have one.
  c_args: cc.get_supported_arguments('-ffp-contract=off'),
  dependencies: mortise_dep,
  build_by_default: false,
)
match_dep = declare_dependency(
  sources: tanks_sources[0],
  link_with: match_lib,
  include_directories: '.',
  dependencies: mortise_dep,
)

if canvas_dep.found()
  executable('rollback', 'main.c', 'view.c', dependencies: [match_dep, canvas_dep])
endif
