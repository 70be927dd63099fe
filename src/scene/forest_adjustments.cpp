#include "scene/forest_adjustments.hpp"

#include "base/format.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::scenefile {
namespace {

/// The mean of each module's offset from the foot of its tree points along the trunks.
bool areTreesAlongZ(const Forest& forest) {
    double sumY = 0;
    double sumZ = 0;
    for (const ForestModule& module : forest.modules()) {
        const ForestPoint foot = forest.trees()[module.tree].foot;
        sumY += module.centre.y - foot.y;
        sumZ += module.centre.z - foot.z;
    }
    return std::abs(sumZ) > 2 * std::abs(sumY);
}

} // namespace

Forest replaceMoistures(const Forest& forest, std::optional<float> treeMoisture,
                        std::optional<float> litterMoisture) {
    if (!treeMoisture && !litterMoisture)
        return forest;
    ForestPlan plan = forest.plan();
    for (TreePlan& tree : plan.trees)
        tree.moisture = treeMoisture.value_or(tree.moisture);
    plan.ground.litterMoisture = litterMoisture ? GroundMap{1, 1, {*litterMoisture}} : GroundMap();
    return Forest(plan);
}

std::optional<std::string> checkAreaOnPlot(const ForestArea& area, const ForestGround& ground) {
    const auto overlaps = [&](float start, float sweep, float side) {
        return std::abs(start + sweep / 2) <= (side + std::abs(sweep)) / 2 + area.radius;
    };
    if (overlaps(area.x, area.sweepX, ground.width) && overlaps(area.z, area.sweepZ, ground.length))
        return std::nullopt;
    return formatText("has no effect, since it is outside the plot of {:g} x {:g} m around 0,0",
                      ground.width, ground.length);
}

std::vector<std::string> checkForestAxes(const Forest& forest) {
    constexpr float kMinReportedOffset = 20; // Metres.
    std::vector<std::string> warnings;
    if (forest.trees().empty())
        return warnings;
    if (areTreesAlongZ(forest))
        warnings.emplace_back(
            "its trees lie along z, but y is up; export it with y as the up axis");
    const auto isFarFromOrigin = [&](float ForestPoint::* axis) {
        const auto getCoordinate = [&](const ForestTree& tree) {
            return tree.foot.*axis;
        };
        const auto [min, max] = std::ranges::minmax(forest.trees(), {}, getCoordinate);
        const float gap = std::max(getCoordinate(min), -getCoordinate(max));
        return gap > std::max(getCoordinate(max) - getCoordinate(min), kMinReportedOffset);
    };
    if (isFarFromOrigin(&ForestPoint::x) || isFarFromOrigin(&ForestPoint::z))
        warnings.push_back(
            formatText("its trees are far from the origin, on which the plot is centred, so that "
                       "is {:.0f} x {:.0f} m; move them to 0,0 for a faster run",
                       forest.ground().width, forest.ground().length));
    return warnings;
}

} // namespace wildfire::scenefile
