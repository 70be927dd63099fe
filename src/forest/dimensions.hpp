// The dimensions of a solver's arrays, which depend only on its forest and its settings.
#pragma once

#include "forest/tick_layout.h"
#include "gpu/extent.hpp"

#include <wildfire/forest/settings.hpp>

#include <array>
#include <vector>

namespace wildfire::forest {

using Texel = std::array<float, 4>;

inline gpu::Extent texels(std::uint64_t first, std::uint64_t count) {
    return {first * sizeof(Texel), count * sizeof(Texel)};
}

/// The buffers whose contents a snapshot holds.
enum class StateBuffer { Modules, Velocity, Gas, Litter, Pressure, Deposits, Work };

/// In one dispatch, on any device.
inline constexpr std::uint32_t kMaxThreads = 65535 * kGroupSize;

/// The length in metres over which fuel and air interact, and below which flames are modelled
/// instead of resolved. It does not shrink with the cells, so that the fire converges.
float getFilterSize(const Forest& forest, const ForestSettings& settings);

struct Dimensions {
    /// The settings must be resolved.
    Dimensions(const Forest& forest, const ForestSettings& settings);

    ForestParams params = {};  ///< At tick 0.
    std::vector<Level> levels; ///< The finest first.
    std::uint32_t treeCount = 0;
    float filterSize = 0;
};

/// `timeStep` is rounded to 0.1 microseconds, so that ten ticks of 0.1 s sum to exactly 1.
double getElapsedSeconds(std::uint64_t tick, float timeStep);

/// For each column of a level, the height of the ground in cells above the grid's base.
std::vector<float> computeGroundHeights(const ForestGround& ground, const ForestParams& params);
std::vector<float> coarsenGroundHeights(const std::vector<float>& heights, const Level& level);

} // namespace wildfire::forest
