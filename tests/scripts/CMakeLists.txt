find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME scripts.CheckIncludes
    COMMAND ${Python3_EXECUTABLE} -B -m unittest --verbose check_includes_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
