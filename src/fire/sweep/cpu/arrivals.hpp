#pragma once

#include "fire/cpu/kernels.hpp"

namespace wildfire::fire {

/// The columns that one fire has reached, and when.
struct Arrivals {
    struct Arrival {
        uint column = 0;
        uint tick = 0;
    };

    explicit Arrivals(const TileLayout& layout)
        : entries(std::size_t{layout.shape.width} * layout.shape.height),
          reachedBits(std::size_t{layout.tiles.width} * layout.tiles.height * kTileHeight) {}

    cpu::ZeroedArray<Arrival> entries; ///< The first `count` are valid.
    std::size_t count = 0;

    /// A bit for each column of a run, at the index of its first row in the lowest layer of tiles.
    cpu::ZeroedArray<uint> reachedBits;
};

/// Appends the columns that tick `constants.tick`, which visited `tiles`, reached first.
using RecordArrivals = void (*)(const CpuStorage& storage, const RuleConstants& constants,
                                std::span<const uint> tiles, Arrivals& arrivals);

RecordArrivals getRecordArrivals(InstructionSet instructionSet);

} // namespace wildfire::fire
