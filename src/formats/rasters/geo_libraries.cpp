#include "formats/rasters/geo_libraries.hpp"

#include "base/checks.hpp"
#include "base/system.hpp"

namespace wildfire::formats {
namespace {

template <typename Function>
void loadGeoFunction(Function& target, const char* library, const char* name) {
    std::string cause;
    void* function = system::loadFunction(library, name, cause);
    if (function == nullptr)
        fail(ErrorCode::BadFile, "GeoTIFF needs {} ({}); on Debian, install libgeotiff5", library,
             cause);
    target = reinterpret_cast<Function>(function);
}

} // namespace

#define WILDFIRE_LOAD_FUNCTION(name) loadGeoFunction(functions.name, library, #name);

const TiffFunctions& loadTiffFunctions() {
    static const TiffFunctions kFunctions = [] {
        TiffFunctions functions;
        const char* library = WILDFIRE_tiff_FILE;
        WILDFIRE_TIFF_FUNCTIONS(WILDFIRE_LOAD_FUNCTION)
        return functions;
    }();
    return kFunctions;
}

const ProjectionFunctions& loadProjectionFunctions() {
    static const ProjectionFunctions kFunctions = [] {
        ProjectionFunctions functions;
        const char* library = WILDFIRE_geotiff_FILE;
        WILDFIRE_GEOTIFF_FUNCTIONS(WILDFIRE_LOAD_FUNCTION)
        library = WILDFIRE_proj_FILE;
        WILDFIRE_PROJ_FUNCTIONS(WILDFIRE_LOAD_FUNCTION)
        return functions;
    }();
    return kFunctions;
}

#undef WILDFIRE_LOAD_FUNCTION

} // namespace wildfire::formats
