# The inspector ships as source, because it must be compiled with the program's own Dear ImGui.
meson.override_dependency('mortise-imgui', declare_dependency(sources: 'mortise_imgui.cpp', dependencies: mortise_dep))
if meson.is_subproject()
  subdir_done()
endif

install_subdir(
  '../inspector',
  install_dir: 'share/mortise/inspector',
  strip_directory: true,
  exclude_files: ['meson.build'],
)

# For the examples, the tests and the benchmark.
inspector_dep = dependency('', required: false)
imgui_dep = dependency('imgui', method: 'pkg-config', include_type: 'system', required: get_option('imgui'))
if imgui_dep.found() and add_languages('cpp', native: false, required: get_option('imgui'))
  inspector_lib = static_library(
    'mortise-imgui',
    'mortise_imgui.cpp',
    dependencies: [mortise_dep, imgui_dep],
    override_options: ['cpp_std=c++11'],
    build_by_default: false,
  )
  inspector_dep = declare_dependency(link_with: inspector_lib, dependencies: [mortise_dep, imgui_dep])
endif
