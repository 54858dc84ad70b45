cmake_minimum_required(VERSION 3.21)
project(play C)

find_package(mortise REQUIRED)
mortise_add_library(game schema/game.ecs)

add_executable(play main.c)
target_link_libraries(play PRIVATE game)
