# mortise_add_library(<target> <schema> [STATIC | SHARED | OBJECT] [JSON] [IMPORT_DIRS <folder>...])
#
# Adds the library of a schema, which is generated again when the schema, an import or the generator changes.
cmake_policy(VERSION 3.21...3.25)

# A macro, because a language cannot be enabled from a function, and a C++ project may not have enabled C.
macro(mortise_add_library)
  if(NOT CMAKE_C_COMPILE_OBJECT)
    enable_language(C)
  endif()
  _mortise_add_library(${ARGV})
endmacro()

# Sets the cache entry MORTISE_PYTHON. A machine often has several Pythons, and only some of them have Jinja2.
function(_mortise_find_python)
  if(MORTISE_PYTHON)
    set(candidates "${MORTISE_PYTHON}")
  else()
    get_property(hint TARGET mortise::mortise PROPERTY MORTISE_PYTHON_HINT)
    set(candidates $ENV{MORTISE_PYTHON} ${hint} ${Python3_EXECUTABLE} python3 /usr/bin/python3 python py)
  endif()
  foreach(candidate IN LISTS candidates)
    execute_process(
      COMMAND "${candidate}" -B -c "import sys, jinja2; print(sys.executable); sys.exit(sys.version_info < (3, 9))"
      RESULT_VARIABLE status
      OUTPUT_VARIABLE python
      OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    if(status STREQUAL "0")
      if(NOT MORTISE_PYTHON)
        set(MORTISE_PYTHON "${python}" CACHE FILEPATH "The Python that runs Mortise's generator" FORCE)
      endif()
      return()
    endif()
  endforeach()
  # The leading space keeps CMake from wrapping the line.
  message(FATAL_ERROR " Mortise needs Python 3.9 or later with Jinja2: install python3-jinja2 "
                      "(or \"pip install jinja2\"), or name another Python with -DMORTISE_PYTHON=PATH.")
endfunction()

function(_mortise_add_library target schema)
  cmake_parse_arguments(PARSE_ARGV 2 arg "STATIC;SHARED;OBJECT;JSON" "" "IMPORT_DIRS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "mortise_add_library: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(arg_JSON AND NOT TARGET mortise::json)
    message(FATAL_ERROR "mortise_add_library: JSON needs a Mortise that was built with jansson. Install it "
                        "(libjansson-dev on Debian), and configure Mortise with -DMORTISE_JSON=ON or -Djson=enabled")
  endif()
  set(type "")
  foreach(choice STATIC SHARED OBJECT)
    if(arg_${choice} AND type)
      message(FATAL_ERROR "mortise_add_library: a library cannot be both ${type} and ${choice}")
    elseif(arg_${choice})
      set(type ${choice})
    endif()
  endforeach()

  set(options "")
  foreach(import_dir IN LISTS arg_IMPORT_DIRS)
    cmake_path(ABSOLUTE_PATH import_dir NORMALIZE)
    list(APPEND options -I "${import_dir}")
  endforeach()
  # Only Ninja remembers that a rule ran and left its output alone. The others would run it in every build.
  if(CMAKE_GENERATOR MATCHES "Ninja")
    list(APPEND options --keep-unchanged)
  endif()
  # CMake's Makefiles add each depfile to a cache of the earlier ones, where a deleted import would stay out of
  # date for ever. Without the cache, they read the depfiles afresh.
  set(forget_old_imports "")
  if(CMAKE_GENERATOR MATCHES "Make")
    set(forget_old_imports COMMAND "${CMAKE_COMMAND}" -E rm -f "CMakeFiles/${target}.dir/compiler_depend.internal")
  endif()

  _mortise_find_python()
  get_target_property(generator mortise::mortise MORTISE_GENERATOR)
  cmake_path(ABSOLUTE_PATH schema NORMALIZE)
  cmake_path(GET schema STEM LAST_ONLY name)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.generated")
  set(sources "${folder}/${name}.h" "${folder}/${name}.c")
  add_custom_command(
    OUTPUT ${sources}
    COMMAND "${MORTISE_PYTHON}" -B "${generator}" generate "${schema}" -o "${folder}"
            --depfile "${folder}/${name}.d" ${options}
    ${forget_old_imports}
    DEPENDS "${schema}" "${generator}"
    DEPFILE "${folder}/${name}.d"
    COMMENT "Generating ${name}.h and ${name}.c"
    VERBATIM)

  add_library(${target} ${type} ${sources})
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  target_link_libraries(${target} PUBLIC mortise::mortise $<$<BOOL:${arg_JSON}>:mortise::json>)
  target_compile_features(${target} PUBLIC c_std_11)
  if(CMAKE_CXX_COMPILER_LOADED)
    target_compile_features(${target} INTERFACE cxx_std_17)
  endif()
  # All that a generated source does not keep static is called from its header, and it may end up in a plugin.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON WINDOWS_EXPORT_ALL_SYMBOLS ON)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "SHARED_LIBRARY")
    set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET default)
  endif()
endfunction()
