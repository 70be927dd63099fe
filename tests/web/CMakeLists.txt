# Debian's Selenium belongs to the system's Python, which need not be the first on the PATH.
find_program(WILDFIRE_PYTHON python3 HINTS /usr/bin)

set(lacking)
foreach(probe "npm;--version" "node;-e;assert(parseInt(process.versions.node) >= 26)"
        "chromedriver;--version" "${WILDFIRE_PYTHON};-c;import selenium"
        "${WILDFIRE_WASM_COMPILER};${WILDFIRE_WASM_FLAGS};-E;-xc++;-includecstdio;/dev/null")
    execute_process(COMMAND ${probe} RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    if(NOT status EQUAL 0)
        list(JOIN probe " " lacking)
    endif()
endforeach()

if(lacking)
    add_test(NAME web.Page COMMAND ${CMAKE_COMMAND} -E echo "skipped, since this fails: ${lacking}")
    set_tests_properties(web.Page PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
    return()
endif()

add_executable(web_native_bodies native_bodies.cpp)
wildfire_configure_target(web_native_bodies)
target_link_libraries(web_native_bodies PRIVATE wildfire_web_protocol wildfire::import)

add_custom_target(web_tests ALL)
add_dependencies(web_tests web web_native_bodies wildfire)
# One test for all, since each would start a browser.
add_test(NAME web.Page
    COMMAND ${WILDFIRE_PYTHON} -B -m unittest --verbose page_test history_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME web.Drag
    COMMAND ${WILDFIRE_PYTHON} -B -m unittest --verbose drag_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(web.Drag PROPERTIES LABELS slow)
set_property(TEST web.Page web.Drag PROPERTY ENVIRONMENT
    WILDFIRE_PROGRAM=$<TARGET_FILE:wildfire>
    WILDFIRE_NATIVE_BODIES=$<TARGET_FILE:web_native_bodies>
    WILDFIRE_SITE=${wildfire_BINARY_DIR}/site
    WILDFIRE_CACHE_DIR=${wildfire_BINARY_DIR}/wildfire-test-cache)
