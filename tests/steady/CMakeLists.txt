# A program of its own, since it replaces operator new.
wildfire_add_tests(steady
    SOURCES allocation_failure_test.cpp burst_test.cpp heap.cpp steady_test.cpp
    LIBRARIES wildfire::c wildfire::growth wildfire::import wildfire::sand wildfire_session
              wildfire_test_scripts ${CMAKE_DL_LIBS}
    SLOW AllocationFailures.*
    ALSO_ON_VULKAN *Fire*:*Load*:*Sand*:*Water*:*Consequences*:*World*)

# So that a failure can name the functions that allocated.
set_target_properties(steady_tests PROPERTIES ENABLE_EXPORTS ON)
