// The CPU's traversals of the rules, compiled for each instruction set.
#pragma once

#include "water/cpu/texel_arrays.hpp"

#include <wildfire/water/height_field.hpp>

namespace wildfire::water {

/// The side of the finest grid. Every side is a multiple of the lane count.
inline constexpr int kMaxGridSide = 256;

/// One substep of some rows of a body.
struct RowBand {
    StepParams params = {};
    int columnCount = 0;
    int firstRow = 0;
    int endRow = 0;
    bool isLinked = false;
    bool updatesFoam = false;
};

struct StepArrays {
    WordPointers from = {};
    WordPointers to = {};
    WordPointers terrain = {};
    WordPointers links = {};
};

struct RippleKernels {
    /// Returns whether any cell is active.
    bool (*stepRows)(const StepArrays& arrays, const RowBand& band);

    /// Modifies only the rows whose first cell is in `owned`.
    void (*applyStamps)(const WordPointers& cells, std::span<const Stamp> stamps, CellSpan owned);

    void (*sampleProbes)(const WordPointers& cells, std::span<const Probe> probes,
                         ProbeResult* results);
};

const RippleKernels& getRippleKernels(InstructionSet instructionSet);

/// The inputs of one update of a height field.
struct HeightSource {
    std::span<const Texel> bodyTexels;
    WordPointers cells = {};
    WordPointers terrain = {};
    ViewParams params = {};
    std::uint32_t body = 0;
    Size size;
    float seconds = 0;
};

/// Writes the rows from `firstRow` to before `endRow` of the field `texels`.
using HeightKernel = void (*)(const HeightSource& source, int firstRow, int endRow,
                              HeightTexel* texels);

HeightKernel getHeightKernel(InstructionSet instructionSet);

} // namespace wildfire::water
