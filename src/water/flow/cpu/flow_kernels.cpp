// Steps a tile of flowing water, with a cell in each lane.
#include "cpu/simd.hpp"
#include "water/flow/cpu/kernels.hpp"
#include "water/surface.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/flow/cpu/flow_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "water/cpu/lanes.hpp"

#include "water/cpu/lane_vectors.hpp"

#undef WATER_FUNCTION
#define WATER_FUNCTION HWY_INLINE

HWY_BEFORE_NAMESPACE();
namespace wildfire::flow::HWY_NAMESPACE {
namespace {

using namespace water::HWY_NAMESPACE;

constexpr int kPitch = kTileSide + kWindowMargin;
constexpr int kWindowCells = kPitch * kPitch;

/// The first two stages run over whole rows as one range, whose last vector overshoots it.
constexpr int kPadding = 3 * kLaneCount;

struct Window {
    alignas(cpu::kCacheLineBytes) std::int32_t fields[kWindowFields][kWindowCells + kPadding];
};

HWY_INLINE IntLanes loadField(const Window& window, int field, int index) {
    return loadLanes(&window.fields[field][index]);
}

HWY_INLINE int getStride(const Window& /*window*/, int axis) {
    return axis == 0 ? 1 : kPitch;
}

#include "water/flow/rule/arithmetic.h"
#include "water/flow/rule/face.h"
#include "water/flow/rule/step.h"

/// Copies `kCount` cells of a tile to the window, and returns the union of their depths' bits.
template <int kCount>
HWY_INLINE std::int32_t copyCells(const TileCells& cells, const TileWords& ground, int first,
                                  Window& window, int index) {
    constexpr std::size_t kBytes = kCount * sizeof(std::int32_t);
    auto& fields = window.fields;
    hwy::CopyBytes<kBytes>(&ground[first], &fields[kGroundField][index]);
    hwy::CopyBytes<kBytes>(&cells[kVelocityXWord][first], &fields[kVelocityField][index]);
    hwy::CopyBytes<kBytes>(&cells[kVelocityZWord][first], &fields[kVelocityField + 1][index]);
    hwy::CopyBytes<kBytes>(&cells[kContaminationWord][first], &fields[kContaminationField][index]);
    const std::int32_t* depths = &cells[kDepthWord][first];
    std::int32_t depthBits = 0;
    if constexpr (kCount < kLaneCount) {
        for (int cell = 0; cell < kCount; ++cell) {
            fields[kSurfaceField][index + cell] = ground[first + cell] + depths[cell];
            depthBits |= depths[cell];
        }
    } else {
        IntLanes laneBits = 0;
        for (int cell = 0; cell < kCount; cell += kLaneCount) {
            const IntLanes depth = loadLanes(depths + cell);
            storeLanes(&fields[kSurfaceField][index + cell],
                       loadLanes(&ground[first + cell]) + depth);
            laneBits = laneBits | depth;
        }
        depthBits = isZeroInAllLanes(laneBits) ? 0 : 1;
    }
    return depthBits;
}

/// Returns whether the window holds any water.
HWY_INLINE bool fillWindow(const TileBlock& block, Window& window) {
    std::int32_t depthBits = 0;
    for (int row = 0; row < kPitch; ++row) {
        const int blockRow = row + kTileSide - 1;
        const int west = blockRow / kTileSide * 3;
        const int first = blockRow % kTileSide * kTileSide;
        const int index = row * kPitch;
        depthBits |= copyCells<1>(*block.cells[west], *block.ground[west], first + kTileSide - 1,
                                  window, index);
        depthBits |= copyCells<kTileSide>(*block.cells[west + 1], *block.ground[west + 1], first,
                                          window, index + 1);
        depthBits |= copyCells<2>(*block.cells[west + 2], *block.ground[west + 2], first, window,
                                  index + 1 + kTileSide);
    }
    for (auto& field : window.fields)
        std::fill_n(&field[kWindowCells], kPadding, 0);
    return depthBits != 0;
}

/// Calls `visit(cell, index)` for each vector of the tile, with its index in the window.
template <typename Visit>
HWY_INLINE void forEachVector(const Visit& visit) {
    for (int row = 0; row < kTileSide; ++row) {
        for (int column = 0; column < kTileSide; column += kLaneCount)
            visit(row * kTileSide + column, (row + 1) * kPitch + column + 1);
    }
}

/// Not inlined, so that the loop keeps its constants in registers.
template <int kAxis>
HWY_NOINLINE void stepVelocities(const FlowParams params, const Window& window, TileWords& next) {
    forEachVector([&](int cell, int index) HWY_ATTR {
        const bool isDry = isZeroInAllLanes(getDepthSum(window, index, kAxis));
        storeLanes(&next[cell],
                   isDry ? IntLanes(0) : computeVelocity(params, window, index, kAxis));
    });
}

HWY_INLINE void runStages(const FlowParams params, Window& window, TileCells& next) {
    constexpr int kEnd = kWindowCells - kPitch;
    for (int index = 0; index < kEnd + kLaneCount; index += kLaneCount) {
        storeLanes(&window.fields[kFluxField][index], computeFlux(params, window, index, 0));
        storeLanes(&window.fields[kFluxField + 1][index], computeFlux(params, window, index, 1));
    }
    for (int index = kPitch + 1; index < kEnd; index += kLaneCount)
        storeLanes(&window.fields[kNextSurfaceField][index], computeSurface(params, window, index));
    forEachVector([&](int cell, int index) HWY_ATTR {
        storeLanes(&next[kDepthWord][cell], loadField(window, kNextSurfaceField, index) -
                                                loadField(window, kGroundField, index));
        storeLanes(&next[kContaminationWord][cell], computeContamination(params, window, index));
    });
    stepVelocities<0>(params, window, next[kVelocityXWord]);
    stepVelocities<1>(params, window, next[kVelocityZWord]);
}

HWY_INLINE void sumExchanges(const FlowParams& params, const Window& window, TileResult& result) {
    IntLanes sums[kResultWords] = {0, 0, 0, 0, 0};
    const auto addTerm = [&](int word, IntLanes term) HWY_ATTR {
        sums[word] = sums[word] + (term & 0xffff);
        sums[word + 1] = sums[word + 1] + (term >> 16);
    };
    forEachVector([&](int /*cell*/, int index) HWY_ATTR {
        if (!mayExchange(params, window, index))
            return;
        const Exchange exchange = getExchange(params, window, index);
        addTerm(kGainResult, exchange.gain);
        addTerm(kLossResult, exchange.loss);
    });
    for (int word = kGainResult; word < kResultWords; ++word)
        result[word] += hn::GetLane(hn::SumOfLanes(kIntTag, sums[word].raw));
}

HWY_INLINE bool holdsWater(const TileCells& cells) {
    for (int cell = 0; cell < kTileCells; cell += kLaneCount) {
        if (!isZeroInAllLanes(loadLanes(&cells[kDepthWord][cell])))
            return true;
    }
    return false;
}

HWY_INLINE bool hasPossibleFlux(const FlowParams& params, const Window& window) {
    IntLanes fluxBits = 0;
    forEachVector([&](int /*cell*/, int index)
                      HWY_ATTR { fluxBits = fluxBits | findPossibleFlux(params, window, index); });
    return !isZeroInAllLanes(fluxBits);
}

void stepTile(const FlowParams& params, const TileBlock& block, TileCells& next,
              TileResult& result) {
    Window window;
    const bool hasWater = fillWindow(block, window) || params.rain > 0;
    if (hasWater) {
        runStages(params, window, next);
        sumExchanges(params, window, result);
        result[kFlagsResult] |= holdsWater(next) ? kTileWet : 0;
    } else {
        next = {};
    }
    if (*block.cells[4] != next || (hasWater && hasPossibleFlux(params, window)))
        result[kFlagsResult] |= kTileMoved;
}

void convertToHalves(std::span<const float> values, std::int32_t* halves) {
    for (std::size_t index = 0; index < values.size(); index += kLaneCount)
        storeLanes(halves + index, toHalfBits(hn::LoadU(kFloatTag, &values[index])));
}

constexpr FlowKernels kFlowKernels = {stepTile, convertToHalves};

} // namespace
} // namespace wildfire::flow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wildfire::flow {

const FlowKernels& getFlowKernels(InstructionSet instructionSet) {
    return *WILDFIRE_SELECT_SIMD(instructionSet, kFlowKernels);
}

} // namespace wildfire::flow
#endif
