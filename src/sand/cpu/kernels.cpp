#include "sand/cpu/kernels.hpp"

#include "cpu/simd.hpp"

#include <algorithm>
#include <bit>

#define HWY_TARGET_INCLUDE "sand/cpu/kernels.cpp"
#include <hwy/foreach_target.h> // Includes this source again for each other target.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wildfire::sand::HWY_NAMESPACE {
namespace {

// clang-format off
#include "sand/cpu/lanes.hpp"
#include "sand/rule/cell.h"
#include "sand/rule/state.h"
#include "sand/rule/block.glsl"
#include "sand/rule/particle.glsl"
#include "sand/rule/heat.glsl"
#include "sand/rule/pressure.glsl"
#include "sand/rule/momentum.glsl"
#include "sand/rule/physics.glsl"
// clang-format on

/// The values that all tiles of a tick share.
struct StepConstants {
    Table table;
    uint tick;
    uint key;
};

/// The result of stepping one vector of blocks. Each row has the bits of storePairs.
struct BlockChanges {
    uint upperBits;
    uint lowerBits;
    Mask canChange;
};

template <bool kHasStates>
BlockChanges stepBlocks(const StepConstants& constants, std::uint16_t* cells, std::uint32_t* states,
                        std::size_t pitch, Word hash) {
    const Word upper = loadPairs(cells);
    const Word lower = loadPairs(cells + pitch);
    const Word4 blocks = {upper & 0xffffU, upper >> 16U, lower & 0xffffU, lower >> 16U};
    if constexpr (kHasStates) {
        const auto top = loadStatePairs(states);
        const auto bottom = loadStatePairs(states + pitch);
        const auto [next, nextStates, canChange] = stepStateBlock(
            constants.table, blocks, {top[0], top[1], bottom[0], bottom[1]}, constants.tick, hash);
        return {storePairs(next.x, next.y, cells) |
                    storeStatePairs(nextStates.x, nextStates.y, top, states),
                storePairs(next.z, next.w, cells + pitch) |
                    storeStatePairs(nextStates.z, nextStates.w, bottom, states + pitch),
                canChange};
    } else {
        const auto [next, fired, canChange] =
            stepBlock(constants.table, blocks, constants.tick, hash);
        return {storePairs(next.x, next.y, cells), storePairs(next.z, next.w, cells + pitch),
                canChange};
    }
}

template <bool kHasStates>
void stepTile(const CellGrid& grid, const StepConstants& constants, TileUpdate& step) {
    const uint offsetX = getPhaseOffsetX(constants.tick);
    const uint seamBits = offsetX == 0 ? 3U : 3U << 30U;
    SandPoint corner = grid.getTileCorner(step.tile);
    corner.x += static_cast<int>(offsetX);
    corner.y += static_cast<int>(getPhaseOffsetY(constants.tick));
    std::uint16_t* const cells = grid.getCells(corner);
    std::uint32_t* const states = grid.getStates(cells);
    const std::size_t pitch = grid.pitch();
    const Word blockX = (getLaneIndices() << 1U) + (corner.x + grid.params().originX);
    const uint blockY = corner.y + grid.params().originY;

    uint activeStrips = 0;
    ChangedRows changes;
    for (uint strips = step.strips; strips != 0; strips &= strips - 1) {
        const auto strip = static_cast<uint>(std::countr_zero(strips));
        const uint half = strip & 1U;
        const uint row = strip - half;
        Mask canChange = false;
        uint upperBits = 0;
        uint lowerBits = 0;
        for (uint column = 0; column < kStripWidth; column += 2 * kLaneCount) {
            const uint x = (half * kStripWidth) + column;
            const std::size_t offset = (row * pitch) + x;
            const BlockChanges blocks = stepBlocks<kHasStates>(
                constants, cells + offset, kHasStates ? states + offset : nullptr, pitch,
                hashPosition(blockX + x, blockY + row, constants.key));
            upperBits |= blocks.upperBits << (2 * column);
            lowerBits |= blocks.lowerBits << (2 * column);
            canChange = canChange || blocks.canChange;
        }
        const auto getRowBits = [&](uint columnBits) {
            return (uint{(upperBits & columnBits) != 0} |
                    (uint{(lowerBits & columnBits) != 0} << 1U))
                   << row;
        };
        changes.seam[half] |= getRowBits(seamBits);
        changes.interior[half] |= getRowBits(~seamBits);
        activeStrips |= uint{isAnyLaneSet(canChange)} << strip;
    }
    step.strips = activeStrips;
    step.changes = changes;
}

/// A separate function, so that its register spills do not slow the sets without state words.
HWY_NOINLINE HWY_FLATTEN void stepStateTiles(const CellGrid& grid, StepConstants constants,
                                             std::span<TileUpdate> steps) {
    for (TileUpdate& step : steps)
        stepTile<true>(grid, constants, step);
}

HWY_FLATTEN void stepTiles(const CellGrid& grid, const CpuRuleTable& rules,
                           const SandParams& params, std::span<TileUpdate> steps) {
    StepConstants constants = {.table = {rules.header(), rules.words().data(), rules.flatTrees()},
                               .tick = params.tick,
                               .key = sand::tickKey(params.tick, params.seed)};
    if (rules.usesState()) {
        stepStateTiles(grid, constants, steps);
        return;
    }
    // With constant features, the compiler removes the hash and the traits, which these sets do not
    // use. It also keeps only one kind of lookup in each loop.
    if (constants.table.features != kHasPatterns) {
        for (TileUpdate& step : steps)
            stepTile<false>(grid, constants, step);
    } else if (constants.table.flatTrees.root != 0) {
        constants.table.features = kHasPatterns;
        constants.table.flatTrees.mirroredRoot = constants.table.flatTrees.root;
        for (TileUpdate& step : steps)
            stepTile<false>(grid, constants, step);
    } else {
        constants.table.features = kHasPatterns;
        constants.table.flatTrees = {};
        for (TileUpdate& step : steps)
            stepTile<false>(grid, constants, step);
    }
}

HWY_FLATTEN DigestSums hashCells(const CellGrid& grid, const SandRect& rect) {
    const auto width = static_cast<uint>(rect.width);
    Word low = 0U;
    Word high = 0U;
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        const std::uint16_t* const cells = grid.getCells({rect.x, y});
        const std::uint32_t* const states = grid.getStates(cells);
        for (uint x = 0; x < width; x += kLaneCount) {
            const Word column = getLaneIndices() + x;
            const Word index = column + getDigestIndex(grid.params(), rect.x, y);
            Word cell = loadCells(cells + x);
            if (states != nullptr)
                cell = getDigestWord(cell, loadStates(states + x));
            low = low + select(column < width, hashCellLow(index, cell), 0U);
            high = high + select(column < width, hashCellHigh(index, cell), 0U);
        }
    }
    return {sumLanes(low), sumLanes(high)};
}

constexpr CpuKernels kKernels = {.stepTiles = stepTiles, .hashCells = hashCells};

} // namespace
} // namespace wildfire::sand::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wildfire::sand {

const CpuKernels& selectCpuKernels(InstructionSet instructionSet) {
    return *WILDFIRE_SELECT_SIMD(instructionSet, kKernels);
}

} // namespace wildfire::sand
#endif
