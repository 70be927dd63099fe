# For a cross toolchain: the header-only dependencies, from the build machine's packages. They are
# linked into a separate directory, because the others in /usr/include are for that machine only.
set(system $ENV{PKG_CONFIG_SYSROOT_DIR}/usr) # ./dev sets it for a user without root.
set(headers ${CMAKE_BINARY_DIR}/portable/include)
file(MAKE_DIRECTORY ${headers})

set(header_names CLI glm hwy nlohmann stb tiny_gltf.h toml++ utf8cpp xxhash.h)
if(NOT DEFINED WILDFIRE_WITH_VULKAN OR WILDFIRE_WITH_VULKAN)
    list(APPEND header_names vk_video vulkan)
endif()
foreach(name IN LISTS header_names)
    file(CREATE_LINK ${system}/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
set(WILDFIRE_HIGHWAY_HEADERS ${headers} CACHE PATH "")
set(WILDFIRE_TINYGLTF_HEADERS ${headers} CACHE PATH "")
set(WILDFIRE_TOML_HEADERS ${headers} CACHE PATH "")
set(WILDFIRE_UTFCPP_HEADERS ${headers}/utf8cpp CACHE PATH "")
set(WILDFIRE_VULKAN_HEADERS ${headers} CACHE PATH "")
set(WILDFIRE_XXHASH_INCLUDE_DIR ${headers} CACHE PATH "")
set(WILDFIRE_STB_HEADERS ${headers}/stb CACHE PATH "")

foreach(package CLI11 glm nlohmann_json)
    file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/portable/Find${package}.cmake @ONLY CONTENT [[
if(NOT TARGET @package@::@package@)
    add_library(@package@::@package@ INTERFACE IMPORTED GLOBAL)
    target_include_directories(@package@::@package@ INTERFACE "@headers@")
endif()
set(@package@_FOUND TRUE)
]])
endforeach()
list(APPEND CMAKE_MODULE_PATH ${CMAKE_BINARY_DIR}/portable)

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
