// The loops of the CPU back end that are compiled for each instruction set.
#pragma once

#include "fire/cpu/storage.hpp"
#include "fire/model/fire_materials.hpp"
#include "fire/state_reader.hpp"

namespace wildfire::fire {

/// The values that a rule source reads as `push`.
struct RuleConstants {
    RuleConstants() = default;
    RuleConstants(Shape gridShape, const TickState& state)
        : shape(gridShape),
          step(static_cast<uint>(state.step)),
          tickPhase(static_cast<uint>(state.tick % 256)),
          hashKey(getHashKey(static_cast<uint>(state.tick), state.seed)),
          indexMap(getIndexMap(gridShape, state.placement)),
          rules(state.packedRules),
          isNatural(state.rules.materialSpread),
          fuels(state.fireMaterials.getImpl().properties),
          windSamples(state.windField.winds()) {}

    Shape shape = {};
    uint step = 0;
    uint tickPhase = 0;
    uint hashKey = 0;
    IndexMap indexMap = {};
    PackedRules rules = {};
    bool isNatural = false;
    std::span<const FuelProperties> fuels = {}; ///< These two point into the TickState.
    std::span<const Wind> windSamples = {};
};

struct CpuTick {
    const CpuStorage& storage;
    RuleConstants constants;
    std::array<uint, 2> reportedBits = {}; ///< By stream: the bits whose changes are deltas.
    bool isConcurrent = false;             ///< Several threads step the tick's tiles.
    const uint* cellTraits = nullptr;      ///< Of a TraitTable, for the natural rule.
};

inline void addSums(DigestSums& total, const DigestSums& sums) {
    total[0] += sums[0];
    total[1] += sums[1];
}

/// The totals of one chunk: consecutive tiles of a tick's work list.
struct alignas(cpu::kCacheLineBytes) ChunkTotals {
    std::array<uint, 2> deltaCounts = {}; ///< By stream.
    uint burningCells = 0;
    bool hasBurntThrough = false;
    DigestSums digestChange = {};
};

struct TileSummary {
    DigestSums digest = {};
    std::array<std::uint16_t, kSummaryCounterCount> counters = {};
};

struct CpuKernels {
    /// Steps the tiles' awake rows, updates their TileStates, and wakes tiles for the next tick.
    ChunkTotals (*stepTiles)(const CpuTick& tick, std::span<const uint> tiles, uint chunk);

    /// Writes one stream's deltas of the stepped tiles. `deltas` has exactly their size.
    void (*emitDeltas)(const CpuTick& tick, uint stream, std::span<const uint> tiles,
                       std::span<std::byte> deltas);

    /// Hashes the runs of the stepped tiles that changed or were overwritten, and returns the
    /// change in the digest. `runDigests` holds each run's sums, 32 entries for each stored tile.
    DigestSums (*updateDigest)(const CpuTick& tick, std::span<const uint> tiles,
                               DigestSums* runDigests);

    /// Overwrites the `summaries` at `storedIndices` with those tiles' after `constants.step`.
    void (*summariseTiles)(const CpuStorage& storage, const RuleConstants& constants,
                           std::span<const uint> storedIndices, TileSummary* summaries);
};

const CpuKernels& getCpuKernels(InstructionSet instructionSet);

} // namespace wildfire::fire
