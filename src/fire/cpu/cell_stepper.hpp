// The part of the natural rule that steps single cells. It has no vector code, so it is compiled
// once for all instruction sets.
#pragma once

#include "fire/cpu/kernels.hpp"

namespace wildfire::fire {

/// The bytes of a run of up to two rows, in the order of its cells: the cell's two, and the
/// request.
using RunBytes = std::array<std::array<std::uint8_t, 2 * std::size_t{kTileWidth}>, 3>;

/// The heat loss is a cell's highest field, and affects no trait.
inline constexpr uint kTraitTableSize = 1U << kHeatLossShift;

/// Caches the rule's computeTraits.
class TraitTable {
public:
    /// Fills it, unless it is already for the rules of `tick`.
    void update(const CpuTick& tick);

    const uint* data() const { return traits_.data(); }

private:
    cpu::ZeroedArray<uint> traits_{kTraitTableSize};
    std::optional<std::array<uint, 2>> rules_; ///< The slots that the traits depend on.
};

/// Replaces each request in `bytes` that has a bit in `cellBits` by the result of stepCell.
void stepCells(const CpuTick& tick, Coordinates start, uint cellBits, RunBytes& bytes);

/// Replaces the material words of the tiles' cells that have just burnt through.
void replaceMaterials(const CpuTick& tick, std::span<const uint> tiles);

} // namespace wildfire::fire
