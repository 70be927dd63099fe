wildfire_add_library(core
    checks.cpp
    device_info.cpp
    digest.cpp
    fields.cpp
    format.cpp
    grid.cpp
    huge_pages.cpp
    input_limits.cpp
    random.cpp
    raster.cpp
    system.cpp)
if(WIN32)
    target_sources(wildfire_core PRIVATE system_windows.cpp)
    # The macros of windows.h must not reach other sources.
    set_property(SOURCE system_windows.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
else()
    target_sources(wildfire_core PRIVATE system_posix.cpp)
endif()
target_link_libraries(wildfire_core PRIVATE ${CMAKE_DL_LIBS} PUBLIC Threads::Threads)

# Apart from the core, and not REQUIRED, so that a game which links only the fire needs no utfcpp.
find_path(WILDFIRE_UTFCPP_HEADERS utf8/checked.h PATH_SUFFIXES utf8cpp)
wildfire_add_library(text text.cpp)
target_link_libraries(wildfire_text PUBLIC wildfire::core)
if(WILDFIRE_UTFCPP_HEADERS)
    target_include_directories(wildfire_text SYSTEM PUBLIC $<BUILD_INTERFACE:${WILDFIRE_UTFCPP_HEADERS}>)
elseif(PROJECT_IS_TOP_LEVEL OR WILDFIRE_BUILD_IMPORT)
    message(FATAL_ERROR "utfcpp's headers were not found; install them (libutfcpp-dev on Debian).")
endif()
