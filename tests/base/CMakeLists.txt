wildfire_add_tests(core SOURCES docs_test.cpp format_test.cpp system_test.cpp words_test.cpp
    LIBRARIES wildfire::fire_model wildfire::text)
target_compile_definitions(core_tests PRIVATE WILDFIRE_SOURCE="${wildfire_SOURCE_DIR}")

add_test(NAME core.AGameNeedsNoPackagesOfPartsThatItLeavesOut
    COMMAND ${CMAKE_COMMAND} -G ${CMAKE_GENERATOR} --no-warn-unused-cli
        -S ${wildfire_SOURCE_DIR}/tests/embedding -B ${CMAKE_CURRENT_BINARY_DIR}/embedding
        -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DCMAKE_DISABLE_FIND_PACKAGE_glm=ON
        -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON -DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME core.Docs.EveryBlockOfCodeCompiles
    COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/docs_code_test.py ${CMAKE_CXX_COMPILER})
add_test(NAME core.Docs.EveryLinkResolves
    COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/docs_links_test.py)
