#include "base/checks.hpp"
#include "formats/zip.hpp"

namespace wildfire::formats {

std::vector<std::byte> unzip(const Source& archive, const std::string& /*member*/,
                             std::size_t /*maxBytes*/) {
    fail(ErrorCode::BadFile,
         "{}: this build cannot read zip files; install minizip, and configure with "
         "-DWILDFIRE_WITH_ZIP=ON",
         archive.name);
}

} // namespace wildfire::formats
