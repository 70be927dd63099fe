#pragma once

#include <cstdint>

namespace wildfire {

struct CadenceSettings {
    double ticksPerSecond = 1; ///< Above 0, and at most 1,000,000.

    /// The tick limit per frame, at least 1. After a longer stall the excess ticks are dropped, so
    /// that a slow frame does not make the next one slower.
    int maxCatchUp = 4;

    bool operator==(const CadenceSettings&) const = default;
};

/// A fixed-timestep accumulator. It reads no clock and is independent of any solver:
///
///     if (const int ticks = cadence.advance(frameSeconds); ticks > 0)
///         fire.submit(ticks);
class Cadence {
public:
    Cadence() = default;

    /// Throws if a setting is out of range.
    explicit Cadence(const CadenceSettings& settings);

    /// Adds `seconds`, and returns the number of ticks that are due. To pause, pass 0. Throws if
    /// `seconds` is negative or not finite.
    [[nodiscard]] int advance(double seconds);

    /// The interpolation factor from the last tick to the next, in [0, 1).
    double fraction() const;

    /// The total of ticks dropped because of `maxCatchUp`.
    std::uint64_t droppedTicks() const { return dropped_; }

    const CadenceSettings& settings() const { return settings_; }

    /// Preserves fraction(), so that interpolation is continuous. Throws if a setting is out of
    /// range.
    void setSettings(const CadenceSettings& settings);

private:
    CadenceSettings settings_;
    double progress_ = 0; ///< In ticks, since the last one.
    std::uint64_t dropped_ = 0;
};

} // namespace wildfire
