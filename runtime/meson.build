cc = meson.get_compiler('c')
fs = import('fs')

# Results must be the same to the bit on every platform. These follow a parent project's flags, and so undo them.
if cc.get_argument_syntax() == 'msvc'
  runtime_args = ['/fp:precise']
  runtime_link_args = []
else
  runtime_args = cc.get_supported_arguments('-fno-fast-math', '-ffp-contract=off')
  runtime_link_args = cc.get_supported_link_arguments('-fno-fast-math')
endif
if get_option('strict_commit')
  runtime_args += '-DMRTI_STRICT_COMMIT'
endif
runtime_is_shared = get_option('default_library') != 'static'
if host_machine.system() == 'windows' and runtime_is_shared
  runtime_args += '-DMRTI_BUILDING_DLL'
endif

runtime_include = include_directories('include')
runtime_deps = [cc.find_library('m', required: false), dependency('threads')]
runtime_settings = {
  'c_args': runtime_args,
  'include_directories': [runtime_include, include_directories('.')],
  'link_args': runtime_link_args,
  'override_options': ['c_std=c11', 'unity=off'],
  'gnu_symbol_visibility': 'hidden',
  'version': meson.project_version(),
  # Each release has an ABI of its own.
  'soversion': '@0@.@1@'.format(meson.project_version().split('.')[0], meson.project_version().split('.')[1]),
  # A parent project installs only what its programs need in order to run.
  'install': runtime_is_shared or not meson.is_subproject(),
}

mortise_lib = library(
  'mortise',
  fs.read('sources.txt').split(),
  fs.read('extras/sources.txt').split(),
  dependencies: runtime_deps,
  kwargs: runtime_settings,
)

# find_program(dep.get_variable('generator')) serves a subproject and an installed copy alike.
mortise_dep = declare_dependency(
  link_with: mortise_lib,
  include_directories: runtime_include,
  dependencies: runtime_deps,
  variables: {'generator': 'mortise'},
)
meson.override_dependency('mortise', mortise_dep)

if not meson.is_subproject()
  install_subdir('include/mortise', install_dir: get_option('includedir'))
  # For `mortise generate --with-runtime`.
  install_subdir(
    '../runtime',
    install_dir: 'share/mortise/runtime',
    strip_directory: true,
    exclude_files: ['meson.build'],
  )

  # ${prefix} has its spaces escaped, and find_program would take the backslashes for part of the name.
  generator_prefix = get_option('prefix').contains(' ') ? get_option('prefix') : '${prefix}'
  import('pkgconfig').generate(
    mortise_lib,
    name: 'Mortise',
    filebase: 'mortise',
    description: 'The runtime of typed entity-component libraries generated from a schema',
    unescaped_variables: {
      'generator': generator_prefix + '/bin/mortise',
      'inspector': generator_prefix + '/share/mortise/inspector',
    },
  )
endif

jansson_dep = dependency('jansson', version: '>=2.11', required: get_option('json'))
if jansson_dep.found()
  mortise_json_lib = library(
    'mortise-json',
    fs.read('json/sources.txt').split(),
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
endif
