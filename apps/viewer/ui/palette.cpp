#include "viewer/ui/palette.hpp"

#include "base/format.hpp"
#include "viewer/ui/widgets.hpp"
#include "viewer/window/imgui_input.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <string_view>
#include <utility>

namespace wildfire::viewer {
namespace {

constexpr int kToolsWithKeys = 9;
constexpr int kMaxIcons = 12;              ///< More tools than this are listed by name.
constexpr int kMaxToolsWithoutSearch = 48; ///< A longer list gets a search box.

constexpr Tool kOrbitTool = {
    "Look", "Drag to orbit, click to pin a point", Icon::Eye, {232, 231, 228}, ToolMode::Click};
constexpr Tool kPanTool = {
    "Look", "Drag to pan, click to pin a point", Icon::Eye, {232, 231, 228}, ToolMode::Click};

const Tool& getLookTool(const ViewerAdapter& adapter) {
    return adapter.traits().space == ViewSpace::Planar ? kPanTool : kOrbitTool;
}

/// `index` is -1 for the Look tool. The tools follow the keyboard's digits, from 1 to 0.
int getShortcutDigit(int index) {
    return (index + 2) % 10;
}

void showToolHint(const Tool& tool, int index) {
    if (ImGui::IsItemHovered())
        showTooltip(index < kToolsWithKeys
                        ? formatText("{} ({})", tool.hint, getShortcutDigit(index))
                        : tool.hint);
}

/// Shows only the icon if `height` is too small for the name.
bool showToolButton(const Tool& tool, int index, bool isSelected, float height) {
    const ImVec2 size = {ImGui::GetContentRegionAvail().x, height};
    const bool isNamed = height >= px(46);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool isPressed = ImGui::InvisibleButton(tool.name, size);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 colour = packColour(tool.colour);
    if (isSelected) {
        list.AddRectFilled(corner, corner + size, withOpacity(colour, 0.16F), px(7));
        list.AddRect(corner, corner + size, colour, px(7));
    } else if (ImGui::IsItemHovered()) {
        list.AddRectFilled(corner, corner + size, colours::kControl, px(7));
    }
    drawIcon(tool.icon, corner + ImVec2(size.x / 2, height / 2 - (isNamed ? px(7) : 0)),
             std::min(px(11), 0.35F * height), colour);
    ImGui::PushFont(getFont(Font::Small));
    const float inset = (size.x - ImGui::CalcTextSize(tool.name).x) / 2;
    if (isNamed)
        list.AddText(corner + ImVec2(inset, height / 2 + px(9)),
                     isSelected ? colours::kText : colours::kDimText, tool.name);
    ImGui::PopFont();
    showToolHint(tool, index);
    return isPressed;
}

/// A bar of the tool's colour, with its name.
bool showToolSwatch(const Tool& tool, int index, bool isSelected) {
    constexpr int kMinLightnessForDarkText = 140;
    const ImVec2 size = {ImGui::GetContentRegionAvail().x, px(18)};
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(index);
    const bool isPressed = ImGui::InvisibleButton("swatch", size);
    ImGui::PopID();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + size, withOpacity(packColour(tool.colour), 1), px(4));
    if (isSelected || ImGui::IsItemHovered())
        list.AddRect(corner, corner + size, isSelected ? IM_COL32_WHITE : colours::kDimText, px(4),
                     0, px(2));
    const int lightness = (3 * tool.colour.red + 6 * tool.colour.green + tool.colour.blue) / 10;
    const ImVec2 spare = size - ImGui::CalcTextSize(tool.name);
    list.AddText(corner + ImVec2(std::max(spare.x / 2, px(2)), spare.y / 2),
                 lightness > kMinLightnessForDarkText ? colours::kInset : IM_COL32_WHITE,
                 tool.name);
    showToolHint(tool, index);
    return isPressed;
}

bool containsIgnoringCase(std::string_view name, std::string_view query) {
    return toLowerCase(name).find(toLowerCase(query)) != std::string::npos;
}

} // namespace

void Palette::synchronise(const ViewerAdapter& adapter, int generation) {
    const std::span<const Tool> tools = adapter.tools();
    if (std::exchange(generation_, generation) != generation) {
        selection_ = {adapter.traits().firstTool, adapter.traits().brush.initialRadius};
        search_ = {};
    } else if (selection_.tool) {
        // Reloading a material file can reorder the tools, or remove the selected one.
        const auto tool = std::ranges::find_if(
            tools, [&](const Tool& candidate) { return candidate.name == selectedName_; });
        selection_.tool = static_cast<int>(tool - tools.begin());
    }
    if (selection_.tool >= std::ssize(tools))
        selection_.tool.reset();
    selectedName_ = getSelectedTool(adapter).name;
}

const Tool& Palette::getSelectedTool(const ViewerAdapter& adapter) const {
    return selection_.tool ? adapter.tools()[*selection_.tool] : getLookTool(adapter);
}

void Palette::handleShortcuts(const ViewerAdapter& adapter) {
    const auto count = static_cast<int>(adapter.tools().size());
    const int before = selection_.tool.value_or(-1);
    int index = before;
    for (int keyed = -1; keyed < std::min(count, kToolsWithKeys); ++keyed) {
        if (isKeyPressed(GLFW_KEY_0 + getShortcutDigit(keyed)))
            index = keyed;
    }
    if (isKeyPressedOrRepeated(GLFW_KEY_COMMA))
        index = std::max(index - 1, -1);
    if (isKeyPressedOrRepeated(GLFW_KEY_PERIOD))
        index = std::min(index + 1, count - 1);
    selection_.tool = index < 0 ? std::nullopt : std::optional(index);
    scrollsToSelection_ = index != before;

    if (isKeyPressedOrRepeated(GLFW_KEY_LEFT_BRACKET))
        selection_.radius = std::max(selection_.radius - 1, 0);
    if (isKeyPressedOrRepeated(GLFW_KEY_RIGHT_BRACKET))
        selection_.radius = std::min(selection_.radius + 1, adapter.traits().brush.maxRadius);
}

void Palette::show(const ViewerAdapter& adapter) {
    // Less the brush size slider.
    const float availableHeight = ImGui::GetContentRegionAvail().y - px(40);
    if (std::ssize(adapter.tools()) > kMaxIcons)
        showList(adapter, availableHeight);
    else
        showIcons(adapter, availableHeight);
    if (getSelectedTool(adapter).mode == ToolMode::Brush)
        showSize(adapter.traits().brush);
    selectedName_ = getSelectedTool(adapter).name;
}

void Palette::showIcons(const ViewerAdapter& adapter, float availableHeight) {
    const std::span<const Tool> tools = adapter.tools();
    const float pitch = std::floor(availableHeight / static_cast<float>(tools.size() + 1));
    const float height = std::clamp(pitch - ImGui::GetStyle().ItemSpacing.y, px(16), px(56));
    if (showToolButton(getLookTool(adapter), -1, !selection_.tool, height))
        selection_.tool.reset();
    for (int tool = 0; tool < std::ssize(tools); ++tool) {
        if (showToolButton(tools[tool], tool, selection_.tool == tool, height))
            selection_.tool = tool;
    }
}

void Palette::showList(const ViewerAdapter& adapter, float availableHeight) {
    const std::span<const Tool> tools = adapter.tools();
    const float top = ImGui::GetCursorPosY();
    if (showToolButton(getLookTool(adapter), -1, !selection_.tool, px(24)))
        selection_.tool.reset();
    ImGui::PushFont(getFont(Font::Small));
    if (std::ssize(tools) > kMaxToolsWithoutSearch) {
        ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
        ImGui::InputTextWithHint("##search", "Find", search_.data(), search_.size());
    } else {
        search_ = {};
    }
    ImGui::PushStyleVar(ImGuiStyleVar_ScrollbarSize, px(6));
    ImGui::BeginChild(
        "tools", {0, std::max(top + availableHeight - ImGui::GetCursorPosY() - px(6), px(18))});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 2));
    for (int tool = 0; tool < std::ssize(tools); ++tool) {
        if (!containsIgnoringCase(tools[tool].name, search_.data()))
            continue;
        if (showToolSwatch(tools[tool], tool, selection_.tool == tool))
            selection_.tool = tool;
        if (selection_.tool == tool && std::exchange(scrollsToSelection_, false))
            ImGui::SetScrollHereY();
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::PopStyleVar();
    ImGui::PopFont();
}

void Palette::showSize(const BrushSizes& sizes) {
    ImGui::Separator();
    ImGui::Spacing();
    ImGui::PushFont(getFont(Font::Small));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    const float width = 2 * sizes.reach(selection_.radius);
    const std::string label = *sizes.unit == 0 ? formatText("Size {:.4g}", width)
                                               : formatText("{:.4g} {}", width, sizes.unit);
    showSlider("radius", selection_.radius, 0, sizes.maxRadius, label);
    ImGui::PopFont();
    showTooltip("The brush's width ([ and ])");
}

} // namespace wildfire::viewer
