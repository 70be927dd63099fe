// Rasterises geometry that is too slow to ray-trace. Vertex shaders read the same bindings as
// kernels; fragment shaders write a G-buffer, which a kernel then shades.
#pragma once

#include "render/common/compute_kernel.hpp"
#include "render/common/raster_pipeline.hpp"

#include <wildfire/image.hpp>

namespace wildfire::render {

/// Triangles with no vertex buffer. Both sides of each are drawn.
struct Draw {
    Shaders shaders;
    Bindings bindings;                    ///< No storage images. The counts are fixed per shader.
    std::span<const std::byte> constants; ///< At most 128 bytes.
    std::uint32_t vertexCount = 0;
    std::uint32_t instanceCount = 0;
};

class Rasterizer {
public:
    /// Throws NoDevice if the device's queue cannot draw triangles.
    explicit Rasterizer(gpu::Context& context);
    ~Rasterizer();

    /// Call once per frame, before draw(). The previous frame must have finished.
    void resize(Resolution resolution);

    /// Zeroes the G-buffer.
    void clear(gpu::Commands& commands);

    /// Draws with a depth test, after all earlier commands. Vertex shaders must use toClipSpace()
    /// of raster.glsl. Later commands may run concurrently, until waitForDraws().
    void draw(gpu::Commands& commands, std::span<const Draw> draws);
    void waitForDraws(gpu::Commands& commands) const;

    /// The G-buffer: the fragment shader's output at location 0, as four 16-bit integers.
    const gpu::Texture& colour() const;

private:
    struct GBuffer;

    const RasterPipeline& getPipeline(const Draw& draw);

    gpu::Context& context_;
    RasterFunctions vk_;
    ComputeKernel clear_;
    VkFormat depthFormat_;
    gpu::UniqueHandle<VkRenderPass> renderPass_;
    std::vector<RasterPipeline> pipelines_;
    std::unique_ptr<GBuffer> target_;
};

} // namespace wildfire::render
