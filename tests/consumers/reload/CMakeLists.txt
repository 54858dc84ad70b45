cmake_minimum_required(VERSION 3.21)
project(play C)

find_package(mortise REQUIRED)
mortise_add_library(game schema/game.ecs STATIC)

add_library(code MODULE code.c)
target_link_libraries(code PRIVATE game)

add_executable(host host.c)
target_link_libraries(host PRIVATE mortise::mortise ${CMAKE_DL_LIBS})
