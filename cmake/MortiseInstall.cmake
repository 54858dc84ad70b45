# Installs what `meson install` does, in the same places.
include(GNUInstallDirs)

install(TARGETS mortise)
install(DIRECTORY runtime/include/mortise TYPE INCLUDE)

# bin/mortise looks for the rest in ../share/mortise, so an installed prefix can be moved.
install(PROGRAMS codegen/bin/mortise DESTINATION bin)
install(DIRECTORY codegen/mortise inspector runtime schema DESTINATION share/mortise
        REGEX "/(__pycache__|meson\\.build|game\\.ecs)$" EXCLUDE)
install(FILES tools/mortise_gdb.py DESTINATION share/mortise)
if(MORTISE_PYTHON)
  configure_file(codegen/python.txt.in python.txt @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/python.txt" DESTINATION share/mortise)
endif()

set(MORTISE_PREFIX "${CMAKE_INSTALL_PREFIX}")
set(MORTISE_LIBDIR "${CMAKE_INSTALL_LIBDIR}")
set(MORTISE_INCLUDEDIR "${CMAKE_INSTALL_INCLUDEDIR}")
set(MORTISE_BINDIR "${CMAKE_INSTALL_BINDIR}")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/mortise")
foreach(name mortise-config.cmake mortise-config-version.cmake)
  configure_file(cmake/${name}.in package/${name} @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/package/${name}" DESTINATION "${package_folder}")
endforeach()
install(FILES cmake/MortiseAddLibrary.cmake DESTINATION "${package_folder}")

function(_mortise_install_pc pc_name pc_description pc_requires pc_libs)
  file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
  file(RELATIVE_PATH pc_to_includes "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/mortise.pc.in package/${pc_name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/package/${pc_name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

set(system_libraries "${CMAKE_THREAD_LIBS_INIT}")
if(UNIX)
  string(APPEND system_libraries " -lm")
endif()
_mortise_install_pc(mortise "${PROJECT_DESCRIPTION}" "" "${system_libraries}")
if(MORTISE_JSON)
  install(TARGETS mortise-json)
  _mortise_install_pc(mortise-json "JSON scenes for Mortise worlds" "mortise jansson" "")
endif()
