// The fire's part of the side panel.
#pragma once

#include "viewer/ui/widgets.hpp"

namespace wildfire::viewer {

struct InspectedCell {
    Position position;
    FireSample sample;
    Transport above;               ///< Smoke, steam and ash are in the air over a solid cell.
    std::string materialName = {}; ///< Of MaterialFields::fireMaterial, if the cell has one.
};

struct FireHistory {
    PlotHistory burningCells = {600};
    PlotHistory tickSeconds = {600}; ///< Empty if the device has no timer.
};

/// Returns true while the user drags the dial.
bool showWind(Wind& wind, const FireRules& rules, const Camera& camera);

/// Returns the conditions that the user changed in this frame.
FireConditions showWeather(const FireRules& rules);
void showPlots(const FireHistory& history);
void showInspector(const std::optional<InspectedCell>& inspected, const FireRules& rules);
void showRules(FireRules& rules, const std::string& sceneName, Notifier& notifier);

} // namespace wildfire::viewer
