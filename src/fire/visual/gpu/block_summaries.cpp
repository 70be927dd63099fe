#include "fire/visual/gpu/block_summaries.hpp"

#include "gpu/context.hpp"

namespace wildfire::fire {
namespace {

constexpr std::uint32_t kSummariseBlocksCode[] = {
#include "summarise_blocks.comp.inc"
};

} // namespace

GpuBlockSummaries::GpuBlockSummaries(const Device& device, Shape shape)
    : context_(gpu::getContext(device)) {
    const std::uint64_t bytes =
        sizeof(BlockSummary) * kTileBlocks * std::uint64_t{tileCount(shape)};
    gpu::requireBindable(*context_, bytes, "tracking the regions of this grid");
    buffer_ = gpu::Buffer(*context_, bytes, gpu::Memory::Readback);
}

TileKernel GpuBlockSummaries::getKernel() const {
    return {.name = "summarise_blocks",
            .code = kSummariseBlocksCode,
            .tilesInGroup = kScanThreads / kTileBlocks,
            .buffer = &buffer_};
}

} // namespace wildfire::fire
