// The CPU back end's vectorised loops.
#pragma once

#include "sand/cpu/activity.hpp"
#include "sand/cpu/grid.hpp"
#include "sand/cpu/rule_table.hpp"
#include "sand/storage.hpp"

#include <wildfire/device.hpp>

namespace wildfire::sand {

struct CpuKernels {
    /// Steps the strips of each tile in place, and stores the results in `steps`. Blocks never
    /// overlap, so other threads may step other tiles.
    void (*stepTiles)(const CellGrid& grid, const CpuRuleTable& rules, const SandParams& params,
                      std::span<TileUpdate> steps);

    /// `rect` lies within one tile, and starts at its corner.
    DigestSums (*hashCells)(const CellGrid& grid, const SandRect& rect);
};

const CpuKernels& selectCpuKernels(InstructionSet instructionSet);

} // namespace wildfire::sand
