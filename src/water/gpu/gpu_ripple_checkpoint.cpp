#include "water/gpu/gpu_ripple_checkpoint.hpp"

namespace wildfire::water {

void GpuRippleCheckpoint::recordSave(gpu::Commands& commands, const CheckpointExtent& extent,
                                     std::uint32_t cellCapacity) {
    const VkBufferCopy tickRegion = {.size = lastActiveTicks_.size()};
    if (const std::uint64_t bytes = tickRegion.size + cellCapacity * sizeof(Texel);
        saved_.size() < bytes)
        saved_ = {*surface_.context, bytes, gpu::Memory::Device};
    cellRegions_.clear();
    std::uint64_t offset = tickRegion.size;
    for (const CellSpan cells : extent.cells) {
        cellRegions_.push_back(
            {(surface_.getPlaneOffset(extent.tick) + cells.first) * sizeof(Texel), offset,
             cells.count * sizeof(Texel)});
        offset += cellRegions_.back().size;
    }
    commands.copy(lastActiveTicks_, saved_, {&tickRegion, 1});
    commands.copy(surface_.cells, saved_, cellRegions_);
    commands.barrier();
}

void GpuRippleCheckpoint::save(const CheckpointExtent& extent) {
    commands_.begin();
    recordSave(commands_, extent, extent.countCells());
    commands_.submit();
}

void GpuRippleCheckpoint::restore(std::span<const CellSpan> cleared) {
    commands_.begin();
    for (const CellSpan cells : cleared) {
        for (const std::uint64_t tick : {0U, 1U}) {
            const std::uint64_t first = surface_.getPlaneOffset(tick) + cells.first;
            commands_.fill(surface_.cells.range(first * sizeof(Texel), cells.count * sizeof(Texel)),
                           0);
        }
    }
    commands_.barrier();
    for (VkBufferCopy region : cellRegions_) {
        std::swap(region.srcOffset, region.dstOffset);
        commands_.copy(saved_, surface_.cells, {&region, 1});
    }
    const VkBufferCopy tickRegion = {.size = lastActiveTicks_.size()};
    commands_.copy(saved_, lastActiveTicks_, {&tickRegion, 1});
    commands_.submit();
}

} // namespace wildfire::water
