#pragma once

#include <wildfire/forest/model.hpp>

namespace wildfire::forest {

inline constexpr float kMaxLitterLoad = 100; ///< kg/m2.
inline constexpr float kMinPlotSize = 0.1F;  ///< Metres.
inline constexpr int kMaxMapSamples = 8193;  ///< Per side of a ground map.

/// Validates `ground` and derives its missing fields from `forest`, whose ground() is not read.
ForestGround completeGround(ForestGround ground, const Forest& forest);

} // namespace wildfire::forest
