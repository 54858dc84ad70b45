cc = meson.get_compiler('c')

# A fused multiply-add rounds differently, and results must be the same to the bit on every platform.
runtime_args = cc.get_supported_arguments('-ffp-contract=off')
if get_option('strict_commit')
  runtime_args += '-DMRTI_STRICT_COMMIT'
endif
if host_machine.system() == 'windows' and get_option('default_library') != 'static'
  runtime_args += '-DMRTI_BUILDING_DLL'
endif

runtime_include = include_directories('include')
runtime_deps = [cc.find_library('m', required: false), dependency('threads')]

mortise_lib = library(
  'mortise',
  import('fs').read('sources.txt').split(),
  c_args: runtime_args,
  include_directories: runtime_include,
  dependencies: runtime_deps,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

# find_program(dep.get_variable('generator')) serves a subproject and an installed copy alike.
mortise_dep = declare_dependency(
  link_with: mortise_lib,
  include_directories: runtime_include,
  dependencies: runtime_deps,
  variables: {'generator': 'mortise'},
)
meson.override_dependency('mortise', mortise_dep)

install_subdir('include/mortise', install_dir: get_option('includedir'))
import('pkgconfig').generate(
  mortise_lib,
  name: 'Mortise',
  filebase: 'mortise',
  description: 'The runtime of typed entity-component libraries generated from a schema',
  variables: {'generator': '${prefix}/bin/mortise'},
)

jansson_dep = dependency('jansson', version: '>=2.11', required: get_option('json'))
if jansson_dep.found()
  subdir('json')
endif
