#pragma once

#include <cstdint>
#include <span>

namespace wildfire::gpu {

/// A compiled shader. wildfire_embed_shaders() defines one for each shader file.
struct ShaderCode {
    const char* name;
    std::span<const std::uint32_t> words;
};

} // namespace wildfire::gpu
