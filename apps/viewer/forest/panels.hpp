// The forest's tab of the side panel.
#pragma once

#include "viewer/ui/widgets.hpp"

namespace wildfire::viewer {

/// The state of the forest at the inspected point.
struct InspectedPoint {
    struct Limb {
        ForestTree tree;
        ModuleState state;
    };

    ForestPoint point;
    AirSample air;
    LitterSample litter;
    std::optional<Limb> limb = {};
};

struct ForestHistory {
    PlotHistory massLossRate = {1200}; ///< kg/s.
    PlotHistory burningModules = {1200};
};

/// Returns the fields that the user changed in this frame.
ForestWeather showForestWeather(const ForestWeather& weather);

void showForestActivity(const ForestSim& sim, const ForestHistory& history);
void showForestInspector(const std::optional<InspectedPoint>& inspected);

} // namespace wildfire::viewer
