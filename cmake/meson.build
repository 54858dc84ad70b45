# The package for find_package. CMakeLists.txt fills in the same templates; Meson's cmake module would need CMake.
package_folder = get_option('libdir') / 'cmake/mortise'
package_values = {
  'PROJECT_VERSION': meson.project_version(),
  'MORTISE_PREFIX': get_option('prefix'),
  'MORTISE_LIBDIR': get_option('libdir'),
  'MORTISE_INCLUDEDIR': get_option('includedir'),
  'MORTISE_BINDIR': get_option('bindir'),
}
foreach name : ['mortise-config.cmake', 'mortise-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: package_values,
    install_dir: package_folder,
  )
endforeach
install_data('MortiseAddLibrary.cmake', install_dir: package_folder)
