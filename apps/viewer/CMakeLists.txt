find_package(glfw3 3.3 REQUIRED)

# conda-forge and vcpkg ship a CMake package for Dear ImGui; Debian and Ubuntu ship imgui.pc.
find_package(imgui CONFIG QUIET GLOBAL)
if(NOT imgui_FOUND)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(ImGui REQUIRED IMPORTED_TARGET GLOBAL imgui>=1.86)
    add_library(imgui::imgui INTERFACE IMPORTED GLOBAL)
    target_link_libraries(imgui::imgui INTERFACE PkgConfig::ImGui)
endif()

add_library(wildfire_viewer STATIC
    adapter.cpp
    fire/brushes.cpp
    fire/build_tools.cpp
    fire/colony_panel.cpp
    fire/adapter.cpp
    fire/panels.cpp
    forest/adapter.cpp
    forest/panels.cpp
    play/dynamic_resolution.cpp
    play/file_names.cpp
    play/picking.cpp
    play/playback.cpp
    play/scene_loop.cpp
    sand/adapter.cpp
    ui/icons.cpp
    ui/main_ui.cpp
    ui/open_dialog.cpp
    ui/palette.cpp
    ui/theme.cpp
    ui/view_tab.cpp
    ui/viewport.cpp
    ui/widgets.cpp
    viewer.cpp
    water/adapter.cpp
    water/flow_tools.cpp
    water/panels.cpp
    water/tools.cpp
    window/glfw.cpp
    window/gui.cpp
    window/imgui_input.cpp
    window/window.cpp
    world/adapter.cpp)
wildfire_configure_target(wildfire_viewer)
# GCC 13 takes the copy of an empty std::optional for a read of uninitialised memory.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 14)
    target_compile_options(wildfire_viewer PRIVATE -Wno-maybe-uninitialized)
endif()
target_include_directories(wildfire_viewer PUBLIC ${wildfire_SOURCE_DIR}/apps)
target_link_libraries(wildfire_viewer
    PUBLIC wildfire::render wildfire_session
    PRIVATE wildfire::gpu wildfire::import wildfire::window wildfire_platform imgui::imgui)

# GLFW is opened at run time, so the command starts on a machine with no window libraries.
target_include_directories(wildfire_viewer SYSTEM PRIVATE
    $<TARGET_PROPERTY:glfw,INTERFACE_INCLUDE_DIRECTORIES>)
if(WIN32)
    set(glfw_file $<TARGET_FILE_NAME:glfw>)
else()
    set(glfw_file $<TARGET_SONAME_FILE_NAME:glfw>)
endif()
target_compile_definitions(wildfire_viewer PRIVATE WILDFIRE_GLFW_FILE="${glfw_file}")
