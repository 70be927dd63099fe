// The controls that every solver's panels are made of.
#pragma once

#include "base/text.hpp"
#include "viewer/adapter.hpp"
#include "viewer/ui/theme.hpp"

#include <wildfire/fire/wind.hpp>

#include <deque>
#include <functional>
#include <string>

namespace wildfire::viewer {

/// Such as "1.25 ms".
std::string formatDuration(double seconds);

void showText(const std::string& message, ImU32 colour = colours::kText, Font font = Font::Body);

/// Small, dim and wrapped text.
void showHint(const std::string& message);

/// Continues the line at its right end.
void showTextAtRight(const std::string& message, ImU32 colour = colours::kText,
                     Font font = Font::Body);

/// A small row with a label, and its value at the right.
void showValueRow(const char* label, const std::string& value);

void showHeading(const char* title);

/// Shows `message` while the last item is hovered.
void showTooltip(const std::string& message);

/// A tab of the side panel, which scrolls by itself.
void showTab(const char* title, const std::function<void()>& show);

/// Begins the bar that showTab() adds to. If it returns true, call ImGui::EndTabBar.
bool beginTabBar();

/// Begins a centred modal, once ImGui::OpenPopup has been called with `title`. A zero component of
/// `size` fits the content.
bool beginDialog(const char* title, ImVec2 size);

/// Adds the button that closes it, as Escape does.
void endDialog(const char* button, bool isDone = false);

bool showIconButton(const char* help, Icon icon, bool isLit = false);

/// A button that is highlighted while `isSelected`.
bool showChoiceButton(const char* label, bool isSelected, float width);

/// Returns the width of one of `items` equal items in a row.
float getItemWidth(int items);

/// Starts a row whose control fills what its label leaves.
void beginLabelledRow(const char* label, ImU32 colour = colours::kText);

/// Shows the value, or `label` if that is not empty.
bool showSlider(const char* id, int& value, int min, int max, const std::string& label = {});
void showSliderRow(const char* label, float& value, float min, float max, const char* format);

/// Draws `message` in the foreground, wrapped to fit `width`.
void showBanner(const std::string& message, ImVec2 centre, float width,
                ImU32 colour = colours::kText);

/// A row of pips, one for each step from 1 to `max`.
void showMeter(const char* label, int value, int max, ImU32 colour);

/// The most recent values of a series, oldest first.
struct PlotHistory {
    std::size_t maxLength = 0;
    std::deque<float> values = {};

    void add(double value) {
        values.push_back(static_cast<float>(value));
        if (values.size() > maxLength)
            values.pop_front();
    }
};

void showPlot(const char* title, const std::string& latest, const std::deque<float>& values,
              ImU32 colour);

/// A compass that rotates with the camera, so that its arrow matches the wind in the viewport.
bool showWindDial(Wind& wind, const Camera& camera);

/// showWindDial() with a heading and a readout, for a wind in metres per second.
bool showWindSpeedDial(float& east, float& north, const Camera& camera);

/// Shows `strength`, the direction of `wind`, and `hint`, to the right of a dial.
void showWindReadout(const std::string& strength, Wind wind,
                     const char* hint = "Drag the arrow. The middle is calm.");

/// Draws a translucent circle: horizontal, or in the plane of a 2D world.
void drawCircleMark(const ViewportState& view, Vector3 centre, float radius, ImU32 colour);

} // namespace wildfire::viewer
