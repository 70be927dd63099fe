#include "viewer/fire/panels.hpp"

#include "base/format.hpp"
#include "base/system.hpp"

#include <wildfire/import.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace wildfire::viewer {
namespace {

constexpr ImU32 kLeaf = IM_COL32(132, 204, 92, 255);
constexpr ImU32 kContamination = IM_COL32(215, 90, 200, 255);

constexpr std::array kKindNames = {"Air",  "Soil",  "Rock",    "Water",    "Grass", "Brush",
                                   "Crop", "Trunk", "Foliage", "Building", "Goods", "Path"};

/// Each heading, with the name of the first field under it.
constexpr std::pair<std::string_view, const char*> kRuleHeadings[] = {
    {"keep", "HEAT AND IGNITION"},
    {"sideChance", "SPREAD"},
    {"smokeYield", "SMOKE AND STEAM"},
    {"burnAsh", "ASH"},
    {"emberRate", "NATURAL"}};

std::string describeCell(const InspectedCell& inspected, const FireRules& rules) {
    const FireSample& sample = inspected.sample;
    const MaterialKind given = sample.material.kind();
    const auto kind =
        static_cast<std::size_t>(given == MaterialKind::Air ? guessKind(sample.cell) : given);
    std::string name = kind < kKindNames.size() ? kKindNames[kind] : "Unknown";
    if (!inspected.materialName.empty())
        name += formatText(" ({})", escapeUnprintable(inspected.materialName));
    if (rules.isBurning(sample.cell))
        return name + ", burning";
    const bool isSpent = sample.cell.fuel() == 0 && sample.cell.flammability() > 0;
    return isSpent ? name + ", burnt out" : name;
}

/// The label is highlighted if `value` differs from the default.
void showRuleSlider(const std::string& name, int& value, int defaults, int min, int max,
                    const char* meaning) {
    beginLabelledRow(name.c_str(), value == defaults ? colours::kText : colours::kAccent);
    showSlider(name.c_str(), value, min, max);
    showTooltip(formatText("{} (default {})", meaning, defaults));
}

void showRuleSliders(FireRules& rules) {
    const FireRules defaults = rules.materialSpread ? FireRules::natural() : FireRules();
    for (const RuleField& field : ruleFields()) {
        // The remaining fields are invalid without materialSpread.
        if (field.member == &FireRules::emberRate && !rules.materialSpread)
            break;
        for (const auto& [firstField, title] : kRuleHeadings) {
            if (firstField == field.name)
                showHeading(title);
        }
        showRuleSlider(field.name, rules.*field.member, defaults.*field.member, field.min,
                       field.max, field.help);
    }
    showHeading("BURNING");
    ImGui::Checkbox("staysAlight", &rules.staysAlight);
    showTooltip("a dry burning cell burns until its fuel is gone or water reaches it");
    for (std::size_t level = 0; level < rules.burnRate.size(); ++level)
        showRuleSlider(formatText("burnRate {}", level), rules.burnRate[level],
                       defaults.burnRate[level], 0, kMaxBurnRate,
                       "fuel burnt in 256 ticks at this flammability; 0 rolls against heat");
}

} // namespace

bool showWind(Wind& wind, const FireRules& rules, const Camera& camera) {
    showHeading("WIND");
    const bool isDragged = showWindDial(wind, camera);
    const std::string strength =
        formatText("{:.0f}%", 100 * std::min(std::hypot(wind.x, wind.y), 1.0F));
    if (rules.windEffect == 0)
        showWindReadout(strength, wind, "Under these rules it moves only smoke and ash.");
    else
        showWindReadout(strength, wind);
    return isDragged;
}

FireConditions showWeather(const FireRules& rules) {
    showHeading("WEATHER");
    if (!rules.materialSpread) {
        showHint("Rain and humidity need the natural rules.");
        return {};
    }
    const auto showPercentage = [](const char* label, int value) {
        beginLabelledRow(label);
        return showSlider(label, value, 0, 100) ? std::optional(value) : std::nullopt;
    };
    return {.rain = showPercentage("Rain", rules.rain),
            .humidity = showPercentage("Humidity", rules.humidity)};
}

void showPlots(const FireHistory& history) {
    showHeading("ACTIVITY");
    const std::deque<float>& burning = history.burningCells.values;
    const std::deque<float>& seconds = history.tickSeconds.values;
    showPlot("Burning cells", burning.empty() ? "" : formatWithCommas(std::llround(burning.back())),
             burning, colours::kAccent);
    showPlot("Tick time", seconds.empty() ? "" : formatDuration(seconds.back()), seconds,
             colours::kBlue);
}

void showInspector(const std::optional<InspectedCell>& inspected, const FireRules& rules) {
    using namespace shared;
    showHeading("CELL");
    if (!inspected) {
        showHint("Point at the world to inspect a cell. Click one with Look to pin it.");
        return;
    }
    const auto& [position, sample, above, materialName] = *inspected;
    const Transport within = sample.transport;
    showText(describeCell(*inspected, rules));
    showTextAtRight(formatText("{}, {}, {}", position.x, position.y, position.z),
                    colours::kDimText);
    const int contamination =
        std::max({sample.material.sourceContamination(), sample.material.soilContamination(),
                  within.ashContamination(), within.smokeContamination(), above.ashContamination(),
                  above.smokeContamination()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(6, 4));
    showMeter("Heat", sample.cell.heat(), kHeatMax, colours::kAccent);
    showMeter("Fuel", sample.cell.fuel(), kFuelMax, kLeaf);
    showMeter("Water", sample.cell.water(), kWaterMax, colours::kBlue);
    showMeter("Flammability", sample.cell.flammability(), kFlammabilityMax, colours::kDarkAccent);
    showMeter("Heat loss", sample.cell.heatLoss(), kHeatLossMax, colours::kDimText);
    showMeter("Smoke", std::max(within.smoke(), above.smoke()), kGasMax, colours::kDimText);
    showMeter("Steam", std::max(within.steam(), above.steam()), kGasMax, colours::kText);
    showMeter("Ash", std::max(within.ash(), above.ash()), kAshMax, colours::kDimText);
    showMeter("Contamination", contamination, kContaminationMax, kContamination);
    ImGui::PopStyleVar();
}

void showRules(FireRules& rules, const std::string& sceneName, Notifier& notifier) {
    showHeading("PRESET");
    const float width = getItemWidth(4);
    for (const char* name : {"wildfire", "natural", "classic", "outline"}) {
        const FireRules preset = applyConditions(FireRules::preset(name).value_or(rules),
                                                 {rules.rain, rules.humidity, rules.spreadBudget});
        if (showChoiceButton(name, rules == preset, width))
            rules = preset;
        ImGui::SameLine();
    }
    ImGui::NewLine();

    ImGui::BeginChild("sliders", {0, -ImGui::GetFrameHeightWithSpacing()});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(8, 2));
    showRuleSliders(rules);
    ImGui::PopStyleVar();
    ImGui::EndChild();

    if (ImGui::Button("Export as TOML", {getItemWidth(1), 0})) {
        notifier.runReportingErrors([&] {
            const Path path = makeOutputPath(sceneName, "-rules.toml");
            system::writeText(path, writeRules(rules));
            notifier.reportSuccess("Rules saved as " + path.string());
        });
    }
    showTooltip("For --rules FILE, or to drop on this window");
}

} // namespace wildfire::viewer
