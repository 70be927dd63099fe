wildfire_add_tests(consequences
    SOURCES
        ash_test.cpp
        checkpoints_test.cpp
        creatures_test.cpp
        demolition_test.cpp
        entities_test.cpp
        integration_test.cpp
        natural_test.cpp
        plot.cpp
        window_test.cpp
    LIBRARIES wildfire_test_worlds wildfire::import wildfire::replay)
target_compile_definitions(consequences_tests PRIVATE
    WILDFIRE_VERSION_1_FILES="${CMAKE_CURRENT_SOURCE_DIR}/version1")

find_package(PkgConfig REQUIRED)
pkg_check_modules(Libzip REQUIRED IMPORTED_TARGET libzip)
wildfire_add_tests(timberborn
    SOURCES timberborn/timber_file.cpp timberborn/timberborn_state_test.cpp
            timberborn/timberborn_test.cpp
    LIBRARIES wildfire::import PkgConfig::Libzip)

add_test(NAME consequences.VillageExampleIsRepairedAfterItsFire COMMAND village)
set_tests_properties(consequences.VillageExampleIsRepairedAfterItsFire PROPERTIES
    PASS_REGULAR_EXPRESSION "barn is closed.*lost [0-9]+ Log.*barn is open again")
