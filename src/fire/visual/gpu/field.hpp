#pragma once

#include "fire/visual/gpu/tile_scan.hpp"

#include <wildfire/vulkan_visual.hpp>

namespace wildfire::fire {

/// A visual field in device memory. A GpuTileScan paints it, or the CPU back end uploads to it.
class GpuField {
public:
    /// All zeros.
    GpuField(const Device& device, const Grid& grid, VisualForm form);

    TileKernel getPaintKernel() const;
    VulkanVisualField getHandles() const;

    /// Only in the Host form.
    std::span<const VisualTexel> getMappedTexels() const {
        return buffer_.mapped<const VisualTexel>();
    }

    /// `box` has `count` cells, which is not 0.
    std::vector<VisualTexel> read(const Box& box, std::size_t count);

    /// Starts to copy `tiles` of a whole field. It waits for the previous upload.
    void upload(std::span<const VisualTexel> texels, std::span<const uint> tiles);
    bool canStartUpload();
    bool isUploading() { return !commands_.finished(); }
    void waitForUpload() { commands_.wait(); }

private:
    /// Binds `staging`, and then the field.
    void bind(const gpu::Kernel& kernel, const gpu::Buffer& staging);

    std::shared_ptr<gpu::Context> context_;
    Grid grid_;
    VisualForm form_;
    gpu::Texture texture_;
    gpu::Buffer buffer_;
    gpu::Buffer staging_;
    gpu::Buffer readback_;
    gpu::Commands commands_;
};

} // namespace wildfire::fire
