// The CPU's traversal of the rule of flowing water, compiled for each instruction set.
#pragma once

#include "water/flow/tiles.hpp"

#include <wildfire/device.hpp>

#include <span>

namespace wildfire::flow {

/// The tiles in the 3x3 block around one, row by row.
struct TileBlock {
    std::array<const TileCells*, 9> cells = {};
    std::array<const TileWords*, 9> ground = {};
};

struct FlowKernels {
    /// One substep of the block's centre. It adds to `result`.
    void (*stepTile)(const FlowParams& params, const TileBlock& block, TileCells& next,
                     TileResult& result);

    /// Converts floats to the bits of 16-bit floats. Their count must be a multiple of 8.
    void (*convertToHalves)(std::span<const float> values, std::int32_t* halves);
};

const FlowKernels& getFlowKernels(InstructionSet instructionSet);

} // namespace wildfire::flow
