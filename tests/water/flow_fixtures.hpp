// Scenes and measurements for the tests of flowing water.
#pragma once

#include "fixtures.hpp"

#include <functional>

namespace wildfire::test {

inline constexpr FlowId kFlowId = {};

/// A value for each cell of `flow`.
std::vector<float> fillCells(const FlowingWater& flow,
                             const std::function<float(int column, int row)>& getValue);

/// Pseudo-random, 0 to 1.
float getCellNoise(int column, int row);

/// A slope with bumps, partial tiles, an open border, rain, and a contaminated reservoir.
FlowingWater makeFlowValley();

WaterSim makeFlowSim(const FlowingWater& flow, const Device& device = getSharedDevice());
std::vector<FlowCell> readAllCells(const WaterSim& water, FlowId id = kFlowId);
std::int64_t sumDepths(const WaterSim& water);
double toMetres(std::int64_t units);

/// Returns whether no tile was awake within `maxTickCount` ticks.
bool runUntilFlowSleeps(WaterSim& water, int maxTickCount);

} // namespace wildfire::test
