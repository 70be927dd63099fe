#include <wildfire/error.hpp>
#include <wildfire/image.hpp>

namespace wildfire {

std::vector<std::byte> encodePng(const Image& /*image*/) {
    throw Error(ErrorCode::InvalidArgument,
                "this build cannot write PNG; install libpng, and configure with "
                "-DWILDFIRE_WITH_PNG=ON");
}

} // namespace wildfire
