#include "viewer/ui/main_ui.hpp"

#include "base/format.hpp"
#include "viewer/play/picking.hpp"
#include "viewer/ui/widgets.hpp"
#include "viewer/window/imgui_input.hpp"

#include <algorithm>
#include <utility>

namespace wildfire::viewer {
namespace {

constexpr std::pair<const char*, const char*> kControls[] = {
    {"Left drag", "Use the tool"},
    {"Right drag", "Orbit, or pan a flat world"},
    {"Middle drag, arrows", "Pan; so does Shift with right drag"},
    {"Wheel", "Zoom"},
    {"F", "Find the action"},
    {"1, 2, 3...", "Choose a tool"},
    {",  and  .", "The tool before and the next"},
    {"[  and  ]", "Smaller and larger brush"},
    {"Space", "Pause or play"},
    {"N", "Next tick"},
    {"-  and  =", "Slower and faster"},
    {"Ctrl+R", "Start again"},
    {"O", "Next overlay"},
    {"Ctrl+O, Ctrl+S", "Open, save"},
    {"F12", "Screenshot"},
    {"Ctrl+Q", "Quit"},
};

void showPane(const char* name, const Rect& area, ImU32 background, ImVec2 padding,
              const std::function<void()>& show) {
    constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                        ImGuiWindowFlags_NoBringToFrontOnFocus |
                                        ImGuiWindowFlags_NoScrollWithMouse;
    ImGui::SetNextWindowPos({area.left, area.top});
    ImGui::SetNextWindowSize({area.width, area.height});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, background);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    ImGui::Begin(name, nullptr, kFixed);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    show();
    ImGui::End();
}

void showBrand() {
    drawIcon(Icon::Flame, ImGui::GetCursorScreenPos() + px(10, 12), px(11), colours::kAccent);
    ImGui::Dummy({px(20), ImGui::GetFrameHeight()});
    ImGui::SameLine();
}

std::string formatExtent(const ViewerAdapter& adapter) {
    const auto [minCorner, maxCorner] = adapter.extent();
    const Vector3 size = maxCorner - minCorner;
    switch (adapter.traits().space) {
    case ViewSpace::Cells:
        return formatText("{:.0f} × {:.0f} × {:.0f}", size.x, size.y, size.z);
    case ViewSpace::Metres:
        return formatText("{:.0f} × {:.0f} m", size.x, size.y);
    default:
        return formatText("{:.0f} × {:.0f}", size.x, std::max(size.y, size.z));
    }
}

void showHelp() {
    if (!beginDialog("Controls", {px(460), 0}))
        return;
    ImGui::Spacing();
    for (const auto& [control, meaning] : kControls) {
        showText(control, colours::kAccent);
        ImGui::SameLine(px(180));
        showText(meaning);
    }
    endDialog("Close");
}

Overlay getNextOverlay(Overlay current, std::span<const Overlay> overlays) {
    const auto next =
        current == Overlay::None ? overlays.begin() : std::ranges::find(overlays, current) + 1;
    return next == overlays.end() ? Overlay::None : *next;
}

} // namespace

MainUi::MainUi(SceneLoop& scene, const Notifier& notifier, const SceneCatalog& catalog,
               const DeviceInfo& device)
    : scene_(scene),
      notifier_(notifier),
      deviceName_(device.kind == DeviceKind::Cpu ? "CPU" : device.name),
      openDialog_(catalog) {}

MainUi::Requests MainUi::show(const Layout& layout) {
    Requests requests;
    palette_.synchronise(scene_.adapter(), scene_.generation());
    handleShortcuts(requests);

    scene_.viewSettings().viewport = layout.viewport.resolution();
    const std::optional<SceneLoop::FrameState>& displayed = scene_.displayed();
    const ViewportState view = {displayed ? displayed->viewSettings.camera
                                          : scene_.viewSettings().camera,
                                layout.viewport, scene_.adapter().traits().space};
    showPane("viewport", layout.viewport, 0, {},
             [&] { viewport_.show(scene_, palette_.selection(), view); });
    showPane("top", layout.topBar, colours::kBar, px(12, 11),
             [&] { showTopBar(layout.topBar.width); });
    showPane("palette", layout.palette, colours::kPanel, px(6, 10),
             [&] { palette_.show(scene_.adapter()); });
    showPane("status", layout.statusBar, colours::kBar, px(12, 7), [&] { showStatus(); });
    showPane("side", layout.sidePanel, colours::kPanel, px(14, 10), [&] {
        if (!beginTabBar())
            return;
        scene_.adapter().showTabs(view);
        showTab("View", [&] { showViewTab(scene_); });
        ImGui::EndTabBar();
    });

    if (std::exchange(isHelpRequested_, false))
        ImGui::OpenPopup("Controls");
    showHelp();
    requests.open = openDialog_.show();
    return requests;
}

void MainUi::handleShortcuts(Requests& requests) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool isCommand = io.KeyCtrl || io.KeySuper;
    requests.quit = isCommand && isKeyPressed(GLFW_KEY_Q);
    if (io.WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
        return;
    if (isCommand) {
        if (isKeyPressed(GLFW_KEY_O))
            openDialog_.open();
        if (isKeyPressed(GLFW_KEY_S))
            scene_.save();
        if (isKeyPressed(GLFW_KEY_R))
            scene_.reset();
        return;
    }

    Playback& playback = scene_.playback();
    if (isKeyPressed(GLFW_KEY_SPACE))
        playback.setPaused(!playback.isPaused());
    if (isKeyPressedOrRepeated(GLFW_KEY_N))
        playback.step();
    if (isKeyPressed(GLFW_KEY_MINUS) || isKeyPressed(GLFW_KEY_KP_SUBTRACT))
        playback.setSpeed(playback.speed() - 1);
    if (isKeyPressed(GLFW_KEY_EQUAL) || isKeyPressed(GLFW_KEY_KP_ADD))
        playback.setSpeed(playback.speed() + 1);

    palette_.handleShortcuts(scene_.adapter());
    if (isKeyPressed(GLFW_KEY_F))
        scene_.frameFocusBounds();
    if (isKeyPressed(GLFW_KEY_O))
        scene_.viewSettings().overlay =
            getNextOverlay(scene_.viewSettings().overlay, scene_.adapter().overlays());
    if (isKeyPressed(GLFW_KEY_F12))
        scene_.takeScreenshot();
    isHelpRequested_ = isKeyPressed(GLFW_KEY_F1);
}

void MainUi::showTopBar(float width) {
    const float filesStart = width - px(282);
    const float transportStart = std::min(width / 2 - px(270), filesStart - px(400));

    showBrand();
    ImGui::PushClipRect({0, 0}, {transportStart - px(10), px(48)}, true);
    ImGui::SetCursorPosY(px(15));
    showText(scene_.adapter().name(), colours::kText, Font::Title);
    ImGui::SameLine(0, px(10));
    ImGui::SetCursorPosY(px(18));
    showText(formatExtent(scene_.adapter()), colours::kDimText, Font::Small);
    ImGui::PopClipRect();

    ImGui::SetCursorPos({transportStart, px(11)});
    showTransport();

    ImGui::SetCursorPos({filesStart, px(11)});
    if (ImGui::Button("Open", {px(60), 0}))
        openDialog_.open();
    showTooltip("A scenario, a map, a save or rules (Ctrl+O)");
    ImGui::SameLine();
    if (ImGui::Button("Save", {px(60), 0}))
        scene_.save();
    showTooltip("To a new file in the working directory (Ctrl+S)");
    ImGui::SameLine();
    if (ImGui::Button("Screenshot", {px(100), 0}))
        scene_.takeScreenshot();
    showTooltip("The picture alone, at full resolution (F12)");
    ImGui::SameLine();
    isHelpRequested_ = ImGui::Button("?", {px(30), 0}) || isHelpRequested_;
    showTooltip("The controls (F1)");
}

void MainUi::showTransport() {
    Playback& playback = scene_.playback();
    if (showIconButton("Start again, keeping the wind and rules (Ctrl+R)", Icon::Reset))
        scene_.reset();
    ImGui::SameLine();
    const bool isPaused = playback.isPaused();
    if (showIconButton("Pause or play (Space)", isPaused ? Icon::Play : Icon::Pause, isPaused))
        playback.setPaused(!isPaused);
    ImGui::SameLine();
    if (showIconButton("Next tick (N)", Icon::Step))
        playback.step();

    ImGui::SameLine(0, px(12));
    ImGui::SetNextItemWidth(px(140));
    int speed = playback.speed();
    const int rate = Playback::kSpeeds[speed];
    const std::string label = formatText("{} tick{}/s", rate, rate == 1 ? "" : "s");
    if (showSlider("speed", speed, 0, Playback::kSpeeds.size() - 1, label))
        playback.setSpeed(speed);
    showTooltip("Speed (- and =)");
    ImGui::SameLine(0, px(12));
    showText("Tick " + formatWithCommas(scene_.adapter().tickCount()));
}

void MainUi::showStatus() {
    const Tool& tool = palette_.getSelectedTool(scene_.adapter());
    showText(tool.hint, colours::kText, Font::Small);
    ImGui::SameLine(0, px(18));
    showText(scene_.adapter().traits().space == ViewSpace::Planar
                 ? "Right drag: pan     Wheel: zoom"
                 : "Right drag: orbit     Middle drag: pan     Wheel: zoom",
             colours::kDimText, Font::Small);
    if (const std::optional<SceneLoop::FrameState>& displayed = scene_.displayed()) {
        const Resolution drawn = displayed->detail.resolution;
        showTextAtRight(formatText("{} × {} in {} on {}", drawn.width, drawn.height,
                                   formatDuration(scene_.frameSeconds()), deviceName_),
                        colours::kDimText, Font::Small);
    }
}

void MainUi::showNotification(const Rect& viewport) const {
    constexpr double kSuccessSeconds = 5;
    constexpr double kFailureSeconds = 12;
    const std::optional<Notification> notification =
        scene_.displayed()
            ? notifier_.last()
            : Notification{Notification::Kind::Working, "Drawing the first picture..."};
    if (!notification)
        return;
    const bool hasFailed = notification->kind == Notification::Kind::Failed;
    if (notification->kind != Notification::Kind::Working &&
        secondsSince(notification->time) > (hasFailed ? kFailureSeconds : kSuccessSeconds))
        return;

    showBanner(notification->text, {viewport.left + viewport.width / 2, viewport.bottom() - px(50)},
               viewport.width, hasFailed ? colours::kError : colours::kText);
}

void showSplash() {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    showPane("splash", {0, 0, size.x, size.y}, colours::kBar, {}, [&] {
        const char* message = "Preparing the world...";
        drawIcon(Icon::Flame, size * 0.5F - px(0, 30), px(32), colours::kAccent);
        ImGui::SetCursorPos((size - ImGui::CalcTextSize(message)) * 0.5F + px(0, 30));
        showText(message, colours::kDimText);
    });
}

} // namespace wildfire::viewer
