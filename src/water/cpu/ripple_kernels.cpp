// Steps rows, applies stamps and samples probes, with a cell or a probe in each lane.
#include "cpu/simd.hpp"
#include "water/cpu/kernels.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/cpu/ripple_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "water/cpu/lanes.hpp"

#undef WATER_FUNCTION
#define WATER_FUNCTION HWY_INLINE

HWY_BEFORE_NAMESPACE();
namespace wildfire::water::HWY_NAMESPACE {
namespace {

using CellPlane = WordPointers;

HWY_INLINE IntLanes loadCellWord(const CellPlane& plane, int word, IntLanes cell) {
    return gatherLanes(plane[word], cell);
}

#include "water/rule/fixed_point.h"
#include "water/rule/probe.h"
#include "water/rule/stamp.h"
#include "water/rule/step.h"

/// The fluxes of a row's faces. Unlike a GPU, a CPU computes each face once for both its cells.
struct RowFluxes {
    /// From index kLaneCount. The zero before it is the first cell's west face.
    alignas(cpu::kCacheLineBytes) std::int32_t east[kLaneCount + kMaxGridSide];
    alignas(cpu::kCacheLineBytes) std::int32_t north[2][kMaxGridSide]; ///< By row parity.
};

/// Computes one face of each cell in a row. `flows` may be null.
template <int kFace>
HWY_INLINE void stepFaces(const StepArrays& arrays, const RowBand& band, std::ptrdiff_t firstCell,
                          std::int32_t* fluxes, std::int32_t* flows) {
    // Local copies, which the stores cannot alias.
    const StepParams params = band.params;
    const int columnCount = band.columnCount;
    const std::int32_t* heights = arrays.from[kHeightWord] + firstCell;
    const std::int32_t* neighbours = heights + (kFace == kEastFace ? 1 : columnCount);
    const std::int32_t* oldFlows =
        arrays.from[kFace == kEastFace ? kFlowUWord : kFlowVWord] + firstCell;
    const std::int32_t* depths = arrays.terrain[kDepthWord] + firstCell;
    const std::int32_t* frictions = arrays.terrain[kFrictionWord] + firstCell;
    for (int column = 0; column < columnCount; column += kLaneCount) {
        const FaceFlow face = stepFace(params, kFace, loadLanes(oldFlows + column),
                                       loadLanes(heights + column) - loadLanes(neighbours + column),
                                       loadLanes(depths + column), loadLanes(frictions + column));
        storeLanes(fluxes + column, face.flux);
        if (flows != nullptr)
            storeLanes(flows + column, face.flow);
    }
}

HWY_INLINE FaceValues loadNeighbours(const std::int32_t* words, int columnCount, IntLanes depths) {
    const IntLanes centre = loadLanes(words);
    return {selectLanes(getByte(depths, kEastFace) == 0, centre, loadLanes(words + 1)),
            selectLanes(getByte(depths, kNorthFace) == 0, centre, loadLanes(words + columnCount)),
            selectLanes(getByte(depths, kWestFace) == 0, centre, loadLanes(words - 1)),
            selectLanes(getByte(depths, kSouthFace) == 0, centre, loadLanes(words - columnCount))};
}

HWY_INLINE IntLanes loadLinkCorrection(const StepArrays& arrays, std::ptrdiff_t cell,
                                       IntLanes height) {
    const auto [cells, offsets, fractions, couplings] = arrays.links;
    const IntLanes coupling = loadLanes(couplings + cell);
    if (isZeroInAllLanes(coupling))
        return 0;
    // A lane without a link reads cell 0, whose correction is multiplied by 0.
    return getLinkCorrection(
        arrays.from,
        {loadLanes(cells + cell), loadLanes(offsets + cell), loadLanes(fractions + cell), coupling},
        height);
}

/// Writes the heights and the foam of a row, and returns its activity.
template <bool kUpdatesFoam>
HWY_INLINE IntLanes stepCells(const StepArrays& arrays, const RowBand& band, int row,
                              const RowFluxes& rowFluxes) {
    const StepParams params = band.params;
    const int columnCount = band.columnCount;
    const bool isLinked = band.isLinked;
    const std::ptrdiff_t firstCell = params.firstCell + std::ptrdiff_t{row} * columnCount;
    const std::int32_t* heights = arrays.from[kHeightWord] + firstCell;
    const std::int32_t* foamPairs = arrays.from[kFoamWord] + firstCell;
    const std::int32_t* depths = arrays.terrain[kDepthWord] + firstCell;
    std::int32_t* nextHeights = arrays.to[kHeightWord] + firstCell;
    std::int32_t* nextFoamPairs = arrays.to[kFoamWord] + firstCell;
    IntLanes activity = 0;
    for (int column = 0; column < columnCount; column += kLaneCount) {
        const FaceValues fluxes = {loadLanes(rowFluxes.east + kLaneCount + column),
                                   loadLanes(rowFluxes.north[row & 1] + column),
                                   loadLanes(rowFluxes.east + kLaneCount - 1 + column),
                                   loadLanes(rowFluxes.north[~row & 1] + column)};
        const IntLanes rise = getRise(fluxes);
        const IntLanes oldHeight = loadLanes(heights + column);
        IntLanes height = oldHeight + rise;
        if (isLinked)
            height = height + loadLinkCorrection(arrays, firstCell + column, oldHeight);
        IntLanes foamPair = loadLanes(foamPairs + column);
        if (kUpdatesFoam)
            foamPair = updateFoam(
                params, foamPair,
                loadNeighbours(foamPairs + column, columnCount, loadLanes(depths + column)), rise);
        storeLanes(nextHeights + column, height);
        storeLanes(nextFoamPairs + column, foamPair);
        activity = activity | getActivity(height, foamPair, fluxes);
    }
    return activity;
}

bool stepRows(const StepArrays& arrays, const RowBand& band) {
    RowFluxes fluxes;
    storeLanes(fluxes.east, 0);
    std::ptrdiff_t cell = band.params.firstCell + std::ptrdiff_t{band.firstRow} * band.columnCount;
    std::int32_t* southFluxes = fluxes.north[~band.firstRow & 1];
    if (band.firstRow > 0)
        stepFaces<kNorthFace>(arrays, band, cell - band.columnCount, southFluxes, nullptr);
    else
        std::fill_n(southFluxes, band.columnCount, 0);

    IntLanes activity = 0;
    for (int row = band.firstRow; row < band.endRow; ++row, cell += band.columnCount) {
        stepFaces<kEastFace>(arrays, band, cell, fluxes.east + kLaneCount,
                             arrays.to[kFlowUWord] + cell);
        stepFaces<kNorthFace>(arrays, band, cell, fluxes.north[row & 1],
                              arrays.to[kFlowVWord] + cell);
        activity = activity | (band.updatesFoam ? stepCells<true>(arrays, band, row, fluxes)
                                                : stepCells<false>(arrays, band, row, fluxes));
    }
    return !isZeroInAllLanes(activity);
}

/// The smallest wake covers 4 by 4 cells, so a vector holds a tile of 4 columns in 1 or 2 rows.
constexpr int kTileColumns = 4;
constexpr int kTileRows = kLaneCount / kTileColumns;

/// A `rowOffset` of 0 repeats the first row, whose lanes then take precedence in a store.
HWY_INLINE IntLanes loadTile(const std::int32_t* words, [[maybe_unused]] int rowOffset) {
#if HWY_TARGET == HWY_AVX2
    const hn::Half<decltype(kIntTag)> rowTag;
    return hn::Combine(kIntTag, hn::LoadU(rowTag, words + rowOffset), hn::LoadU(rowTag, words));
#else
    return loadLanes(words);
#endif
}

HWY_INLINE void storeTile(std::int32_t* words, [[maybe_unused]] int rowOffset, IntLanes tile) {
#if HWY_TARGET == HWY_AVX2
    const hn::Half<decltype(kIntTag)> rowTag;
    hn::StoreU(hn::UpperHalf(rowTag, tile.raw), rowTag, words + rowOffset);
    hn::StoreU(hn::LowerHalf(rowTag, tile.raw), rowTag, words);
#else
    storeLanes(words, tile);
#endif
}

/// Applies the columns from `firstColumn` of one tile's width, in the rows from `v.firstCell`.
HWY_INLINE void stampColumns(const WordPointers& cells, const Stamp& stamp, const StampAxis& u,
                             const StampAxis& v, int firstColumn) {
    // A tile stays inside its row, because the next row may belong to another thread.
    const int tileColumn = min(firstColumn, u.cellCount - kTileColumns);
    const IntLanes columns = (getLaneIndices() & (kTileColumns - 1)) + tileColumn;
    const BoolLanes isInPatch = (columns > firstColumn - 1) & (columns < u.lastCell + 1);
    const IntLanes mask = selectLanes(isInPatch, IntLanes(-1), 0);
    const WakeTerms columnTerms = getWakeTerms(u, columns);
    const WakeTerms eastTerms = getWakeTerms(u, columns + 1);
    for (int row = v.firstCell; row <= v.lastCell; row += kTileRows) {
        const IntLanes rows = (getLaneIndices() >> 2) + row;
        const WakeTerms rowTerms = getWakeTerms(v, rows);
        const WakePoint centre = evaluateWake(stamp, columnTerms, rowTerms);
        const IntLanes dropU = centre.pressure - evaluateWake(stamp, eastTerms, rowTerms).pressure;
        const IntLanes dropV =
            centre.pressure - evaluateWake(stamp, columnTerms, getWakeTerms(v, rows + 1)).pressure;

        const std::ptrdiff_t cell =
            stamp.firstCell + std::ptrdiff_t{row} * u.cellCount + tileColumn;
        const int rowOffset = row < v.lastCell ? u.cellCount : 0;
        std::int32_t* flowsU = cells[kFlowUWord] + cell;
        std::int32_t* flowsV = cells[kFlowVWord] + cell;
        std::int32_t* foamPairs = cells[kFoamWord] + cell;
        storeTile(flowsU, rowOffset,
                  loadTile(flowsU, rowOffset) + (getImpulse(stamp.strengthU, dropU) & mask));
        storeTile(flowsV, rowOffset,
                  loadTile(flowsV, rowOffset) + (getImpulse(stamp.strengthV, dropV) & mask));
        if (stamp.foamPair != 0)
            storeTile(foamPairs, rowOffset,
                      maxUnsigned(loadTile(foamPairs, rowOffset),
                                  getStampFoam(stamp, centre.profile) & mask));
    }
}

/// The number of rows of a grid that start before `cell`.
HWY_INLINE int countRowsBefore(std::int64_t cell, const Stamp& stamp, int columnCount) {
    return static_cast<int>(max<std::int64_t>(cell - stamp.firstCell + columnCount - 1, 0) /
                            columnCount);
}

void applyStamps(const WordPointers& sharedCells, std::span<const Stamp> stamps, CellSpan owned) {
    const WordPointers cells = sharedCells;
    const std::int64_t ownedEnd = std::int64_t{owned.first} + owned.count;
    for (const Stamp stamp : stamps) {
        if (stamp.firstCell >= ownedEnd)
            continue;
        const StampAxis u = getStampAxis(stamp, 0);
        StampAxis v = getStampAxis(stamp, 1);
        const std::int64_t firstRowCell = stamp.firstCell + std::int64_t{v.firstCell} * u.cellCount;
        const std::int64_t lastRowCell = stamp.firstCell + std::int64_t{v.lastCell} * u.cellCount;
        if (lastRowCell < owned.first || firstRowCell >= ownedEnd)
            continue;
        if (firstRowCell < owned.first)
            v.firstCell = countRowsBefore(owned.first, stamp, u.cellCount);
        if (lastRowCell >= ownedEnd)
            v.lastCell = countRowsBefore(ownedEnd, stamp, u.cellCount) - 1;
        for (int column = u.firstCell; column <= u.lastCell; column += kTileColumns)
            stampColumns(cells, stamp, u, v, column);
    }
}

void sampleProbes(const WordPointers& cells, std::span<const Probe> probes, ProbeResult* results) {
    for (std::size_t first = 0; first < probes.size(); first += kLaneCount) {
        const int count = static_cast<int>(min<std::size_t>(probes.size() - first, kLaneCount));
        const auto* words = reinterpret_cast<const std::int32_t*>(&probes[first]);
        const IntLanes indices = min(getLaneIndices(), count - 1) << 2; // 4 words a probe.
        const ProbeResultLanes sampled =
            sampleProbe(cells, {gatherLanes(words, indices), gatherLanes(words + 1, indices),
                                gatherLanes(words + 2, indices), gatherLanes(words + 3, indices)});

        std::int32_t fields[sizeof(ProbeResult) / sizeof(std::int32_t)][kLaneCount];
        static_assert(sizeof(fields) == sizeof(sampled));
        std::memcpy(fields, &sampled, sizeof(fields));
        for (int lane = 0; lane < count; ++lane)
            results[first + lane] = {fields[0][lane],
                                     fields[1][lane],
                                     fields[2][lane],
                                     fields[3][lane],
                                     fields[4][lane],
                                     fields[5][lane],
                                     static_cast<uint>(fields[6][lane]),
                                     static_cast<uint>(fields[7][lane])};
    }
}

constexpr RippleKernels kRippleKernels = {stepRows, applyStamps, sampleProbes};

} // namespace
} // namespace wildfire::water::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wildfire::water {

const RippleKernels& getRippleKernels(InstructionSet instructionSet) {
    return *WILDFIRE_SELECT_SIMD(instructionSet, kRippleKernels);
}

} // namespace wildfire::water
#endif
