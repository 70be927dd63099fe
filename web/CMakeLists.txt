# The target `web` makes the static page, in site/ of the build directory.
set(site ${wildfire_BINARY_DIR}/site)

add_subdirectory(bodies)

add_executable(wildfire_web_export EXCLUDE_FROM_ALL export.cpp)
wildfire_configure_target(wildfire_web_export)
target_link_libraries(wildfire_web_export PRIVATE
    wildfire::import wildfire::render wildfire::sand_materials wildfire::scene)
add_custom_command(OUTPUT ${site}/kit.json
    COMMAND wildfire_web_export ${site}
    DEPENDS wildfire_web_export
    COMMENT "Exporting the sand's tables and scenarios"
    VERBATIM)

# The npm packages are installed in the build directory, so the source tree has no node_modules.
set(npm_files .npmrc package.json package-lock.json)
list(TRANSFORM npm_files PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(node_modules ${CMAKE_CURRENT_BINARY_DIR}/node_modules)
add_custom_command(OUTPUT ${node_modules}/.package-lock.json
    COMMAND ${CMAKE_COMMAND} -E copy ${npm_files} ${CMAKE_CURRENT_BINARY_DIR}
    COMMAND npm ci --include=dev --ignore-scripts --no-audit --no-fund
    DEPENDS ${npm_files}
    COMMENT "Installing the page's npm packages"
    VERBATIM)

# TypeScript resolves packages from a source's directory, so it runs on a copy beside them.
file(GLOB scripts CONFIGURE_DEPENDS src/*.ts)
add_custom_command(OUTPUT scripts.stamp
    COMMAND ${CMAKE_COMMAND} -E rm -rf src
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/src src
    COMMAND ${CMAKE_COMMAND} -E copy
        ${CMAKE_CURRENT_SOURCE_DIR}/tsconfig.json ${CMAKE_CURRENT_SOURCE_DIR}/.oxlintrc.json .
    COMMAND ${CMAKE_COMMAND} -E touch scripts.stamp
    DEPENDS ${scripts} tsconfig.json .oxlintrc.json
    COMMENT "Copying the page's script"
    VERBATIM)
add_custom_target(web_sources DEPENDS scripts.stamp ${node_modules}/.package-lock.json)

add_custom_target(web_lint COMMAND npm --silent run typecheck COMMAND npm --silent run lint VERBATIM)
add_dependencies(web_lint web_sources)

add_custom_command(OUTPUT ${site}/scripts/main.js
    COMMAND npm --silent run build -- --outDir ${site}/scripts
    COMMAND ${CMAKE_COMMAND} -E copy ${node_modules}/planck/dist/planck.mjs ${site}/scripts/planck.js
    DEPENDS ${scripts} tsconfig.json package-lock.json
    COMMENT "Compiling the page's script"
    VERBATIM)
set(outputs ${site}/kit.json ${site}/scripts/main.js)

function(wildfire_copy_to_site folder)
    foreach(source IN LISTS ARGN)
        get_filename_component(name ${source} NAME)
        get_filename_component(path ${source} ABSOLUTE)
        add_custom_command(OUTPUT ${folder}/${name}
            COMMAND ${CMAKE_COMMAND} -E copy ${path} ${folder}/${name}
            DEPENDS ${path}
            VERBATIM)
        list(APPEND outputs ${folder}/${name})
    endforeach()
    set(outputs ${outputs} PARENT_SCOPE)
endfunction()

# The rule and the display pass are the same files that the native kernels include.
file(GLOB shaders CONFIGURE_DEPENDS shaders/* ../src/sand/rule/*)
wildfire_copy_to_site(${site}/shaders ${shaders}
    ../src/render/sand/looks.h ../src/render/sand/display.glsl)
wildfire_copy_to_site(${site} index.html style.css)

add_custom_target(web DEPENDS ${outputs})
add_dependencies(web web_sources web_bodies)
