#include "viewer/ui/main_ui.hpp"

#include "viewer/ui/widgets.hpp"

namespace wildfire::viewer {
namespace {

void showOverlays(ViewSettings& viewSettings, std::span<const Overlay> overlays) {
    showHeading("OVERLAY");
    if (showChoiceButton("None", viewSettings.overlay == Overlay::None, getItemWidth(1)))
        viewSettings.overlay = Overlay::None;
    const float width = getItemWidth(overlays.size() > 1 ? 2 : 1);
    for (std::size_t index = 0; index < overlays.size(); ++index) {
        if (index % 2 == 1)
            ImGui::SameLine();
        if (showChoiceButton(legendOf(overlays[index]).title.c_str(),
                             viewSettings.overlay == overlays[index], width))
            viewSettings.overlay = overlays[index];
    }
}

void showLayer(ViewSettings& viewSettings, int layers) {
    showHeading("LAYER");
    bool isAlone = viewSettings.layer.has_value();
    if (ImGui::Checkbox("Show one layer alone", &isAlone)) {
        const int targetLayer =
            std::clamp(static_cast<int>(viewSettings.camera.target.z), 0, layers - 1);
        viewSettings.layer = isAlone ? std::optional(targetLayer) : std::nullopt;
    }
    if (!viewSettings.layer)
        return;
    beginLabelledRow("Layer");
    showSlider("layer", *viewSettings.layer, 0, layers - 1);
    showHint("Brushes paint on this layer only.");
}

} // namespace

void showViewTab(SceneLoop& scene) {
    ViewSettings& viewSettings = scene.viewSettings();
    const ViewerAdapter& adapter = scene.adapter();
    const ViewSpace space = adapter.traits().space;
    if (!adapter.overlays().empty())
        showOverlays(viewSettings, adapter.overlays());
    if (const auto layers = static_cast<int>(adapter.extent().maxCorner.z);
        space == ViewSpace::Cells && layers > 1)
        showLayer(viewSettings, layers);

    showHeading("LIGHT");
    if (space != ViewSpace::Planar) {
        showSliderRow("Sun height", viewSettings.sun.elevation, -15, 90, "%.0f°");
        showSliderRow("Sun bearing", viewSettings.sun.azimuth, 0, 360, "%.0f°");
    }
    showSliderRow("Exposure", viewSettings.exposure, -3, 3, "%+.1f stops");

    showHeading("CAMERA");
    const float width = getItemWidth(2);
    if (ImGui::Button(space == ViewSpace::Planar ? "Show it all" : "Find the action", {width, 0}))
        scene.frameFocusBounds();
    if (space != ViewSpace::Planar) {
        ImGui::SameLine();
        if (ImGui::Button("From above", {width, 0})) {
            viewSettings.camera.azimuth = kFaceOn.azimuth;
            viewSettings.camera.elevation = kFaceOn.elevation;
        }
    }
    ImGui::Checkbox("Always full resolution", &viewSettings.isFullResolution);
    showTooltip("Otherwise the picture is drawn smaller whenever the device falls behind");
}

} // namespace wildfire::viewer
