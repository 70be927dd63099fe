find_package(nlohmann_json 3.9 REQUIRED)
# Header-only, so that nobody who links Wildfire needs its shared library.
find_path(WILDFIRE_TOML_HEADERS toml++/toml.h REQUIRED)

wildfire_add_library(formats
    csv.cpp
    document.cpp
    fields.cpp
    input_file.cpp
    json.cpp
    json_stream.cpp
    names.cpp
    seekable_source.cpp
    text.cpp
    toml.cpp
    rasters/asc.cpp
    rasters/png_heightmap.cpp
    rasters/raw_heightmap.cpp
    rasters/voids.cpp)
target_link_libraries(wildfire_formats PUBLIC wildfire::text PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(wildfire_formats SYSTEM PRIVATE ${WILDFIRE_TOML_HEADERS})
wildfire_add_optional(wildfire_formats PNG png)
wildfire_add_optional(wildfire_formats ZIP zip)

if(NOT WILDFIRE_WITH_GEOTIFF)
    target_sources(wildfire_formats PRIVATE rasters/geotiff_absent.cpp)
    return()
endif()
target_sources(wildfire_formats PRIVATE
    rasters/geo_libraries.cpp
    rasters/geotiff_reader.cpp
    rasters/geotiff_writer.cpp
    rasters/projection.cpp
    rasters/tiff_band.cpp
    rasters/tiff_file.cpp)
# The libraries are loaded at run time, by the names of the versions that the headers belong to.
set(geo_libraries tiff geotiff proj)
set(geo_headers tiffio.h geo_normalize.h proj_experimental.h)
foreach(name header IN ZIP_LISTS geo_libraries geo_headers)
    find_path(WILDFIRE_${name}_HEADERS ${header} PATH_SUFFIXES geotiff REQUIRED)
    find_library(WILDFIRE_${name}_LIBRARY ${name} REQUIRED)
    file(REAL_PATH ${WILDFIRE_${name}_LIBRARY} library)
    string(REGEX REPLACE ".*/([^/]+\\.so\\.[0-9]+)[^/]*$" "\\1" soname ${library})
    target_include_directories(wildfire_formats SYSTEM PRIVATE ${WILDFIRE_${name}_HEADERS})
    target_compile_definitions(wildfire_formats PRIVATE WILDFIRE_${name}_FILE="${soname}")
endforeach()
