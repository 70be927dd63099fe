#include "fire/visual/cpu/kernels.hpp"

#include "cpu/simd.hpp"
#include "fire/cpu/grid_tiles.hpp"

#include <bit>
#include <cstring>

#define HWY_TARGET_INCLUDE "fire/visual/cpu/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "fire/cpu/kernel_attribute-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wildfire::fire::HWY_NAMESPACE {
namespace {

#include "fire/cpu/lanes-inl.hpp"

#include "fire/cpu/rule-inl.hpp"

class VisualRule : public Rule {
public:
    using Rule::Rule;

#define INOUT(Type) Type& // NOLINT(bugprone-macro-parentheses)
#include "fire/rule/visual.glsl"
#undef INOUT
};

/// The 32-bit words of a Uints, row by row.
using RunWords = std::array<std::array<uint, 4>, kRunRows>;

inline RunWords toRunWords(Uints words) {
    RunWords stored;
    hn::StoreU(words.value, UintTag(), stored[0].data());
    return stored;
}

/// Stores the first `cellCount` texels of one row of a run. `quarters` are as joinWords returns.
inline void storeTexelRow(const std::array<RunWords, 4>& quarters, uint y, uint cellCount,
                          void* texels) {
    constexpr std::size_t kQuarterBytes = 4 * sizeof(VisualTexel);
    const auto gather = [&](void* row) {
        for (uint quarter = 0; quarter < 4; ++quarter)
            std::memcpy(static_cast<std::byte*>(row) + quarter * kQuarterBytes,
                        quarters[quarter][y].data(), kQuarterBytes);
    };
    if (cellCount == kTileWidth) {
        gather(texels);
    } else {
        std::array<uint, kTileWidth> row;
        gather(row.data());
        std::memcpy(texels, row.data(), cellCount * sizeof(VisualTexel));
    }
}

template <VisualChannels kChannels>
FIRE_KERNEL void paintTiles(const CpuStorage& storage, const RuleConstants& constants,
                            std::span<const uint> tiles, VisualTexel* field) {
    const TileLayout layout(storage.layout.shape);
    VisualRule rule(storage, constants);
    for (const uint tile : tiles) {
        const Coordinates position = layout.getTilePosition(tile);
        const uint cellCount = min(layout.shape.width - position.x * kTileWidth, kTileWidth);
        const GridTile cellTile(storage.layout, storage.getPlane(kCellStream, constants.step),
                                position);
        const GridTile transportTile(storage.layout,
                                     storage.getPlane(kTransportStream, constants.step), position);
        const RowSet validRows = layout.getValidRows(position);
        for (RowSet runs = toRuns(validRows); runs != 0; runs &= runs - 1) {
            const auto row = static_cast<uint>(std::countr_zero(runs));
            const Words cells = loadWords(cellTile.getRow(row));
            const Words transport = loadWords(transportTile.getRow(row));
            const auto [red, green, blue, alpha] = kChannels == VisualChannels::Effects
                                                       ? rule.getEffectChannels(cells, transport)
                                                       : rule.getChannels(cells, transport);
            const std::array<Uints, 4> texels = joinWords({red, green}, {blue, alpha});
            const std::array<RunWords, 4> quarters = {toRunWords(texels[0]), toRunWords(texels[1]),
                                                      toRunWords(texels[2]), toRunWords(texels[3])};
            VisualTexel* first = field + layout.getCellIndex(layout.getRowStart(position, row));
            storeTexelRow(quarters, 0, cellCount, first);
            if (kRunRows == 2 && (validRows >> row & 2U) != 0)
                storeTexelRow(quarters, kRunRows - 1, cellCount, first + layout.shape.width);
        }
    }
}

/// Adds the sums of a run's second row, which were taken with the y of its first.
inline void addNorthernSums(BlockSums& sums, const BlockSums& north) {
    constexpr uint kSlicesY = ((1U << kBlockSide) - 1) << (kUpperSumShift + kBlockSide);
    sums.cellsAndSlices += north.cellsAndSlices & kSumMax;
    sums.cellsAndSlices |=
        (north.cellsAndSlices & ~(kSumMax | kSlicesY)) | (north.cellsAndSlices & kSlicesY) << 1U;
    sums.weightAndMomentX += north.weightAndMomentX;
    sums.momentsYAndZ += north.momentsYAndZ + (north.weightAndMomentX & kSumMax);
}

/// Sums one channel of the blocks that lie across a tile, the first of whose rows is `rows`.
template <BlockSums BlockSummary::* Kind>
void summariseBlockRow(VisualRule& rule, uint tile, const std::uint8_t* rows, uint layerCount,
                       BlockSummary* summaries) {
    const Uints zero = splatUints(0);
    VisualRule::ColumnSums sums = {zero, zero, zero, zero, zero, zero};
    for (uint z = 0; z < layerCount; ++z) {
        HWY_UNROLL(4)
        for (uint y = 0; y < kBlockSide; y += kRunRows) {
            const Words words = loadWords(rows + TileLayout::getRowOffset(z * kTileHeight + y));
            const Bytes intensities = Kind == &BlockSummary::fire ? rule.getFireChannel(words)
                                                                  : rule.getSmokeChannel(words);
            rule.addBlockRow(sums, toUints(intensities.value), y, z);
        }
    }
    const VisualRule::BlockTotals totals = rule.addColumns(sums);
    const RunWords cells = toRunWords(totals.cellsAndSlices);
    const RunWords weights = toRunWords(totals.weightAndMomentX);
    const RunWords moments = toRunWords(totals.momentsYAndZ);
    for (uint block = 0; block < kBlocksAcrossTile; ++block) {
        BlockSums blockSums = {tile, cells[0][block], weights[0][block], moments[0][block]};
        if (kRunRows == 2)
            addNorthernSums(blockSums, {tile, cells.back()[block], weights.back()[block],
                                        moments.back()[block]});
        summaries[block].*Kind = blockSums;
    }
}

FIRE_KERNEL void summariseBlocks(const CpuStorage& storage, const RuleConstants& constants,
                                 std::span<const uint> tiles, BlockSummary* summaries) {
    const TileLayout layout(storage.layout.shape);
    VisualRule rule(storage, constants);
    for (const uint tile : tiles) {
        const Coordinates position = layout.getTilePosition(tile);
        const GridTile cellTile(storage.layout, storage.getPlane(kCellStream, constants.step),
                                position);
        const GridTile transportTile(storage.layout,
                                     storage.getPlane(kTransportStream, constants.step), position);
        for (uint y = 0; y < kTileHeight; y += kBlockSide, summaries += kBlocksAcrossTile) {
            summariseBlockRow<&BlockSummary::fire>(rule, tile, cellTile.getRow(y),
                                                   layout.layersInTile, summaries);
            summariseBlockRow<&BlockSummary::smoke>(rule, tile, transportTile.getRow(y),
                                                    layout.layersInTile, summaries);
        }
    }
}

} // namespace

constexpr CpuVisualKernels kVisualKernels = {
    {paintTiles<VisualChannels::Fire>, paintTiles<VisualChannels::Effects>}, summariseBlocks};

} // namespace wildfire::fire::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wildfire::fire {

const CpuVisualKernels& getCpuVisualKernels(InstructionSet instructionSet) {
    return *WILDFIRE_SELECT_SIMD(instructionSet, kVisualKernels);
}

} // namespace wildfire::fire
#endif
