wildfire_add_tests(viewer
    SOURCES fire_test.cpp forest_test.cpp headless_ui.cpp play_test.cpp present_test.cpp
        readings_test.cpp sand_test.cpp virtual_display.cpp window_test.cpp world_test.cpp
    LIBRARIES wildfire_viewer wildfire::gpu wildfire::growth wildfire::import wildfire::window
        imgui::imgui
    SLOW ViewCommand.Benchmark*)
target_compile_definitions(viewer_tests PRIVATE WILDFIRE_PROGRAM="$<TARGET_FILE:wildfire>")
add_dependencies(viewer_tests wildfire)
if(WILDFIRE_BUILD_RIGID)
    target_sources(viewer_tests PRIVATE water_readings_test.cpp water_test.cpp)
endif()
