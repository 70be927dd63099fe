#pragma once

#include <wildfire/water.hpp>
#include <wildfire/water/picture.hpp>

#include <deque>

namespace wildfire::viewer {

/// Edits `bodies[selectedIndex]`, with a slider that selects the body.
void showWaterBodies(std::span<WaterBody> bodies, int& selectedIndex, const Camera& camera);

void showWaterPicture(WaterPicture& picture, bool isPlanar);

/// What is under the pointer, and the latest signals.
void showWaterReadings(const std::optional<WaterSample>& sample, const std::string& floaterName,
                       const std::deque<std::string>& signals);

} // namespace wildfire::viewer
