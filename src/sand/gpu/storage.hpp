// A sand solver's device buffers, with blocking upload and readback.
#pragma once

#include "gpu/transfer.hpp"
#include "sand/gpu/kernels.hpp"
#include "sand/gpu/material_reader.hpp"
#include "sand/gpu/tick_layout.h"
#include "sand/gpu/tile_slots.hpp"
#include "sand/storage.hpp"

namespace wildfire::sand {

inline constexpr std::uint64_t kWordBytes = sizeof(std::uint32_t);
inline constexpr std::uint64_t kBundleBytes = kBundleWords * kWordBytes;
inline constexpr std::uint64_t kStateTileBytes = kTileCellCount * kWordBytes;

/// The host holds about this many tiles at a time, however large the grid.
inline constexpr std::uint32_t kTilesPerBand = 4096;

/// A buffer for the cells of layout.h. Throws LimitExceeded if the device cannot bind it.
gpu::Buffer createCellBuffer(const gpu::Context& context, const SandParams& grid);

/// The same for their state words.
gpu::Buffer createStateBuffer(const gpu::Context& context, const SandParams& grid);

class GpuStorage final : public Storage {
public:
    GpuStorage(std::shared_ptr<gpu::Context> device, const SandSettings& settings,
               std::uint64_t tick, const RowSource& source);

    RuleTablePointer compileRules(const SandMaterials& set) const override;
    std::unique_ptr<Submission> createSubmission() override;
    void createStates() override;
    void read(const SandRect& rect, const RowSink& sink) override;
    void readMixed(std::span<const SandRect> rects, std::size_t wordRectCount,
                   std::vector<SandWord>& words, std::vector<SandId>& materials) override;
    std::vector<std::uint64_t> countMaterials(std::size_t materialCount) override;
    Digest computeDigest() override;
    std::vector<DigestSums> computeTileSums() override;
    void restore(const Restore& restore) override;
    std::uint32_t getStoredTileCount() const override { return storedTiles(getParams()); }
    void releaseSlotStorage() override;
    std::uint64_t bytes() const override;
    std::uint64_t getSlotBytes() const override { return tileSlots.getBytes(); }

    /// Whether the step kernel is dispatched directly.
    bool isSmallGrid() const { return isSmallGrid_; }

    gpu::BufferRange tileTable(std::uint32_t table) const;
    gpu::BufferRange savedCountWord() const {
        return tiles.range(tiles.size() - kWordBytes, kWordBytes);
    }

    /// Overwrites `sums`, and replaces the bound buffers.
    void recordTotals(gpu::Commands& commands, const gpu::Kernel& kernel, const SandParams& grid,
                      const gpu::Buffer& sums) const;

    std::shared_ptr<gpu::Context> context;
    gpu::Buffer cells;
    gpu::Buffer states; ///< Empty until createStates().
    gpu::Buffer tiles;
    gpu::Buffer frontiers;
    gpu::Buffer totals;
    GpuTileSlots tileSlots;

    KernelPointer planKernel;
    KernelPointer paintKernel;
    KernelPointer digestKernel; ///< Null unless reportsDigests().

private:
    void write(const SandParams& grid, std::uint32_t outside, const RowSource& source);

    /// Reads the state words of the bundles that `extents` cover in `cells`, and overwrites them.
    void readStates(std::span<gpu::Extent> extents, std::vector<std::uint32_t>& band);
    void recordWakeAll(std::uint64_t tick);

    template <typename Value>
    std::vector<Value> readTotals(Total total, const gpu::Buffer& sums);

    bool isSmallGrid_;
    KernelPointer lastTotals_; ///< Kept alive: it may still be running if its readback threw.
    gpu::Buffer tileSums_;     ///< Empty until computeTileSums().
    GpuTileList restoreList_;
    gpu::Transfer transfer_;
    GpuMaterialReader materialReader_;
    gpu::Commands commands_;
};

} // namespace wildfire::sand
