// The scene of the water workloads. A Size holds the grid side, the lake count and the box count.
#pragma once

#include <wildfire/grid.hpp>
#include <wildfire/water.hpp>

namespace wildfire::bench {

std::vector<WaterBody> makeLakes(Size size);

/// Boxes spread over lakes with waves. Each heaves, rolls and moves in a circle, so that all of
/// them are clipped and make wakes on every tick.
class FloaterBenchmarkScene {
public:
    explicit FloaterBenchmarkScene(Size size);

    const WaterContent& content() const { return content_; }
    std::size_t boxesPerLake() const { return boxesPerLake_; }

    /// Replaces the physics engine; not timed.
    std::span<const FloaterMove> computeMoves(std::uint64_t tick);

private:
    WaterContent content_;
    int boxesPerLake_;
    std::vector<FloaterMove> moves_;
};

} // namespace wildfire::bench
