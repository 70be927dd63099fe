#include <wildfire/raster.hpp>

#include "base/checks.hpp"
#include "formats/rasters/projection.hpp"

namespace wildfire {
namespace {

constexpr const char* kGeoTiffAdvice =
    "install libgeotiff, and configure with -DWILDFIRE_WITH_GEOTIFF=ON";

} // namespace

Raster readGeoTiff(const Source& source, std::optional<int> /*band*/) {
    fail(ErrorCode::BadFile, "{}: this build cannot read GeoTIFF; {}", source.name, kGeoTiffAdvice);
}

bool canWriteGeoTiff() {
    return false;
}

std::vector<std::byte> writeGeoTiff(const Raster& /*raster*/) {
    fail(ErrorCode::BadFile, "this build cannot write GeoTIFF; {}", kGeoTiffAdvice);
}

void formats::projectFromDegrees(std::span<MapPoint> /*points*/, const std::string& /*wkt*/) {
    fail(ErrorCode::InvalidArgument, "this build cannot convert longitude and latitude; {}",
         kGeoTiffAdvice);
}

} // namespace wildfire
