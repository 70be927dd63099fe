wildfire_add_tests(visual
    SOURCES backends_test.cpp cadence_test.cpp expected.cpp field_test.cpp frames_test.cpp
            regions_test.cpp
    LIBRARIES wildfire_test_worlds
    ALSO_ON_VULKAN *Field*:Frames.ARequestSees*:Frames.ABlocking*:Frames.AllOutputs*:Regions.AFire*:Regions.AnyHistory*:Regions.Incremental*)

add_test(NAME visual.FrameLoopExample COMMAND frame_loop)
set_tests_properties(visual.FrameLoopExample PROPERTIES PASS_REGULAR_EXPRESSION
    "start flames 1 .*start flames 2 .*stop flames.*the fire is out. it burnt [1-9][0-9][0-9]+ cells")
