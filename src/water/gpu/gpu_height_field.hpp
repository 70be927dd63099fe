#pragma once

#include "gpu/texture.hpp"
#include "gpu/transfer.hpp"
#include "water/gpu/height_params.h"
#include "water/height_backend.hpp"

#include <wildfire/vulkan_visual.hpp>

namespace wildfire::water {

/// A height field in device memory. A kernel evaluates it, or the CPU back end uploads it.
class GpuHeightField final : public HeightBackend {
public:
    enum class Source {
        Solver, ///< For start().
        Upload, ///< For startUpload().
    };

    GpuHeightField(std::shared_ptr<gpu::Context> context, std::uint32_t body, Size size,
                   VisualForm form, Source source);

    bool acceptsWork() const override;
    void start(std::size_t slot, const WaterSim& sim, float seconds) override;
    bool poll(std::size_t slot, bool shouldWait) override;
    void updateCopy(std::size_t slot, HeightCopy& copy) override;
    std::vector<HeightTexel> read() override;
    GpuHeightField& getGpuField() override { return *this; }

    /// As start(), with `texels` as the result.
    void startUpload(std::size_t slot, std::span<const HeightTexel> texels);

    VulkanVisualField getHandles() const;

private:
    struct Update {
        explicit Update(gpu::Context& context) : commands(context) {}

        std::shared_ptr<const void> storageInUse;
        gpu::Buffer hostBuffer; ///< The Host form's readback, or the source of an upload.
        gpu::Commands commands;
    };

    void recordDispatch(gpu::Commands& commands, std::span<const gpu::BufferRange> buffers,
                        std::span<const VkBufferView> texelViews, ViewParams params,
                        float seconds) const;

    std::shared_ptr<gpu::Context> context_;
    std::uint32_t body_;
    Size size_;
    VisualForm form_;
    std::shared_ptr<const gpu::Kernel> kernel_;
    gpu::Texture texture_; ///< The kernels bind one in every form.
    gpu::Buffer buffer_;
    gpu::Transfer transfer_{*context_};
    std::array<std::unique_ptr<Update>, kMaxHeightUpdates> updates_;
};

} // namespace wildfire::water
