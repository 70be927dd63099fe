#pragma once

#include "cpu/context.hpp"
#include "cpu/job_queue.hpp"
#include "sand/cpu/kernels.hpp"
#include "sand/cpu/tile_slots.hpp"
#include "sand/stroke_bins.hpp"

namespace wildfire::sand {

/// A grid on the CPU back end, and the stages of its tick.
class CpuStorage final : public Storage {
public:
    CpuStorage(std::shared_ptr<cpu::Context> context, const SandSettings& settings,
               const RowSource& source);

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
    std::uint32_t getStoredTileCount() const override { return grid_.tileCount(); }
    void releaseSlotStorage() override { tileSlots_.release(slots()); }
    std::uint64_t bytes() const override;
    std::uint64_t getSlotBytes() const override { return tileSlots_.getBytes(); }

    cpu::JobQueue& jobs() { return jobs_; }

    // Only a job may call the functions below, or any thread while jobs() is idle.

    /// Replaces every cell of the grid, and wakes every tile.
    void write(const RowSource& source);

    /// The stages of a tick, in order. They allocate nothing.
    void renumber(std::span<const std::uint32_t> inputWords, const RuleTable& rules);
    void moveWindow(const SandParams& params, std::span<const std::uint32_t> jobWords,
                    std::span<SandWord> departedWords);
    void markEveryTileChanged(); ///< After a tick has renumbered.
    void paint(const SandParams& params, std::span<const std::uint32_t> inputWords,
               const PaintPass& pass, const RuleTable& rules);
    void step(const SandParams& params, const RuleTable& rules);

    /// Ends a tick. Stores SandTiles::bits and returns true if any tile has changed.
    bool finishTick(std::span<std::uint32_t> changedBits);

    /// Hashes only the tiles that have changed since the last call.
    Digest updateDigest();

    std::uint32_t awakeTileCount() const { return activity_.awakeTileCount(); }
    const CellGrid& grid() const { return grid_; }
    CpuTileSlots& tileSlots() { return tileSlots_; }

    /// The stored tiles that have changed since a GpuMirror cleared the set.
    TileSet& staleMirrorTiles() { return staleMirrorTiles_; }

private:
    /// Calls `body(begin, end, thread)` for consecutive ranges of at most `chunkSize` indices.
    template <typename Body>
    void runChunks(std::size_t count, std::size_t chunkSize, const Body& body);

    void markStale(std::uint32_t tile);
    void setWindow(const SandParams& params);

    /// Calls `visit(ghost, cell)` for the ghost cells of `updates_`.
    template <typename Visit>
    void forEachGhostCell(std::uint32_t tick, const Visit& visit);

    /// Saves the tiles that stepping `updates_` may change.
    void saveSteppedTiles(std::uint32_t tick);

    std::shared_ptr<cpu::Context> context_;
    const CpuKernels& kernels_;
    CellGrid grid_;
    CpuTileSlots tileSlots_;
    ActivityTracker activity_;
    std::vector<TileUpdate> updates_;
    std::vector<std::uint32_t> taskStarts_; ///< Indices into `updates_`, and then its size.
    std::vector<std::uint16_t> wrappedRow_; ///< For a row that is stored in two parts.
    std::vector<std::uint32_t> wrappedStates_;

    TileSet staleMirrorTiles_;
    TileSet staleDigestTiles_;
    std::vector<DigestSums> tileSums_; ///< Like the two sets, by stored index.
    DigestSums gridSums_;

    /// For groups of consecutive stored tiles, with the cells outside the grid.
    using Histogram = std::array<std::uint16_t, kMaterialMask + 1>;
    cpu::ZeroedArray<Histogram> groupHistograms_;
    TileSet staleHistograms_;
    std::array<std::uint32_t, kMaterialMask + 1> materialCounts_ = {};

    cpu::JobQueue jobs_;
};

} // namespace wildfire::sand
