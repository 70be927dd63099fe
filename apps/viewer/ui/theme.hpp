// The viewer's colours, fonts and display scale.
#pragma once

#include <wildfire/image.hpp>

#include <imgui.h>

#include <bit>

namespace wildfire::viewer {

namespace colours {
inline constexpr ImU32 kBar = IM_COL32(20, 21, 25, 255);
inline constexpr ImU32 kPanel = IM_COL32(28, 30, 35, 255);
inline constexpr ImU32 kInset = IM_COL32(18, 19, 23, 255);
inline constexpr ImU32 kControl = IM_COL32(45, 48, 56, 255);
inline constexpr ImU32 kHovered = IM_COL32(62, 66, 77, 255);
inline constexpr ImU32 kText = IM_COL32(232, 231, 228, 255);
inline constexpr ImU32 kDimText = IM_COL32(148, 152, 163, 255);
inline constexpr ImU32 kAccent = IM_COL32(255, 138, 52, 255);
inline constexpr ImU32 kDarkAccent = IM_COL32(168, 80, 26, 255);
inline constexpr ImU32 kBlue = IM_COL32(110, 184, 255, 255);
inline constexpr ImU32 kError = IM_COL32(255, 120, 110, 255);
} // namespace colours

inline ImU32 packColour(Pixel colour) {
    return std::bit_cast<ImU32>(colour);
}

inline ImU32 withOpacity(ImU32 colour, float opacity) {
    return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(255 * opacity) << IM_COL32_A_SHIFT;
}

enum class Font { Body, Small, Title };

/// Sets the style and loads the fonts, for a display of this density.
void applyTheme(float scale);

ImFont* getFont(Font font);

/// Scales `length`, in pixels at a display scale of 1, to the current display.
float px(float length);

inline ImVec2 px(float x, float y) {
    return {px(x), px(y)};
}

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}

inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}

inline ImVec2 operator*(ImVec2 vector, float factor) {
    return {vector.x * factor, vector.y * factor};
}

} // namespace wildfire::viewer
