# What the programs with a window share. Each of them is built only `if canvas_dep.found()` or the like.
windows = get_option('windows').disable_auto_if(not get_option('examples'))
sdl2_dep = dependency('sdl2', version: '>=2.0.18', required: windows, include_type: 'system')
stb_dep = dependency('stb', required: windows, include_type: 'system')

options_dep = dependency('', required: false)
picture_dep = options_dep
canvas_dep = options_dep
if not (sdl2_dep.found() and stb_dep.found())
  subdir_done()
endif

options_dep = declare_dependency(link_with: static_library('options', 'options.c'), include_directories: '.')
picture_dep = declare_dependency(
  link_with: static_library('picture', 'picture.c', dependencies: stb_dep),
  include_directories: '.',
)
canvas_needs = [options_dep, picture_dep, sdl2_dep, cc.find_library('m', required: false)]
canvas_dep = declare_dependency(
  link_with: static_library('canvas', 'canvas.c', dependencies: [canvas_needs, stb_dep]),
  dependencies: canvas_needs,
)

gl_dep = dependency('gl', required: false)
if inspector_dep.found() and gl_dep.found()
  inspector_window_needs = [inspector_dep, picture_dep, sdl2_dep, gl_dep, cc.find_library('dl', required: false)]
  inspector_window_source = 'inspector_window.cpp'
else
  inspector_window_needs = [mortise_dep]
  inspector_window_source = 'no_inspector_window.c'
endif
inspector_window_dep = declare_dependency(
  link_with: static_library('inspector-window', inspector_window_source, dependencies: inspector_window_needs),
  dependencies: inspector_window_needs,
)
