#pragma once

#include "fire/cpu/cell_stepper.hpp"
#include "fire/rule/edit.h"

namespace wildfire::fire {

struct TickTotals {
    std::array<std::size_t, 2> deltaCounts = {}; ///< By stream.
    std::uint32_t burningCells = 0;
    std::uint32_t awakeTiles = 0;
    std::optional<Digest> digest = {};
};

struct TickEdits {
    std::span<Edit> edits = {};
    bool hasDistinctCells = false; ///< Threads may then share them.
};

/// Runs ticks on a CpuStorage. Nothing but the constructor allocates or throws.
class CpuStepper {
public:
    /// `storage` holds the grid after `state.tick`.
    CpuStepper(CpuStorage& storage, cpu::ThreadPool& threadPool, const CpuKernels& kernels,
               const FireSettings& settings, const TickState& state);

    /// Starts a tick: wakes the tiles around `edits`, and returns all the tiles that it will visit.
    /// The caller may then save and overwrite those.
    std::span<const uint> startTick(TickEdits edits);

    /// Applies the same `edits`, whose `before` it overwrites, and steps the tick of `state`. With
    /// `hasBulkWrites`, it first looks for tiles that were woken but are at rest.
    TickTotals step(const TickState& state, TickEdits edits, bool hasBulkWrites = false);

    /// Writes the last step's deltas. The spans' sizes are its deltaCounts.
    void emitDeltas(std::span<CellDelta> cellDeltas, std::span<TransportDelta> transportDeltas);

private:
    CpuTick makeTick() const;

    /// Splits `tiles_` into chunks.
    void makeChunks();

    /// Calls `visit(chunk)` for each, in parallel.
    template <typename Visit>
    void forEachChunk(const Visit& visit);

    std::span<const uint> getChunkTiles(std::size_t chunk) const;

    void applyEdits(TickEdits edits) const;
    void initialiseDigest(const TickState& state);
    void updateDigest(DigestSums& digest);

    /// Reverts the edits in the old planes, so that a delta's `before` is the value after the
    /// previous tick, and corrects the delta counts that the step made against the edited value.
    void revertEdits(TickEdits edits);

    CpuStorage& storage_;
    cpu::ThreadPool& threadPool_;
    const CpuKernels& kernels_;
    std::array<uint, 2> reportedBits_;
    bool visitsEveryTile_;
    std::optional<DigestSums> digest_; ///< Empty without FireSettings::digests.
    cpu::ZeroedArray<DigestSums> runDigests_;

    TraitTable traitTable_;
    RuleConstants constants_;
    std::span<const uint> tiles_; ///< The last step's work list.
    std::vector<ChunkTotals> chunks_;
    std::vector<std::pair<uint, uint>>
        chunksByY_; ///< The y of a chunk's middle tile, and the chunk.
    std::vector<std::array<std::size_t, 2>> firstDeltas_; ///< By chunk, and then by stream.
};

} // namespace wildfire::fire
