# It needs neither GoogleTest nor Vulkan, so that a cross build compiles little.
add_executable(print_digests print_digests.cpp)
wildfire_configure_target(print_digests)
target_link_libraries(print_digests PRIVATE
    wildfire::fire_scenarios wildfire::replay wildfire::sand wildfire::water)
