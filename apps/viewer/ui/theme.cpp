#include "viewer/ui/theme.hpp"

#include <array>
#include <filesystem>
#include <string_view>
#include <utility>

namespace wildfire::viewer {
namespace {

constexpr float kBodySize = 15;

float displayScale = 1; ///< The argument of applyTheme.

struct Typeface {
    const char* regular;
    const char* bold;
};

/// The first that is installed is used, or else ImGui's own.
constexpr std::array<Typeface, 5> kTypefaces = {{
    {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
     "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
     "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf"},
    {"/usr/share/fonts/TTF/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf"},
    {"C:/Windows/Fonts/segoeui.ttf", "C:/Windows/Fonts/segoeuib.ttf"},
    {"/System/Library/Fonts/Supplemental/Arial.ttf",
     "/System/Library/Fonts/Supplemental/Arial Bold.ttf"},
}};

constexpr std::pair<ImGuiCol, ImU32> kColours[] = {
    {ImGuiCol_Text, colours::kText},
    {ImGuiCol_TextDisabled, colours::kDimText},
    {ImGuiCol_TextSelectedBg, colours::kDarkAccent},
    {ImGuiCol_WindowBg, colours::kPanel},
    {ImGuiCol_PopupBg, colours::kPanel},
    {ImGuiCol_Border, colours::kHovered},
    {ImGuiCol_Separator, colours::kControl},
    {ImGuiCol_FrameBg, colours::kControl},
    {ImGuiCol_FrameBgHovered, colours::kHovered},
    {ImGuiCol_FrameBgActive, colours::kHovered},
    {ImGuiCol_Button, colours::kControl},
    {ImGuiCol_ButtonHovered, colours::kHovered},
    {ImGuiCol_ButtonActive, colours::kDarkAccent},
    {ImGuiCol_Header, colours::kControl},
    {ImGuiCol_HeaderHovered, colours::kHovered},
    {ImGuiCol_HeaderActive, colours::kDarkAccent},
    {ImGuiCol_Tab, colours::kControl},
    {ImGuiCol_TabHovered, colours::kDarkAccent},
    {ImGuiCol_TabActive, colours::kDarkAccent},
    {ImGuiCol_TabUnfocused, colours::kControl},
    {ImGuiCol_TabUnfocusedActive, colours::kDarkAccent},
    {ImGuiCol_CheckMark, colours::kAccent},
    {ImGuiCol_ScrollbarBg, 0},
    {ImGuiCol_ScrollbarGrab, colours::kHovered},
    {ImGuiCol_ModalWindowDimBg, IM_COL32(0, 0, 0, 140)},
};

void addFont(const char* Typeface::* weight, float size) {
    // Latin, Greek and Cyrillic, for the names of files.
    static constexpr std::array<ImWchar, 5> kRanges = {0x20, 0x17F, 0x370, 0x45F, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = size;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.2F;
    for (const Typeface& typeface : kTypefaces) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(typeface.*weight, ignored)) {
            atlas.AddFontFromFileTTF(typeface.*weight, size, &config, kRanges.data());
            return;
        }
    }
    atlas.AddFontDefault(&config);
}

} // namespace

void applyTheme(float scale) {
    displayScale = scale;
    addFont(&Typeface::regular, kBodySize * scale);
    addFont(&Typeface::regular, 13 * scale);
    addFont(&Typeface::bold, 17 * scale);

    ImGuiStyle& style = ImGui::GetStyle();
    for (const auto& [part, colour] : kColours)
        style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
    // Looked up by name, since only recent versions of ImGui have it.
    for (ImGuiCol part = 0; part < ImGuiCol_COUNT; ++part) {
        if (std::string_view(ImGui::GetStyleColorName(part)) == "CheckboxSelectedBg")
            style.Colors[part] = style.Colors[ImGuiCol_FrameBg];
    }
    style.WindowPadding = {12, 10};
    style.FramePadding = {10, 5};
    style.ItemSpacing = {6, 6};
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = 0;
    style.FrameRounding = 5;
    style.TabRounding = 5;
    style.PopupRounding = 8;
    style.ChildRounding = 6;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);
}

ImFont* getFont(Font font) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
}

float px(float length) {
    return length * displayScale;
}

} // namespace wildfire::viewer
