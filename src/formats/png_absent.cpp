#include "base/checks.hpp"
#include "formats/png.hpp"

namespace wildfire::formats {

Png decodePng(const Source& source, std::uint64_t /*maxPixels*/, const PngRowVisitor& /*visit*/) {
    fail(ErrorCode::BadFile,
         "{}: this build cannot read PNG; install libpng, and configure with "
         "-DWILDFIRE_WITH_PNG=ON",
         source.name);
}

} // namespace wildfire::formats
