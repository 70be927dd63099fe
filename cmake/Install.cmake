# What `cmake --install` and CPack hold; docs/integration.md lists it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(packaging ${wildfire_SOURCE_DIR}/packaging)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/wildfire)

# Each library has a file of its own, so that a game loads only what it asks for and needs only
# those parts' packages. `links` tells the package what each one needs.
set(links "")
get_property(components GLOBAL PROPERTY WILDFIRE_LIBRARIES)
list(REMOVE_ITEM components window)
if(CMAKE_CROSSCOMPILING AND WIN32)
    # They would need the same compiler, and libraries that Windows lacks. The DLL needs neither.
    set(components)
endif()
foreach(component IN LISTS components)
    # Header-only packages are needed to build Wildfire, but not to link it.
    get_target_property(needs wildfire_${component} INTERFACE_LINK_LIBRARIES)
    list(FILTER needs EXCLUDE REGEX "nlohmann_json|glm::glm")
    set_property(TARGET wildfire_${component} PROPERTY INTERFACE_LINK_LIBRARIES ${needs})
    string(REGEX MATCHALL "[A-Za-z_]+::[A-Za-z0-9_]+" needs "${needs}")
    string(APPEND links "set(wildfire_${component}_needs \"${needs}\")\n")
endforeach()
list(APPEND components shared)

foreach(component IN LISTS components)
    install(TARGETS wildfire_${component} EXPORT wildfire-${component})
    install(EXPORT wildfire-${component} NAMESPACE wildfire:: DESTINATION ${package_directory})
endforeach()
if(TARGET wildfire_redist)
    # It has the other shared library's file name, so it stays out of the library search path.
    list(APPEND components redist)
    install(TARGETS wildfire_redist EXPORT wildfire-redist
        DESTINATION ${CMAKE_INSTALL_DATADIR}/wildfire/redist)
    install(EXPORT wildfire-redist NAMESPACE wildfire:: DESTINATION ${package_directory})
endif()
if(WIN32)
    # For Native.Load, in a game that loads every *.dll of a mod as a managed assembly.
    install(FILES $<TARGET_FILE:wildfire_shared> RENAME wildfire.native
        DESTINATION ${CMAKE_INSTALL_DATADIR}/wildfire/redist)
endif()
set(header_filter "")
if(NOT WILDFIRE_WITH_VULKAN)
    set(header_filter PATTERN vulkan_* EXCLUDE)
endif()
install(DIRECTORY ${wildfire_SOURCE_DIR}/include/ TYPE INCLUDE ${header_filter})

configure_package_config_file(${packaging}/wildfire-config.cmake.in wildfire-config.cmake
    INSTALL_DESTINATION ${package_directory})
# No later release breaks a program, so any that is new enough will do.
write_basic_package_version_file(wildfire-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${wildfire_BINARY_DIR}/wildfire-config.cmake
              ${wildfire_BINARY_DIR}/wildfire-config-version.cmake
    DESTINATION ${package_directory})

# The library directory depends on the prefix, but the files must not: an archive is unpacked anywhere.
file(RELATIVE_PATH path_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(${packaging}/wildfire.pc.in wildfire.pc @ONLY)
install(FILES ${wildfire_BINARY_DIR}/wildfire.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(DIRECTORY ${wildfire_SOURCE_DIR}/bindings/csharp/
    DESTINATION ${CMAKE_INSTALL_DATADIR}/wildfire/csharp)
install(FILES ${wildfire_SOURCE_DIR}/README.md ${wildfire_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(DIRECTORY ${wildfire_SOURCE_DIR}/docs ${wildfire_SOURCE_DIR}/examples TYPE DOC)

if(TARGET wildfire)
    install(TARGETS wildfire)
endif()
if(TARGET wildfire AND UNIX AND NOT CMAKE_CROSSCOMPILING)
    install(FILES ${packaging}/completion.bash RENAME wildfire
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
    install(FILES ${packaging}/completion.zsh RENAME _wildfire
        DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
    add_custom_command(OUTPUT wildfire.1
        COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:wildfire> -DVERSION=${PROJECT_VERSION}
                -DOUTPUT=wildfire.1 -P ${packaging}/manual.cmake
        DEPENDS wildfire ${packaging}/manual.cmake
        COMMENT "Writing the manual page"
        VERBATIM)
    add_custom_target(wildfire_manual ALL DEPENDS wildfire.1)
    install(FILES ${wildfire_BINARY_DIR}/wildfire.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_PACKAGE_CONTACT "The Wildfire developers")
    set(CPACK_PACKAGE_VENDOR "The Wildfire developers")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    if(WILDFIRE_WITH_VULKAN)
        set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")
    endif()
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libgeotiff5, libglfw3, fonts-dejavu-core, zlib1g-dev")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libvulkan-dev, libminizip-dev, libpng-dev")
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # Also adds the call to ldconfig.
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
    include(CPack)
endif()
