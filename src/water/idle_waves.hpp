// The waves of each idle mode. surface.h says what one wave looks like.
#pragma once

#include "water/lane_array.hpp"
#include "water/layout.h"
#include "water/vectors.hpp"

#include <wildfire/water/body.hpp>

#include <array>

namespace wildfire::water {

/// Sets the waves of a body whose depth and flow are set.
void initIdleWaves(const WaterBody& body, float gravity, BodyParams& params);

/// The idle waves at one position.
struct WaveSample {
    float height = 0;
    float slopeX = 0;
    float slopeZ = 0;
    Vector3 velocity;
};

inline void addTo(WaveSample& sum, const WaveSample& other, float fraction) {
    sum.height += other.height * fraction;
    sum.slopeX += other.slopeX * fraction;
    sum.slopeZ += other.slopeZ * fraction;
    sum.velocity += other.velocity * fraction;
}

/// A round patch of the surface, in metres.
struct WavePatch {
    float x = 0;
    float z = 0;
    float radius = 0;
};

/// A body's idle waves at one tick, in structure-of-arrays batches of four for SIMD.
class IdleWaves {
public:
    IdleWaves() = default;
    explicit IdleWaves(const BodyParams& params);

    void setTick(const BodyParams& params, std::uint64_t tick);

    /// The waves averaged over a patch of `radius` metres, in which much shorter waves cancel out.
    WaveSample at(float x, float z, float radius) const;

    /// The same bits as at(), vectorised over the patches instead of the waves.
    void sampleLanes(const LaneArray<WavePatch>& patches, LaneArray<WaveSample>& samples) const {
        std::array<LaneArray<WaveSample>, kLanes> sums;
        for (std::uint32_t index = 0; index < batchCount_ * kLanes; ++index) {
            const std::uint32_t wave = index % kLanes;
            for (std::size_t lane = 0; lane < kFloaterLaneCount; ++lane)
                sums[wave].set(lane, addWave(sums[wave].get(lane), batches_[index / kLanes], wave,
                                             patches.get(lane)));
        }
        for (std::size_t lane = 0; lane < kFloaterLaneCount; ++lane)
            samples.set(lane, combineSums({sums[0].get(lane), sums[1].get(lane), sums[2].get(lane),
                                           sums[3].get(lane)}));
    }

private:
    static constexpr std::uint32_t kLanes = 4;
    using Lanes = std::array<float, kLanes>;

    struct Batch {
        Lanes perX = {};
        Lanes perZ = {};
        Lanes phase = {};
        Lanes amplitude = {};
        Lanes sharpness = {};
        Lanes attenuation = {};     ///< Per square metre of radius.
        Lanes verticalSpeed = {};   ///< Per unit of slope.
        Lanes horizontalSpeed = {}; ///< Per metre of height, and per turn a metre.
    };

    /// The slopes of a sum are for each radian, until combineSums.
    static WaveSample addWave(const WaveSample& sum, const Batch& batch, std::uint32_t wave,
                              WavePatch patch) {
        const float perX = batch.perX[wave];
        const float perZ = batch.perZ[wave];
        const WavePoint point =
            wavePoint(perX * patch.x + perZ * patch.z + batch.phase[wave], batch.sharpness[wave]);
        const float attenuation = 1 + batch.attenuation[wave] * patch.radius * patch.radius;
        const float amplitude = batch.amplitude[wave] / (attenuation * attenuation);
        const float slope = amplitude * point.slope;
        const float speed = amplitude * point.height * batch.horizontalSpeed[wave];
        return {sum.height + amplitude * point.height, sum.slopeX + slope * perX,
                sum.slopeZ + slope * perZ,
                sum.velocity +
                    Vector3{speed * perX, slope * batch.verticalSpeed[wave], speed * perZ}};
    }

    static WaveSample combineSums(const std::array<WaveSample, kLanes>& sums) {
        const auto add = [&](auto member) {
            return (sums[0].*member + sums[2].*member) + (sums[1].*member + sums[3].*member);
        };
        return {add(&WaveSample::height), kTurn * add(&WaveSample::slopeX),
                kTurn * add(&WaveSample::slopeZ), add(&WaveSample::velocity)};
    }

    std::array<Batch, kMaxWaves / kLanes> batches_ = {};
    std::uint32_t batchCount_ = 0;
};

} // namespace wildfire::water
