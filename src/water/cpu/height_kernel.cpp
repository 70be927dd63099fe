// Evaluates rows of a height field, with a texel in each lane.
#include "cpu/simd.hpp"
#include "water/cpu/kernels.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "water/cpu/height_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "water/cpu/lanes.hpp"

#include "water/cpu/lane_vectors.hpp"

#undef WATER_FUNCTION
#define WATER_FUNCTION HWY_INLINE
#define WATER_SMOOTH_SLOPES
#define WATER_PARAMS source.params

HWY_BEFORE_NAMESPACE();
namespace wildfire::water::HWY_NAMESPACE {
namespace {

#include "water/rule/body.h"
#include "water/rule/waves.h"

/// The counterpart of access.glsl. The rule's functions are members, so that they reach `source`.
struct SurfaceSampler {
    template <typename Value>
    HWY_INLINE Value loadBodyTexels(uint body, uint texel, std::size_t texelCount) const {
        Value value;
        std::memcpy(&value, &source.bodyTexels[body * kBodyTexels + texel],
                    texelCount * sizeof(Texel));
        return value;
    }

    HWY_INLINE WaterBody waterBody(uint index) const {
        const auto body = loadBodyTexels<BodyParams>(index, 0, kBodyHeadTexels);
        return {index,
                body.footprint,
                body.firstCell,
                {static_cast<int>(body.columns), static_cast<int>(body.rows)},
                body.isRound != 0,
                body.waveCount,
                body.firstLink,
                body.linkCount,
                body.highestCrest,
                {body.flowX, body.flowY, body.flowZ},
                body.depth,
                body.waveTransfer,
                body.flowTransfer,
                body.waveDamping,
                body.shelterWidth};
    }

    HWY_INLINE WaterBody waterLinked(const WaterBody& body, uint link) const {
        return waterBody(source.bodyTexels[body.firstLink + link][0]);
    }

    HWY_INLINE WaveParams waterWave(const WaterBody& body, uint wave) const {
        return loadBodyTexels<WaveParams>(body.index, kBodyHeadTexels + 2 * wave, 2);
    }

    HWY_INLINE ivec2 waterHeightAndFoam(IntLanes cell) const {
        return {gatherLanes(source.cells[kHeightWord], cell),
                gatherLanes(source.cells[kFoamWord], cell)};
    }

    HWY_INLINE vec2 waterTerrain(IntLanes cell) const {
        return {intBitsToFloat(gatherLanes(source.terrain[kBedWord], cell)),
                intBitsToFloat(gatherLanes(source.terrain[kShoreWord], cell))};
    }

#include "water/rule/sampling.h"

#include "water/rule/height_field.h"

    const HeightSource& source;
};

void evaluateHeightRows(const HeightSource& source, int firstRow, int endRow, HeightTexel* texels) {
    SurfaceSampler sampler = {source};
    const WaterBody body = sampler.waterBody(source.body);
    const int columnCount = source.size.width;
    const vec2 size(GridSize{columnCount, source.size.height});
    for (int row = firstRow; row < endRow; ++row) {
        for (int column = 0; column < columnCount; column += kLaneCount) {
            const vec2 texel(FloatLanes(getLaneIndices() + column), FloatLanes{row});
            const ivec2 words = sampler.evaluateHeightTexel(body, texel, size, source.seconds);
            std::int32_t interleaved[2 * kLaneCount];
            hn::StoreInterleaved2(words.x.raw, words.y.raw, kIntTag, interleaved);
            std::memcpy(static_cast<void*>(texels + std::ptrdiff_t{row} * columnCount + column),
                        interleaved, min(columnCount - column, kLaneCount) * sizeof(HeightTexel));
        }
    }
}

} // namespace
} // namespace wildfire::water::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wildfire::water {

HeightKernel getHeightKernel(InstructionSet instructionSet) {
    return WILDFIRE_SELECT_SIMD(instructionSet, evaluateHeightRows);
}

} // namespace wildfire::water
#endif
