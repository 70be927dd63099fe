#include "formats/input_file.hpp"

#include "base/system.hpp"
#include "base/text.hpp"

namespace wildfire {
namespace {

std::uint64_t getSizeLimit(std::string_view extension) {
    for (const char* large : {".glb", ".bin", ".wfs", ".wfr", ".wfm", ".json", ".asc", ".tif",
                              ".tiff", ".ply", ".sand"}) {
        if (extension == large)
            return kMaxInputFileBytes;
    }
    if (extension == ".scn")
        return kMaxScnBytes;
    return extension == ".toml" ? kMaxTomlBytes : kDefaultMaxFileBytes;
}

} // namespace

std::vector<std::byte> readInputFile(const std::filesystem::path& path) {
    return system::readFile(path, getSizeLimit(getLowerCaseExtension(path)));
}

} // namespace wildfire
