find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(WILDFIRE_MINETEST minetest PATHS /usr/games NO_CMAKE_FIND_ROOT_PATH)
if(NOT WILDFIRE_MINETEST)
    add_test(NAME luanti.Mod COMMAND ${CMAKE_COMMAND} -E echo "skipped, since minetest is missing")
    set_tests_properties(luanti.Mod PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
    return()
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS mod_test.py)
file(STRINGS mod_test.py definitions REGEX "def test_")
foreach(definition IN LISTS definitions)
    string(REGEX MATCH "test_([a-z_]+)" method "${definition}")
    add_test(NAME luanti.${CMAKE_MATCH_1}
        COMMAND ${Python3_EXECUTABLE} -B -m unittest mod_test.ModTest.${method}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_property(TEST luanti.${CMAKE_MATCH_1} PROPERTY ENVIRONMENT
        WILDFIRE_MINETEST=${WILDFIRE_MINETEST} WILDFIRE_LUANTI_MOD=${wildfire_BINARY_DIR}/luanti/wildfire)
endforeach()
