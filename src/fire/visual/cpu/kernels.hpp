// The loops of the visual field and the region tracker that are compiled for each instruction set.
#pragma once

#include "fire/cpu/kernels.hpp"
#include "fire/visual/scan_layout.h"

#include <wildfire/fire/visual_field.hpp>

#include <array>

namespace wildfire::fire {

/// Each reads `tiles` after tick `constants.tick`.
struct CpuVisualKernels {
    /// `field` has a texel for each cell, in the grid's order.
    using PaintTiles = void (*)(const CpuStorage& storage, const RuleConstants& constants,
                                std::span<const uint> tiles, VisualTexel* field);
    std::array<PaintTiles, 2> paintTiles; ///< Indexed by VisualChannels.

    /// Writes kTileBlocks summaries for each tile.
    void (*summariseBlocks)(const CpuStorage& storage, const RuleConstants& constants,
                            std::span<const uint> tiles, BlockSummary* summaries);
};

const CpuVisualKernels& getCpuVisualKernels(InstructionSet instructionSet);

} // namespace wildfire::fire
