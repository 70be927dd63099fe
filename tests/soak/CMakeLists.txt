wildfire_add_tests(soak
    SOURCES fire.cpp fire_window.cpp flood.cpp forest.cpp sand.cpp sand_window.cpp soak_test.cpp
            water.cpp world.cpp
    LIBRARIES wildfire::growth wildfire::import wildfire::render wildfire::sand wildfire::structures
              wildfire::world
    ALSO_ON_VULKAN */fire:*/sand:*/water:*/world:*RendererFollowsFire*)

function(wildfire_add_long_soak_test solver backend)
    set(test soak.${solver}.For100000Ticks.${backend})
    add_test(NAME ${test} COMMAND soak_tests --gtest_filter=*.LongRunIsConsistentInBoundedMemory/${solver})
    set_tests_properties(${test} PROPERTIES
        ENVIRONMENT "WILDFIRE_SOAK_TICKS=100000;WILDFIRE_BACKEND=${backend}" LABELS slow TIMEOUT 1800)
endfunction()

wildfire_add_long_soak_test(forest vulkan)
foreach(solver fire fireWindow flood sand sandWindow water world)
    wildfire_add_long_soak_test(${solver} cpu)
    wildfire_add_long_soak_test(${solver} vulkan)
endforeach()
