#pragma once

#include "gpu/commands.hpp"
#include "water/gpu/surface_buffers.hpp"
#include "water/ripple_solver.hpp"

namespace wildfire::water {

/// A copy in device memory: the last active ticks, and then the cells of the extent.
class GpuRippleCheckpoint final : public RippleCheckpoint {
public:
    GpuRippleCheckpoint(const SurfaceBuffers& surface, const gpu::Buffer& lastActiveTicks)
        : surface_(surface), lastActiveTicks_(lastActiveTicks), commands_(*surface.context) {}

    void save(const CheckpointExtent& extent) override;
    void restore(std::span<const CellSpan> cleared) override;
    bool isFinished() override { return commands_.finished(); }
    std::uint64_t getMemoryBytes() const override { return saved_.size(); }

    /// As save(), but in the caller's submission. It makes room for `cellCapacity` cells.
    void recordSave(gpu::Commands& commands, const CheckpointExtent& extent,
                    std::uint32_t cellCapacity);

private:
    const SurfaceBuffers& surface_;
    const gpu::Buffer& lastActiveTicks_;
    gpu::Buffer saved_;
    std::vector<VkBufferCopy> cellRegions_; ///< From the surface to `saved_`.
    gpu::Commands commands_;
};

} // namespace wildfire::water
