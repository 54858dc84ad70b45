mortise_json_lib = library(
  'mortise-json',
  'labels.c',
  'load.c',
  'output.c',
  'parse.c',
  'plan.c',
  'read_links.c',
  'read_value.c',
  'reader.c',
  'save.c',
  'write_value.c',
  c_args: runtime_args,
  dependencies: [mortise_dep, jansson_dep],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

mortise_json_dep = declare_dependency(link_with: mortise_json_lib, dependencies: mortise_dep)
meson.override_dependency('mortise-json', mortise_json_dep)

import('pkgconfig').generate(
  mortise_json_lib,
  name: 'Mortise JSON',
  filebase: 'mortise-json',
  description: 'JSON scenes for Mortise worlds',
  requires: mortise_lib,
)
