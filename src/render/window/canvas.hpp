#pragma once

#include "render/common/raster_pipeline.hpp"
#include "render/window/display.hpp"
#include "render/window/draw_list.hpp"

#include <array>

namespace wildfire::window {

/// The pipeline that draws a DrawList, and the textures that it samples.
class Canvas {
public:
    Canvas(const Display& display, VkRenderPass renderPass);

    /// Copies `pixels` into a texture, and waits. No draw may be in flight.
    void fillTexture(TextureId texture, const gpu::Buffer& pixels, Resolution size);

    /// Records a render pass that draws into `target`. No draw may be in flight.
    void record(gpu::Commands& commands, const DrawList& drawList, VkFramebuffer target,
                VkExtent2D extent);

private:
    static constexpr std::uint32_t kTextureCount = 2;

    const Functions& windowVk_;
    gpu::Context& context_;
    render::RasterFunctions rasterVk_;
    VkRenderPass renderPass_;
    render::RasterPipeline pipeline_;
    std::array<gpu::Texture, kTextureCount> textures_;
    gpu::Buffer vertices_;
    gpu::Commands uploadCommands_;
};

} // namespace wildfire::window
