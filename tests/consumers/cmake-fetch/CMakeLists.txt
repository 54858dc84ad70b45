cmake_minimum_required(VERSION 3.21)
project(play C)

include(FetchContent)
FetchContent_Declare(mortise GIT_REPOSITORY https://example.org/mortise.git GIT_TAG main)
FetchContent_MakeAvailable(mortise)
mortise_add_library(game schema/game.ecs)

add_executable(play main.c)
target_link_libraries(play PRIVATE game)
