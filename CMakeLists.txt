# The runtime and the generator, for FetchContent, add_subdirectory or installation. Meson builds the tests.
cmake_minimum_required(VERSION 3.21...3.25)

file(STRINGS codegen/mortise/version.txt version)
project(
  mortise
  VERSION ${version}
  DESCRIPTION "The runtime of typed entity-component libraries generated from a schema"
  LANGUAGES C)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS codegen/mortise/version.txt)

set(have_jansson ON)
if(NOT TARGET jansson::jansson)
  find_path(MORTISE_JANSSON_INCLUDE_DIR jansson.h)
  find_library(MORTISE_JANSSON_LIBRARY jansson)
  if(NOT MORTISE_JANSSON_INCLUDE_DIR OR NOT MORTISE_JANSSON_LIBRARY)
    set(have_jansson OFF)
  endif()
endif()

option(MORTISE_JSON "Build mortise::json, the library for JSON scenes, which needs jansson" ${have_jansson})
option(MORTISE_INSTALL "Install Mortise" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Adds a library of the files that some lists in runtime/ name.
function(_mortise_add_runtime target)
  add_library(${target})
  foreach(listing ${ARGN})
    file(STRINGS runtime/${listing} sources)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS runtime/${listing})
    list(TRANSFORM sources PREPEND runtime/)
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  target_include_directories(${target} BEFORE PRIVATE runtime)
  set_target_properties(
    ${target}
    PROPERTIES C_STANDARD 11
               C_VISIBILITY_PRESET hidden
               DEFINE_SYMBOL MRTI_BUILDING_DLL
               POSITION_INDEPENDENT_CODE ON
               UNITY_BUILD OFF
               VERSION ${PROJECT_VERSION}
               SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  # Results must be the same to the bit on every platform. These follow a parent project's flags, and so undo them.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
  else()
    target_compile_options(${target} PRIVATE "SHELL:-fno-fast-math -ffp-contract=off")
    target_link_options(${target} PRIVATE -fno-fast-math)
  endif()
endfunction()

find_package(Threads REQUIRED)
_mortise_add_runtime(mortise sources.txt extras/sources.txt)
add_library(mortise::mortise ALIAS mortise)
target_include_directories(mortise PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>")
target_link_libraries(mortise PUBLIC Threads::Threads $<$<BOOL:${UNIX}>:m>)
set_target_properties(mortise PROPERTIES MORTISE_GENERATOR "${PROJECT_SOURCE_DIR}/codegen/bin/mortise")

if(MORTISE_JSON AND NOT have_jansson)
  message(FATAL_ERROR "MORTISE_JSON needs jansson (libjansson-dev on Debian), which was not found")
elseif(MORTISE_JSON)
  _mortise_add_runtime(mortise-json json/sources.txt)
  add_library(mortise::json ALIAS mortise-json)
  target_link_libraries(mortise-json PUBLIC mortise)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT MORTISE_INSTALL)
    set_target_properties(mortise-json PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  if(TARGET jansson::jansson)
    target_link_libraries(mortise-json PRIVATE jansson::jansson)
  else()
    target_include_directories(mortise-json SYSTEM PRIVATE "${MORTISE_JANSSON_INCLUDE_DIR}")
    target_link_libraries(mortise-json PRIVATE "${MORTISE_JANSSON_LIBRARY}")
  endif()
endif()

# The inspector is compiled in the target that links it, with that target's Dear ImGui.
add_library(mortise-imgui INTERFACE)
add_library(mortise::imgui ALIAS mortise-imgui)
target_sources(mortise-imgui INTERFACE "${PROJECT_SOURCE_DIR}/inspector/mortise_imgui.cpp")
target_link_libraries(mortise-imgui INTERFACE mortise)

include(cmake/MortiseAddLibrary.cmake)
if(MORTISE_INSTALL)
  include(cmake/MortiseInstall.cmake)
endif()
