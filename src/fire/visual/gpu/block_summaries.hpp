#pragma once

#include "fire/visual/gpu/tile_scan.hpp"

namespace wildfire::fire {

/// The mapped buffer to which a GpuTileScan writes the summaries of the tiles that it lists.
class GpuBlockSummaries {
public:
    GpuBlockSummaries(const Device& device, Shape shape);

    TileKernel getKernel() const;
    std::span<const BlockSummary> getSummaries() const {
        return buffer_.mapped<const BlockSummary>();
    }

private:
    std::shared_ptr<gpu::Context> context_; ///< Outlives the buffer.
    gpu::Buffer buffer_;
};

} // namespace wildfire::fire
