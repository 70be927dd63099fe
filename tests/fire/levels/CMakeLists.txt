find_package(PkgConfig REQUIRED)
pkg_check_modules(Spng REQUIRED IMPORTED_TARGET spng)

wildfire_add_tests(levels
    SOURCES elevation_test.cpp fuel_models_test.cpp fuel_table_test.cpp geotiff_test.cpp
            rasters_test.cpp resampling_test.cpp
            sweep_test.cpp vox_ground_test.cpp vox_test.cpp
            gltf_test.cpp voxeliser_test.cpp
    LIBRARIES wildfire::import wildfire::scene wildfire::sweep PkgConfig::Spng
    SLOW FuelModels.FittedRatesFollowBehave
    ALSO_ON_VULKAN Sweeps.EqualPlainRuns*)
target_compile_definitions(levels_tests PRIVATE WILDFIRE_SOURCE="${wildfire_SOURCE_DIR}")
