#include "viewer/forest/panels.hpp"

#include "base/format.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wildfire::viewer {
namespace {

/// In the order of Species.
constexpr std::array kSpeciesNames = {"Conifer", "Broadleaf", "Shrub"};

std::string formatCelsius(float temperature) {
    return formatText("{:.0f} °C", temperature);
}

void showLimb(const InspectedPoint::Limb& limb) {
    const ModuleState& state = limb.state;
    showValueRow("Foliage", formatText("{:.0f}% left, {}", 100 * state.foliageLeft,
                                       formatCelsius(state.foliageTemperature)));
    showValueRow("Wood", formatText("{:.0f}% as thick, {}", 100 * state.radiusScale,
                                    formatCelsius(state.woodTemperature)));
}

} // namespace

ForestWeather showForestWeather(const ForestWeather& weather) {
    showHeading("WEATHER");
    const auto showRow = [](const char* label, std::optional<float> value, int max,
                            const char* unit) -> std::optional<float> {
        auto rounded = static_cast<int>(std::lround(value.value_or(0)));
        beginLabelledRow(label);
        if (!showSlider(label, rounded, 0, max,
                        value ? formatText("{} {}", rounded, unit) : "None"))
            return std::nullopt;
        return static_cast<float>(rounded);
    };
    return {.rain = showRow("Rain", weather.rain, 500, "mm/h"),
            .humidity = showRow("Humidity", weather.humidity, 100, "percent")};
}

void showForestActivity(const ForestSim& sim, const ForestHistory& history) {
    const ForestTotals& totals = sim.totals();
    const Forest& forest = sim.forest();
    const std::deque<float>& rates = history.massLossRate.values;
    showHeading("ACTIVITY");
    showPlot("Mass loss", rates.empty() ? "" : formatText("{:.2f} kg/s", rates.back()), rates,
             colours::kAccent);
    showPlot("Burning modules", formatWithCommas(totals.burningModules),
             history.burningModules.values, colours::kDarkAccent);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(6, 3));
    showValueRow("Time", formatText("{:.1f} s", totals.time));
    showValueRow("Heat", formatText("{:.2f} MW", totals.watts / 1e6));
    showValueRow("Mass left",
                 formatText("{:.1f}%", forest.mass() > 0 ? 100 * totals.mass / forest.mass() : 0));
    showValueRow("Dead trees", formatText("{} of {}", formatWithCommas(totals.deadTrees),
                                          formatWithCommas(forest.trees().size())));
    ImGui::PopStyleVar();
}

void showForestInspector(const std::optional<InspectedPoint>& inspected) {
    showHeading("INSPECTOR");
    if (!inspected) {
        showHint("Point at a tree or the ground to inspect it. Click with Look to pin the point.");
        return;
    }
    const auto& [point, air, litter, limb] = *inspected;
    const bool burns = limb ? limb->state.burning : litter.burning;
    const char* name =
        limb ? kSpeciesNames[static_cast<std::size_t>(limb->tree.species)] : "Ground";
    const bool isGone = limb && !limb->state.standing;
    showText(formatText("{}{}{}", name, isGone ? ", gone" : "", burns ? ", burning" : ""));
    showTextAtRight(formatText("{:.1f}, {:.1f}, {:.1f}", point.x, point.y, point.z),
                    colours::kDimText);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(6, 3));
    if (limb && !isGone)
        showLimb(*limb);
    const auto [x, y, z] = air.velocity;
    showValueRow("Air",
                 formatText("{:.1f} m/s, {}", std::hypot(x, y, z), formatCelsius(air.temperature)));
    showValueRow("Litter", formatText("{:.2f} kg/m², water {:.2f}", litter.load, litter.water));
    ImGui::PopStyleVar();
}

} // namespace wildfire::viewer
