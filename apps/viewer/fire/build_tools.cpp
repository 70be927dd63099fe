#include "viewer/fire/build_tools.hpp"

#include "viewer/ui/widgets.hpp"

namespace wildfire::viewer {
namespace {

constexpr int kRockColour = 0x807c76;
constexpr int kPaletteColumnCount = 2;

/// 0xRRGGBB, for each MaterialKind from Grass to Path.
constexpr std::array kKindColours = {0x74a044, 0x647834, 0xd0b258, 0x75573a,
                                     0x3c7a34, 0xcfb48a, 0xa8824c, 0xa8946f};

int getSwatchColour(const FireMaterial& material) {
    const int kindIndex = static_cast<int>(material.kind) - static_cast<int>(MaterialKind::Grass);
    return material.colour.value_or(kKindColours.at(kindIndex));
}

/// A choice button with a square of `colour`, which is 0xRRGGBB. Returns true if it was pressed.
bool showMaterialButton(const std::string& name, int colour, bool isSelected, float width) {
    const bool isPressed = showChoiceButton(escapeUnprintable(name).c_str(), isSelected, width);
    const float height = ImGui::GetItemRectSize().y;
    drawIcon(Icon::Swatch, ImGui::GetItemRectMin() + ImVec2(height, height) * 0.5F, 0.3F * height,
             IM_COL32(colour >> 16, colour >> 8 & 255, colour & 255, 255));
    return isPressed;
}

} // namespace

void BuildTools::showPalette(const FireMaterials& materials) {
    showHeading("MATERIAL");
    const float width = getItemWidth(kPaletteColumnCount);
    if (showMaterialButton("rock", kRockColour, !materialIndex_, width))
        materialIndex_.reset();
    showTooltip("Does not burn");
    for (int index = 0; index < materials.size(); ++index) {
        const FireMaterial& material = materials.at(index);
        if ((index + 1) % kPaletteColumnCount != 0)
            ImGui::SameLine();
        ImGui::PushID(index);
        if (showMaterialButton(material.name, getSwatchColour(material), materialIndex_ == index,
                               width))
            materialIndex_ = index;
        ImGui::PopID();
        showTooltip(formatText("Spreads {} cells in 1,000 ticks, and burns for {} ticks",
                               material.spreadSpeed, material.burnTicks));
    }
    showHint("The Build tool adds it to the face under the pointer. Materials burn differently "
             "only under the natural rules.");
}

bool BuildTools::applyTool(Session& session, std::size_t toolIndex, const ToolEvent& event) {
    const FireSim& sim = *session.fire();
    const bool isBuilding = toolIndex == 0;
    Position cell = event.cell;
    if (event.continues)
        cell.z = lastCell_.z;
    else if (isBuilding && !event.layer)
        cell = {cell.x + event.face.x, cell.y + event.face.y, cell.z + event.face.z};
    const Position from = event.continues ? lastCell_ : cell;
    lastCell_ = cell;
    if (!sim.grid().contains(cell.x, cell.y, cell.z))
        return false;

    Stroke stroke = {.brush = isBuilding ? Brush::Build : Brush::Dig,
                     .from = from,
                     .to = cell,
                     .radius = isBuilding ? 0 : event.radius,
                     .layer = cell.z,
                     .cell = cells::kBare,
                     .material = Material({.kind = MaterialKind::Rock})};
    if (materialIndex_) {
        const FireMaterials materials = sim.settings().fireMaterials;
        stroke.cell = materials.getCell(*materialIndex_);
        stroke.material = materials.getMaterial(*materialIndex_);
    }
    return paintStroke(session, stroke) > 0;
}

} // namespace wildfire::viewer
