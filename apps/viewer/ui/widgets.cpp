#include "viewer/ui/widgets.hpp"

#include "base/format.hpp"
#include "viewer/window/imgui_input.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

namespace wildfire::viewer {
namespace {

constexpr float kTwoPi = 2 * std::numbers::pi_v<float>;
constexpr float kLabelWidth = 112;

/// East and north on the screen, for a camera.
struct Compass {
    explicit Compass(const Camera& camera) {
        const float facing = (camera.azimuth + 180) / 360 * kTwoPi;
        east = {std::cos(facing), -std::sin(facing)};
        north = {-std::sin(facing), -std::cos(facing)};
    }

    ImVec2 toScreen(Wind wind) const { return east * wind.x + north * wind.y; }

    Wind toWorld(ImVec2 offset) const {
        return {offset.x * east.x + offset.y * east.y, offset.x * north.x + offset.y * north.y};
    }

    ImVec2 east;
    ImVec2 north;
};

void drawArrow(ImVec2 from, ImVec2 to, ImU32 colour) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(from, px(3), colour);
    const ImVec2 shaft = to - from;
    const float length = std::hypot(shaft.x, shaft.y);
    if (length < 1)
        return;
    const ImVec2 head = shaft * (std::min(px(11), length) / length);
    const ImVec2 barb = ImVec2(-head.y, head.x) * 0.55F;
    list.AddLine(from, to - head * 0.8F, colour, px(2.5F));
    list.AddTriangleFilled(to, to - head + barb, to - head - barb, colour);
}

/// ImGui's handle would hide the value, so a slider is shown as a bar that fills.
void beginSlider(float fraction) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};
    const float rounding = ImGui::GetStyle().FrameRounding;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + size, colours::kControl, rounding);
    list.AddRectFilled(corner, corner + ImVec2(std::lerp(2 * rounding, size.x, fraction), size.y),
                       withOpacity(colours::kDarkAccent, 0.75F), rounding);
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, withOpacity(colours::kText, 0.08F));
    ImGui::PushStyleColor(ImGuiCol_FrameBgActive, withOpacity(colours::kText, 0.08F));
    for (const ImGuiCol hidden : {ImGuiCol_FrameBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive})
        ImGui::PushStyleColor(hidden, ImU32{0});
}

void endSlider() {
    ImGui::PopStyleColor(5);
}

const char* getCompassName(Wind wind) {
    constexpr std::array kNames = {"north", "north-east", "east", "south-east",
                                   "south", "south-west", "west", "north-west"};
    const double eighths = std::atan2(wind.x, wind.y) / std::numbers::pi * 4;
    return kNames[(std::lround(eighths) + 8) % 8];
}

/// Narrower than a button's, so that five titles fit the side panel.
void pushTabPadding() {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, px(7, 5));
}

} // namespace

std::string formatDuration(double seconds) {
    if (seconds < 1e-3)
        return formatText("{:.0f} µs", seconds * 1e6);
    if (seconds < 0.1)
        return formatText("{:.1f} ms", seconds * 1e3);
    return formatText("{:.0f} ms", seconds * 1e3);
}

void showText(const std::string& message, ImU32 colour, Font font) {
    ImGui::PushFont(getFont(font));
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(message.c_str());
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void showHint(const std::string& message) {
    ImGui::PushTextWrapPos();
    showText(message, colours::kDimText, Font::Small);
    ImGui::PopTextWrapPos();
}

void showTextAtRight(const std::string& message, ImU32 colour, Font font) {
    ImGui::PushFont(getFont(font));
    const float width = ImGui::CalcTextSize(message.c_str()).x;
    ImGui::PopFont();
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetContentRegionMax().x - width));
    showText(message, colour, font);
}

void showValueRow(const char* label, const std::string& value) {
    showText(label, colours::kDimText, Font::Small);
    showTextAtRight(value, colours::kText, Font::Small);
}

void showHeading(const char* title) {
    ImGui::Spacing();
    showText(title, colours::kAccent, Font::Small);
}

void showTooltip(const std::string& message) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive())
        return;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(10, 7));
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(px(280));
    showText(message, colours::kText, Font::Small);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

bool beginTabBar() {
    pushTabPadding();
    const bool isOpen = ImGui::BeginTabBar("tabs");
    ImGui::PopStyleVar();
    return isOpen;
}

void showTab(const char* title, const std::function<void()>& show) {
    pushTabPadding();
    const bool isSelected = ImGui::BeginTabItem(title);
    ImGui::PopStyleVar();
    if (!isSelected)
        return;
    ImGui::BeginChild(title);
    show();
    ImGui::EndChild();
    ImGui::EndTabItem();
}

bool beginDialog(const char* title, ImVec2 size) {
    ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(20, 16));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, px(10));
    const bool isOpen = ImGui::BeginPopupModal(
        title, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    if (isOpen)
        showText(title, colours::kText, Font::Title);
    return isOpen;
}

void endDialog(const char* button, bool isDone) {
    const float width = px(90);
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - width);
    if (ImGui::Button(button, {width, 0}) || isDone || isKeyPressed(GLFW_KEY_ESCAPE))
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

bool showIconButton(const char* help, Icon icon, bool isLit) {
    const ImVec2 size = {px(38), ImGui::GetFrameHeight()};
    const ImVec2 centre = ImGui::GetCursorScreenPos() + size * 0.5F;
    ImGui::PushID(help);
    const bool isPressed = showChoiceButton("##icon", isLit, size.x);
    ImGui::PopID();
    drawIcon(icon, centre, px(7.5F), colours::kText);
    showTooltip(help);
    return isPressed;
}

bool showChoiceButton(const char* label, bool isSelected, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, isSelected ? colours::kDarkAccent : colours::kControl);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          isSelected ? colours::kDarkAccent : colours::kHovered);
    const bool isPressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(2);
    return isPressed;
}

float getItemWidth(int items) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return std::floor((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(items) - gap);
}

void beginLabelledRow(const char* label, ImU32 colour) {
    ImGui::AlignTextToFramePadding();
    showText(label, colour);
    ImGui::SameLine(px(kLabelWidth));
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
}

bool showSlider(const char* id, int& value, int min, int max, const std::string& label) {
    beginSlider(static_cast<float>(value - min) / static_cast<float>(max - min));
    // Ctrl+click types a number, which suits only a slider that shows its own.
    const ImGuiSliderFlags flags =
        label.empty() ? ImGuiSliderFlags_AlwaysClamp : ImGuiSliderFlags_NoInput;
    // ImGui takes the label for a format of printf.
    std::string format = label.empty() ? "%d" : "";
    for (const char letter : label)
        format.append(letter == '%' ? 2 : 1, letter);
    // An empty label would give it the ID of a button whose label is `id`.
    ImGui::PushID(id);
    const bool hasChanged = ImGui::SliderInt("##slider", &value, min, max, format.c_str(), flags);
    ImGui::PopID();
    endSlider();
    return hasChanged;
}

void showSliderRow(const char* label, float& value, float min, float max, const char* format) {
    beginLabelledRow(label);
    beginSlider((value - min) / (max - min));
    ImGui::PushID(label);
    ImGui::SliderFloat("##slider", &value, min, max, format, ImGuiSliderFlags_NoInput);
    ImGui::PopID();
    endSlider();
}

void showBanner(const std::string& message, ImVec2 centre, float width, ImU32 colour) {
    const float wrap = std::max(width - px(80), px(100));
    const ImVec2 size = ImGui::CalcTextSize(message.c_str(), nullptr, false, wrap);
    const ImVec2 corner = centre - size * 0.5F;
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(corner - px(16, 10), corner + size + px(16, 10),
                       withOpacity(colours::kBar, 0.92F), px(8));
    list.AddText(nullptr, 0, corner, colour, message.c_str(), nullptr, wrap);
}

void showMeter(const char* label, int value, int max, ImU32 colour) {
    showText(label, colours::kDimText, Font::Small);
    ImGui::SameLine(px(kLabelWidth));
    const ImVec2 start = ImGui::GetCursorScreenPos() + px(0, 3);
    const float width = ImGui::GetContentRegionAvail().x - px(26);
    const float pitch = width / static_cast<float>(max);
    for (int pip = 0; pip < max; ++pip) {
        const ImVec2 corner = start + ImVec2(pitch * static_cast<float>(pip), 0);
        ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + ImVec2(pitch - px(2), px(8)),
                                                  pip < value ? colour : colours::kControl);
    }
    ImGui::Dummy({width, 0});
    showTextAtRight(std::to_string(value), colours::kText, Font::Small);
}

void showPlot(const char* title, const std::string& latest, const std::deque<float>& values,
              ImU32 colour) {
    showText(title, colours::kDimText);
    showTextAtRight(latest);
    const ImVec2 size = {ImGui::GetContentRegionAvail().x, px(60)};
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + size, colours::kInset, px(5));
    if (values.size() < 2)
        return;

    const float max = std::max(*std::ranges::max_element(values), 1e-9F);
    const ImVec2 origin = corner + ImVec2(px(4), size.y - px(4));
    const ImVec2 step = {(size.x - px(8)) / static_cast<float>(values.size() - 1),
                         -(size.y - px(10)) / max};
    const auto pointAt = [&](std::size_t index) {
        return origin + ImVec2(step.x * static_cast<float>(index), step.y * values[index]);
    };
    // Smoothed edges would show as seams between the strips.
    const ImDrawListFlags flags =
        std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    for (std::size_t index = 1; index < values.size(); ++index) {
        const ImVec2 left = pointAt(index - 1);
        const ImVec2 right = pointAt(index);
        list.AddQuadFilled(left, right, {right.x, origin.y}, {left.x, origin.y},
                           withOpacity(colour, 0.2F));
    }
    list.Flags = flags;
    for (std::size_t index = 0; index < values.size(); ++index)
        list.PathLineTo(pointAt(index));
    list.PathStroke(colour, 0, px(1.5F));
}

bool showWindDial(Wind& wind, const Camera& camera) {
    constexpr float kCalmZone = 0.1F;
    constexpr std::array<std::pair<const char*, Wind>, 4> kPoints = {
        {{"N", {0, 1}}, {"E", {1, 0}}, {"S", {0, -1}}, {"W", {-1, 0}}}};
    const float radius = px(56);
    const float reach = px(40);
    const ImVec2 centre = ImGui::GetCursorScreenPos() + ImVec2(radius, radius);
    const Compass compass(camera);

    ImGui::InvisibleButton("wind dial", {2 * radius, 2 * radius});
    const bool isHeld = ImGui::IsItemActive();
    if (isHeld) {
        const ImVec2 offset = (ImGui::GetMousePos() - centre) * (1 / reach);
        const float length = std::hypot(offset.x, offset.y);
        wind = length < kCalmZone ? Wind() : compass.toWorld(offset * (1 / std::max(length, 1.0F)));
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(centre, radius, colours::kInset);
    list.AddCircle(centre, reach, ImGui::IsItemHovered() ? colours::kDimText : colours::kHovered);
    list.AddCircle(centre, reach / 2, colours::kControl);
    ImGui::PushFont(getFont(Font::Small));
    for (const auto& [name, direction] : kPoints) {
        const ImVec2 position = centre + compass.toScreen(direction) * px(48);
        list.AddText(position - ImGui::CalcTextSize(name) * 0.5F, colours::kDimText, name);
    }
    ImGui::PopFont();
    drawArrow(centre, centre + compass.toScreen(wind) * reach, colours::kBlue);
    return isHeld;
}

bool showWindSpeedDial(float& east, float& north, const Camera& camera) {
    constexpr float kRimSpeed = 20;
    showHeading("WIND");
    const float speed = std::hypot(east, north);
    const float rim = std::max(speed, kRimSpeed);
    Wind dial = {east / rim, north / rim};
    const bool hasChanged = showWindDial(dial, camera);
    if (hasChanged) {
        east = kRimSpeed * dial.x;
        north = kRimSpeed * dial.y;
    }
    showWindReadout(formatText("{:.1f} m/s", std::hypot(east, north)), dial);
    return hasChanged;
}

void showWindReadout(const std::string& strength, Wind wind, const char* hint) {
    const bool isCalm = wind == Wind();
    ImGui::SameLine(0, px(14));
    ImGui::BeginGroup();
    ImGui::Spacing();
    showText(isCalm ? "Calm" : strength, colours::kText, Font::Title);
    showText(isCalm ? "" : formatText("to the {}", getCompassName(wind)));
    showHint(hint);
    ImGui::EndGroup();
}

void drawCircleMark(const ViewportState& view, Vector3 centre, float radius, ImU32 colour) {
    constexpr int kCorners = 32;
    const bool isUpright = view.space == ViewSpace::Planar && view.camera.elevation == 0;
    std::array<ImVec2, kCorners> outline;
    for (int corner = 0; corner < kCorners; ++corner) {
        const float angle = kTwoPi * static_cast<float>(corner) / kCorners;
        const float across = radius * std::sin(angle);
        const float along = radius * std::cos(angle);
        const Vector3 position = isUpright ? Vector3{centre.x + across, centre.y, centre.z + along}
                                           : Vector3{centre.x + across, centre.y + along, centre.z};
        const std::optional<ScreenPoint> point =
            view.camera.project(position, view.area.resolution());
        if (!point)
            return;
        outline[corner] = {view.area.left + point->x, view.area.top + point->y};
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddConvexPolyFilled(outline.data(), kCorners, withOpacity(colour, 0.18F));
    list.AddPolyline(outline.data(), kCorners, colour, ImDrawFlags_Closed, px(1.5F));
}

} // namespace wildfire::viewer
