// What scene files and the command's options both do with a forest.
#pragma once

#include <wildfire/forest/change.hpp>
#include <wildfire/forest/model.hpp>

namespace wildfire::scenefile {

/// Without `litterMoisture`, a new `treeMoisture` also determines the litter's.
Forest replaceMoistures(const Forest& forest, std::optional<float> treeMoisture,
                        std::optional<float> litterMoisture);

/// A warning if the bounding box of `area` lies outside the plot.
std::optional<std::string> checkAreaOnPlot(const ForestArea& area, const ForestGround& ground);

/// Warnings for a file whose up axis seems not to be y, or whose trees are far from the origin.
std::vector<std::string> checkForestAxes(const Forest& forest);

} // namespace wildfire::scenefile
