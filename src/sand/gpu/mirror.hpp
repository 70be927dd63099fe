#pragma once

#include "gpu/transfer.hpp"
#include "sand/cpu/storage.hpp"

namespace wildfire::sand {

/// A copy of a CpuStorage's cells in the device layout, for the renderer.
class GpuMirror {
public:
    GpuMirror(std::shared_ptr<gpu::Context> context, const SandParams& grid);

    /// Waits for the submitted ticks, and uploads each bundle that has a changed tile.
    void update(CpuStorage& storage);

    const gpu::Buffer& cells() const { return cells_; }
    const gpu::Buffer& states() const { return states_; } ///< Empty if the storage has none.

private:
    void uploadBundles(const CellGrid& grid, std::span<const std::uint32_t> bundles);
    void uploadStates(const CellGrid& grid, std::span<const std::uint32_t> bundles);

    std::shared_ptr<gpu::Context> context_;
    gpu::Buffer cells_;
    gpu::Buffer states_;
    gpu::Transfer transfer_;
    std::vector<std::uint32_t> bundles_;
    std::vector<std::uint32_t> words_;
    std::vector<gpu::Extent> extents_;
};

} // namespace wildfire::sand
