cmake_minimum_required(VERSION 3.21)
project(play C)

find_package(mortise REQUIRED)
mortise_add_library(game schema/game.ecs)

add_library(rules MODULE rules.c)
target_link_libraries(rules PRIVATE game)

add_executable(host host.c)
target_link_libraries(host PRIVATE game ${CMAKE_DL_LIBS})
