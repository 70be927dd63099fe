#pragma once

#include "fire/cpu/storage.hpp"
#include "fire/gpu/storage.hpp"

namespace wildfire::fire {

/// A copy of a CpuStorage in device memory, for the kernels that include access.glsl. It is
/// never rotated.
class GpuMirror {
public:
    GpuMirror(std::shared_ptr<gpu::Context> context, Size size, bool hasTransport);

    /// Uploads what changed since the last call. `storage` holds the state after `step`.
    void update(const CpuStorage& storage, std::uint64_t step);

    const GpuState& state() const { return state_; }
    std::optional<std::uint64_t> uploadedStep() const { return uploadedStep_; }

private:
    /// Sets `rows_` and `extents_`, in the order of a device plane.
    void listRows(const TileLayout& layout, std::span<const uint> tiles);
    void uploadRows(const TileLayout& layout, const std::uint8_t* source, const gpu::Buffer& plane);
    void uploadTileTables(const CpuStorage& storage, std::uint64_t step);

    struct TileRow {
        Coordinates start;
        uint cellCount = 0; ///< A whole number of runs.
    };

    GpuState state_;
    gpu::Transfer transfer_;
    std::optional<std::uint64_t> uploadedStep_;

    std::vector<uint> changedTiles_;
    std::vector<uint> awakeTiles_;
    std::vector<TileRow> rows_;
    std::vector<gpu::Extent> extents_;
    std::vector<std::uint16_t> planeWords_;
    std::vector<uint> tableWords_;
};

} // namespace wildfire::fire
