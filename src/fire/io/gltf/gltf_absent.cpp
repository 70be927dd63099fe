#include <wildfire/gltf.hpp>

#include "base/checks.hpp"

namespace wildfire {

GltfLevel readGltf(const Source& source, const GltfSettings& /*settings*/) {
    fail(ErrorCode::BadFile,
         "{}: this build cannot read glTF; install TinyGLTF and stb, and configure with "
         "-DWILDFIRE_WITH_GLTF=ON",
         source.name);
}

} // namespace wildfire
