mortise_json_lib = library(
  'mortise-json',
  fs.read('sources.txt').split(),
  dependencies: [mortise_dep, jansson_dep],
  kwargs: runtime_settings,
)

mortise_json_dep = declare_dependency(link_with: mortise_json_lib, dependencies: mortise_dep)
meson.override_dependency('mortise-json', mortise_json_dep)

if not meson.is_subproject()
  import('pkgconfig').generate(
    mortise_json_lib,
    name: 'Mortise JSON',
    filebase: 'mortise-json',
    description: 'JSON scenes for Mortise worlds',
    requires: mortise_lib,
  )
endif
