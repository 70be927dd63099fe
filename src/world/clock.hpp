// Which of a world's ticks each solver ticks on. It counts in integers, so it never drifts.
#pragma once

#include <wildfire/water.hpp>
#include <wildfire/world/settings.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace wildfire::world {

/// Over 9,000 years at 60 a second, and low enough for the fastest solver's ticks to fit.
inline constexpr std::uint64_t kLastWorldTick = std::uint64_t{1} << 44U;

/// `count * numerator / denominator`, rounded down, without a product that could overflow.
constexpr std::uint64_t scaleTicks(std::uint64_t count, std::uint64_t numerator,
                                   std::uint64_t denominator) {
    return count / denominator * numerator + count % denominator * numerator / denominator;
}

/// A solver ticks `ticks` times in `inWorldTicks`, each as soon as the time that it covers begins.
struct TickRatio {
    std::uint64_t ticks = 1;
    std::uint64_t inWorldTicks = 1;

    /// The solver's ticks by the end of one of the world's.
    std::uint64_t getSolverTickCount(std::uint64_t worldTick) const {
        const bool isExact = worldTick % inWorldTicks * ticks % inWorldTicks == 0;
        return scaleTicks(worldTick, ticks, inWorldTicks) + (isExact ? 0 : 1);
    }

    int countDueTicks(std::uint64_t worldTick) const {
        return static_cast<int>(getSolverTickCount(worldTick) - getSolverTickCount(worldTick - 1));
    }

    /// The world's tick during which one of the solver's runs.
    std::uint64_t toWorldTick(std::uint64_t tick) const {
        return tick == 0 ? 0 : scaleTicks(tick - 1, inWorldTicks, ticks) + 1;
    }

    /// For the solver's first tick that does not run before the world's.
    Schedule toSolver(Schedule when) const {
        return {when.tick == 0 ? 0 : getSolverTickCount(when.tick - 1) + 1, when.key};
    }

    /// How far through the solver's last tick the world is, `blend` of the way through its own.
    float getBlend(std::uint64_t worldTick, float blend) const {
        const double time = (static_cast<double>(worldTick) - 1 + blend) *
                            static_cast<double>(ticks) / static_cast<double>(inWorldTicks);
        const double start = static_cast<double>(getSolverTickCount(worldTick)) - 1;
        return static_cast<float>(std::clamp(time - start, 0.0, 1.0));
    }
};

/// Spray is sampled at least this many times a second, or a slow grid would miss short waves.
inline constexpr int kMinSprayRate = 5;

struct Clock {
    Clock(const WorldSettings& settings, bool hasWater, float forestStep)
        : rate(hasWater ? kWaterTicksPerSecond : settings.fireRate),
          fire{static_cast<std::uint64_t>(settings.fireRate), static_cast<std::uint64_t>(rate)},
          forest{microseconds(settings.forestSpeed), microseconds(forestStep) * rate} {}

    bool samplesSprayBetweenFireTicks(std::uint64_t worldTick) const {
        return fire.ticks < kMinSprayRate &&
               TickRatio{kMinSprayRate, fire.inWorldTicks}.countDueTicks(worldTick) > 0;
    }

    int rate; ///< The world's ticks a second.
    TickRatio fire;
    TickRatio forest;

private:
    static std::uint64_t microseconds(float seconds) {
        return std::max(std::llround(double{seconds} * 1e6), 1LL);
    }
};

} // namespace wildfire::world
