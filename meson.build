project(
  'mortise',
  'c',
  version: files('codegen/mortise/version.txt'),
  meson_version: '>=1.0.0',
  # From Meson 1.8 on, a subproject's build type would override its parent's.
  default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=3', 'default_library=static'] + (
    meson.is_subproject() ? [] : ['buildtype=release']
  ),
)

subdir('codegen')
subdir('runtime')
subdir('inspector')

# A project that uses Mortise wants the generator, the runtime and the inspector's source, and nothing below.
if meson.is_subproject()
  subdir_done()
endif

install_data('tools/mortise_gdb.py', install_dir: 'share/mortise')
subdir('cmake')

subdir('generated')
subdir('examples')
if get_option('tests').allowed()
  subdir('tests')
endif
if get_option('bench')
  subdir('bench')
endif
