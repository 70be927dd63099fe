# A game's own build, as the README has it. The test configures it with the other parts' packages
# hidden.
cmake_minimum_required(VERSION 4.4)
project(game CXX)

add_executable(game ../../examples/first_fire.cpp)
add_subdirectory(../.. wildfire EXCLUDE_FROM_ALL)
target_link_libraries(game PRIVATE wildfire::fire)
