#include "viewer/water/panels.hpp"

#include "base/format.hpp"
#include "viewer/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::viewer {
namespace {

/// The names are in the order of the values.
template <typename Enum>
void showEnumChoices(Enum& value, std::initializer_list<const char*> names) {
    constexpr int kInARow = 3;
    const float width = getItemWidth(kInARow);
    int index = 0;
    for (const char* name : names) {
        if (index % kInARow > 0)
            ImGui::SameLine();
        if (showChoiceButton(name, value == static_cast<Enum>(index), width))
            value = static_cast<Enum>(index);
        ++index;
    }
}

void showWaveWind(WaterBody& body, const Camera& camera) {
    if (isPlanar(body.shape))
        return showSliderRow("Wind", body.wind.x, -1, 1, "%.2f");
    const float length = std::max(std::hypot(body.wind.x, body.wind.y), 1.0F);
    Wind wind = {body.wind.x / length, -body.wind.y / length};
    if (showWindDial(wind, camera))
        body.wind = {wind.x, -wind.y};
    ImGui::SameLine(0, px(14));
    showHint("Drag the arrow to turn the waves.");
}

void showWaterValue(const char* label, const std::string& value) {
    showText(label);
    showTextAtRight(value, colours::kDimText);
}

} // namespace

void showWaterBodies(std::span<WaterBody> bodies, int& selectedIndex, const Camera& camera) {
    if (bodies.empty())
        return showHint("This scene has no water.");
    if (bodies.size() > 1) {
        beginLabelledRow("Body");
        showSlider("body", selectedIndex, 0, static_cast<int>(bodies.size()) - 1);
        showText(bodies[selectedIndex].name, colours::kDimText);
    }
    WaterBody& body = bodies[selectedIndex];
    showHeading("WAVES");
    showEnumChoices(body.idleMode, {"Calm", "Sine", "Chop", "Storm", "River"});
    showSliderRow("Height", body.waveScale, 0, 3, "%.2f");
    showSliderRow("Length", body.waveLength, 1, 60, "%.1f m");
    showSliderRow("Speed", body.waveSpeed, 0, 2, "%.2f");
    showWaveWind(body, camera);

    showHeading("PHYSICS");
    showSliderRow("Flow x", body.flow.x, -4, 4, "%.2f m/s");
    showSliderRow(isPlanar(body.shape) ? "Flow y" : "Flow z", body.flow.y, -4, 4, "%.2f m/s");
    showSliderRow("Buoyancy", body.buoyancy, 0, 4, "%.2f");
    showSliderRow("Drag", body.drag, 0, 4, "%.2f");
    showSliderRow("Damping", body.damping, 0.9F, 1, "%.3f");
    showSliderRow("Wakes", body.wakeStrength, 0, 4, "%.2f");
    showSliderRow("Foam", body.foamStrength, 0, 4, "%.2f");
}

void showWaterPicture(WaterPicture& picture, bool isPlanar) {
    showHeading("PICTURE");
    if (!isPlanar)
        showEnumChoices(picture.surroundings, {"Land", "Cutaway", "None"});
    ImGui::Checkbox("Debug view", &picture.debug);
}

void showWaterReadings(const std::optional<WaterSample>& sample, const std::string& floaterName,
                       const std::deque<std::string>& signals) {
    showHeading("INSPECTOR");
    if (!floaterName.empty())
        showText(floaterName);
    if (sample && sample->body) {
        const Vector3 velocity = sample->velocity;
        showWaterValue("Surface", formatText("{:.2f} m", sample->height));
        showWaterValue("Ripple", formatText("{:.3f} m", sample->ripple));
        showWaterValue("Speed",
                       formatText("{:.2f} m/s", std::hypot(velocity.x, velocity.y, velocity.z)));
        showWaterValue("Foam", formatText("{:.2f}", sample->foam));
        showWaterValue("Cavitation", formatText("{:.2f}", sample->cavitation));
    } else if (floaterName.empty()) {
        showHint("Point at the water, or at a body, to read it.");
    }

    showHeading("SIGNALS");
    if (signals.empty())
        showHint("Bodies that enter or leave the water are listed here.");
    for (const std::string& signal : signals)
        showText(signal, colours::kDimText);
}

} // namespace wildfire::viewer
