#include "water/idle_waves.hpp"

#include "base/integers.hpp"
#include "water/portable_math.hpp"

#include <wildfire/water.hpp>

namespace wildfire::water {
namespace {

/// The lengths are in no simple ratio, so that the pattern does not repeat.
struct WaveComponent {
    float length;    ///< Times WaterBody::waveLength.
    float amplitude; ///< Metres, at a waveScale of 1.
    float degrees;   ///< From the wind.
    float sharpness;
};

constexpr WaveComponent kSine[] = {{1, 0.3F, 0, 0}};
constexpr WaveComponent kChop[] = {{1, 0.2F, 0, 0.1F},
                                   {0.61F, 0.12F, 38, 0.12F},
                                   {0.37F, 0.075F, -47, 0.14F},
                                   {0.23F, 0.04F, 71, 0.14F}};
constexpr WaveComponent kStorm[] = {{2.3F, 0.6F, -8, 0.25F},    {1.47F, 0.36F, 24, 0.25F},
                                    {1, 0.28F, 0, 0.2F},        {0.61F, 0.18F, 41, 0.2F},
                                    {0.43F, 0.12F, -49, 0.2F},  {0.29F, 0.08F, 72, 0.15F},
                                    {0.19F, 0.05F, -78, 0.15F}, {0.13F, 0.03F, 15, 0.15F}};
constexpr WaveComponent kRiver[] = {{0.45F, 0.08F, 0, 0.15F},
                                    {0.27F, 0.05F, 21, 0.15F},
                                    {0.17F, 0.032F, -27, 0.15F},
                                    {0.11F, 0.02F, 52, 0.15F}};

// At a waveScale of 1, short waves and those in shallow water are lowered to these.
constexpr float kMaxAmplitudePerLength = 0.04F;
constexpr float kMaxCrestPerDepth = 0.3F;

constexpr std::uint32_t kGoldenRatioPhase = 0x9e3779b9;
constexpr double kStepsPerTurn = 4294967296.0;

std::span<const WaveComponent> getWaveComponents(IdleMode mode) {
    switch (mode) {
    case IdleMode::Sine:
        return kSine;
    case IdleMode::Chop:
        return kChop;
    case IdleMode::Storm:
        return kStorm;
    case IdleMode::River:
        return kRiver;
    default:
        return {};
    }
}

Vector3 getWaveDirection(const WaterBody& body, Vector3 advection, float degrees) {
    const Vector3 forward =
        normalizeOr(advection, normalizeOr({body.wind.x, 0, body.wind.y}, {1, 0, 0}));
    if (isPlanar(body.shape))
        return {forward.x < 0 ? -1.0F : 1.0F, 0, 0};
    if (degrees == 0)
        return forward;
    const Vector3 lateral = {-forward.z, 0, forward.x};
    return forward * cosTurns(degrees / 360) + lateral * cosTurns(degrees / 360 - 0.25F);
}

std::uint32_t toPhaseStep(float turnsPerSecond) {
    const double turns = std::fmod(double{turnsPerSecond} / kWaterTicksPerSecond, 1.0);
    return static_cast<std::uint32_t>(std::llround(turns * kStepsPerTurn));
}

} // namespace

void initIdleWaves(const WaterBody& body, float gravity, BodyParams& params) {
    const bool isRiver = body.idleMode == IdleMode::River;
    const Vector3 advection = isRiver ? Vector3{params.flowX, 0, params.flowZ} : Vector3{};
    float crest = 0;
    for (const WaveComponent& component : getWaveComponents(body.idleMode)) {
        const float waveLength = component.length * body.waveLength;
        const Vector3 turnsPerMetre =
            getWaveDirection(body, advection, component.degrees) * (1 / waveLength);
        const double waveNumber = kTurn / waveLength;
        const double frequency =
            std::sqrt(gravity * waveNumber * hyperbolicTangent(waveNumber * params.depth)) / kTurn;
        const float intrinsicFrequency = static_cast<float>(frequency) * body.waveSpeed;
        const float apparentFrequency = intrinsicFrequency + dot(turnsPerMetre, advection);
        const float amplitude = std::min(component.amplitude, kMaxAmplitudePerLength * waveLength);
        params.waves[params.waveCount] = {.perX = turnsPerMetre.x,
                                          .perZ = turnsPerMetre.z,
                                          .amplitude = amplitude,
                                          .sharpness = component.sharpness,
                                          .start = params.waveCount * kGoldenRatioPhase,
                                          .stepPerTick = toPhaseStep(apparentFrequency),
                                          .turnsPerSecond = apparentFrequency,
                                          .ownTurnsPerSecond = intrinsicFrequency};
        ++params.waveCount;
        crest += amplitude * (1 + component.sharpness);
    }
    if (crest == 0)
        return;
    const float scale = body.waveScale * std::min(1.0F, kMaxCrestPerDepth * params.depth / crest);
    for (WaveParams& wave : params.waves)
        wave.amplitude *= scale;
    params.highestCrest = crest * scale;
}

IdleWaves::IdleWaves(const BodyParams& params)
    : batchCount_(divideRoundingUp(params.waveCount, kLanes)) {
    for (std::uint32_t index = 0; index < params.waveCount; ++index) {
        const WaveParams& wave = params.waves[index];
        Batch& batch = batches_.at(index / kLanes);
        const std::uint32_t lane = index % kLanes;
        const float turnsPerMetre = length({wave.perX, 0, wave.perZ});
        const float waveNumber = kTurn * turnsPerMetre;
        const float frequency = kTurn * wave.ownTurnsPerSecond;
        const auto depthFactor = static_cast<float>(hyperbolicTangent(waveNumber * params.depth));
        batch.perX[lane] = wave.perX;
        batch.perZ[lane] = wave.perZ;
        batch.amplitude[lane] = wave.amplitude;
        batch.sharpness[lane] = wave.sharpness;
        batch.attenuation[lane] = waveNumber * waveNumber / 16;
        batch.verticalSpeed[lane] = -frequency;
        batch.horizontalSpeed[lane] = frequency / (depthFactor * turnsPerMetre);
    }
}

void IdleWaves::setTick(const BodyParams& params, std::uint64_t tick) {
    for (std::uint32_t index = 0; index < params.waveCount; ++index) {
        const WaveParams& wave = params.waves[index];
        batches_.at(index / kLanes).phase[index % kLanes] =
            wavePhase(wave.start, wave.stepPerTick, static_cast<std::uint32_t>(tick));
    }
}

[[gnu::flatten]] WaveSample IdleWaves::at(float x, float z, float radius) const {
    LaneArray<WaveSample, kLanes> sums;
    for (const Batch& batch : std::span(batches_).first(batchCount_)) {
        for (std::uint32_t wave = 0; wave < kLanes; ++wave)
            sums.set(wave, addWave(sums.get(wave), batch, wave, {x, z, radius}));
    }
    return combineSums({sums.get(0), sums.get(1), sums.get(2), sums.get(3)});
}

} // namespace wildfire::water
