# The timeline itself needs only Mortise. The tests and the benchmark use it too.
show_sources = custom_target(input: 'show.ecs', kwargs: mortise_schema)
timeline_dep = declare_dependency(
  sources: show_sources[0],
  link_with: static_library('timeline', 'timeline.c', show_sources, dependencies: mortise_dep),
  include_directories: '.',
  dependencies: mortise_dep,
)

if canvas_dep.found()
  executable(
    'timeline',
    'draw.c',
    'editor.c',
    'layout.c',
    'lights.c',
    'main.c',
    dependencies: [timeline_dep, canvas_dep],
  )
endif
