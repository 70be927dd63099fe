#include "viewer/ui/viewport.hpp"

#include "viewer/play/picking.hpp"
#include "viewer/ui/widgets.hpp"
#include "viewer/window/gui.hpp"
#include "viewer/window/imgui_input.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::viewer {
namespace {

constexpr float kOrbitDegreesPerPixel = 0.3F;
constexpr float kZoomPerNotch = 1.15F;
constexpr float kKeyPanPixelsPerSecond = 600;
constexpr float kMinElevation = 2;
constexpr float kMinDistanceCells = 4;
constexpr float kMinDistanceMetres = 0.5F;

float getKeyAxis(int negative, int positive) {
    return (isKeyDown(positive) ? 1.0F : 0.0F) - (isKeyDown(negative) ? 1.0F : 0.0F);
}

/// Keeps the camera near the world, and above its ground.
void clampCamera(Camera& camera, const Bounds& world, ViewSpace space) {
    const auto& [minCorner, maxCorner] = world;
    const Vector3 size = maxCorner - minCorner;
    const float longest = std::max({size.x, size.y, size.z, 1.0F});
    const float nearest = space == ViewSpace::Metres ? kMinDistanceMetres : kMinDistanceCells;
    camera.distance = std::clamp(camera.distance, nearest, 12 * longest);
    camera.target.x = std::clamp(camera.target.x, minCorner.x, maxCorner.x);
    camera.target.y = std::clamp(camera.target.y, minCorner.y, maxCorner.y);
    if (space == ViewSpace::Planar)
        camera.target.z = std::clamp(camera.target.z, minCorner.z, maxCorner.z);
    else
        camera.elevation = std::max(camera.elevation, kMinElevation);
}

/// The camera movement that the user requests in one frame.
struct CameraInput {
    ImVec2 rotation; ///< In pixels.
    ImVec2 pan;      ///< Likewise.
    float zoom = 1;
};

/// Reads the input on the last ImGui item, which is the viewport.
CameraInput readCameraInput(bool leftButtonSteers) {
    const ImGuiIO& io = ImGui::GetIO();
    CameraInput input;
    if (ImGui::IsItemActive()) {
        const bool rotates = io.MouseDown[ImGuiMouseButton_Right] ||
                             (leftButtonSteers && io.MouseDown[ImGuiMouseButton_Left]);
        if (io.MouseDown[ImGuiMouseButton_Middle] || (rotates && io.KeyShift))
            input.pan = io.MouseDelta;
        else if (rotates)
            input.rotation = io.MouseDelta;
    }
    if (ImGui::IsItemHovered())
        input.zoom = std::pow(kZoomPerNotch, io.MouseWheel);
    if (!io.WantTextInput) {
        const ImVec2 keys = {getKeyAxis(GLFW_KEY_RIGHT, GLFW_KEY_LEFT),
                             getKeyAxis(GLFW_KEY_DOWN, GLFW_KEY_UP)};
        input.pan = input.pan + keys * (px(kKeyPanPixelsPerSecond) * io.DeltaTime);
    }
    return input;
}

void applyOrbitInput(ViewSettings& viewSettings, const CameraInput& input) {
    const ImVec2 degrees = input.rotation * (kOrbitDegreesPerPixel / px(1));
    viewSettings.camera.orbit(degrees.x, degrees.y);
    viewSettings.camera.pan(input.pan.x, input.pan.y, viewSettings.viewport);
    viewSettings.camera.zoom(input.zoom);
}

/// Keeps the point under the pointer fixed.
void applyPlanarInput(ViewSettings& viewSettings, const CameraInput& input, ScreenPoint pointer) {
    Camera& camera = viewSettings.camera;
    const ImVec2 drag = input.pan + input.rotation;
    const Vector3 held = pickFacingPlane(camera, viewSettings.viewport, pointer);
    camera.zoom(input.zoom);
    const Vector3 found =
        pickFacingPlane(camera, viewSettings.viewport, {pointer.x + drag.x, pointer.y + drag.y});
    camera.target = camera.target + held - found;
}

void moveCamera(SceneLoop& scene, ViewSpace space, const CameraInput& input, ScreenPoint pointer) {
    const ImVec2 drag = input.pan + input.rotation;
    if (drag.x == 0 && drag.y == 0 && input.zoom == 1)
        return;
    ViewSettings& viewSettings = scene.viewSettings();
    const ViewSettings before = viewSettings;
    if (space == ViewSpace::Planar)
        applyPlanarInput(viewSettings, input, pointer);
    else
        applyOrbitInput(viewSettings, input);
    const float desired = viewSettings.camera.distance;
    clampCamera(viewSettings.camera, scene.adapter().extent(), space);
    // A zoom that was clamped must not pan the view.
    if (space == ViewSpace::Planar && viewSettings.camera.distance != desired && input.zoom != 1)
        viewSettings = before;
}

/// Picks run only between frames, so the ring moves in the horizontal plane of the last hit.
void drawBrushMark(const ViewportState& view, ScreenPoint pointer, const Pick& hovered,
                   float radius, ImU32 colour) {
    const Resolution resolution = view.area.resolution();
    const std::optional<Vector3> centre =
        view.space == ViewSpace::Planar
            ? pickFacingPlane(view.camera, resolution, pointer)
            : pickHorizontalPlane(view.camera, resolution, pointer, hovered.point.z);
    if (centre)
        drawCircleMark(view, *centre, radius, colour);
}

void drawPickMark(const ViewportState& view, const Pick& pick, ImU32 colour) {
    constexpr float kRadiusPerDistance = 0.006F;
    if (view.space == ViewSpace::Cells)
        drawCircleMark(view, getCellTop(pick.cell), 0.75F, colour);
    else
        drawCircleMark(view, pick.point, kRadiusPerDistance * view.camera.distance, colour);
}

std::pair<int, std::uint64_t> getRunTick(SceneLoop& scene) {
    return {scene.runIndex(), scene.adapter().tickCount()};
}

void showLegend(Overlay overlay, const Rect& area) {
    const Legend legend = legendOf(overlay);
    if (legend.entries.empty())
        return;
    ImGui::PushFont(getFont(Font::Small));
    float pitch = 0;
    for (const Legend::Entry& entry : legend.entries)
        pitch = std::max(pitch, std::ceil(ImGui::CalcTextSize(entry.label.c_str()).x + px(8)));
    const auto count = static_cast<float>(legend.entries.size());
    pitch = std::max(pitch, px(120) / count);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 corner = ImVec2(area.left, area.top) + px(12, 12);
    list.AddRectFilled(corner, corner + ImVec2(pitch * count, 0) + px(20, 64),
                       withOpacity(colours::kBar, 0.88F), px(8));
    list.AddText(corner + px(10, 8), colours::kText, legend.title.c_str());
    ImVec2 swatch = corner + px(10, 27);
    for (const Legend::Entry& entry : legend.entries) {
        list.AddRectFilled(swatch, swatch + ImVec2(pitch, px(12)), packColour(entry.colour));
        const float inset = (pitch - ImGui::CalcTextSize(entry.label.c_str()).x) / 2;
        list.AddText(swatch + ImVec2(inset, px(16)), colours::kDimText, entry.label.c_str());
        swatch.x += pitch;
    }
    ImGui::PopFont();
}

} // namespace

void Viewport::show(SceneLoop& scene, const ToolSelection& selection, const ViewportState& view) {
    const Rect& area = view.area;
    const ImVec2 corner = {area.left, area.top};
    ImGui::GetWindowDrawList()->AddImage(getFrameTextureId(), corner,
                                         {area.right(), area.bottom()});
    ImGui::InvisibleButton("picture", {area.width, area.height},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    const ImVec2 mouse = ImGui::GetMousePos() - corner;
    const ScreenPoint pointer = {mouse.x, mouse.y};
    const bool isHovered = ImGui::IsItemHovered();
    scene.hover(isHovered ? std::optional(pointer) : std::nullopt);
    const ScreenPoint centre = {area.width / 2, area.height / 2};
    moveCamera(scene, view.space, readCameraInput(!selection.tool), isHovered ? pointer : centre);

    if (isHovered && ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left))
        paint(scene, selection, pointer);
    else
        lastStrokePoint_.reset();
    const ImVec2 dragged = ImGui::GetMouseDragDelta();
    const bool isClicked = isHovered && ImGui::IsItemDeactivated() &&
                           ImGui::IsMouseReleased(ImGuiMouseButton_Left) && dragged.x == 0 &&
                           dragged.y == 0;
    if (isClicked && !selection.tool)
        scene.togglePin(pointer);

    scene.adapter().drawMarks(view);
    if (const std::optional<Hit>& pinned = scene.pinned())
        drawPickMark(view, *pinned, colours::kBlue);
    if (const std::optional<Hit>& hovered = scene.hovered(); hovered && isHovered) {
        const Tool* tool = selection.tool ? &scene.adapter().tools()[*selection.tool] : nullptr;
        const ImU32 colour = tool != nullptr ? packColour(tool->colour) : colours::kText;
        if (tool != nullptr && tool->mode == ToolMode::Brush)
            drawBrushMark(view, pointer, *hovered,
                          scene.adapter().traits().brush.reach(selection.radius), colour);
        else
            drawPickMark(view, *hovered, colour);
    }
    showLegend(scene.viewSettings().overlay, area);

    if (!scene.playback().isStopped() || paintedAt_ != getRunTick(scene))
        paintedAt_.reset();
    else
        showBanner("Paused: press Space or N to apply what you paint",
                   {area.left + area.width / 2, area.bottom() - px(100)}, area.width);
}

void Viewport::paint(SceneLoop& scene, const ToolSelection& selection, ScreenPoint pointer) {
    const std::uint64_t tick = scene.adapter().tickCount();
    const bool isRepeat = lastStrokePoint_ && lastStrokePoint_->tick == tick &&
                          lastStrokePoint_->point.x == pointer.x &&
                          lastStrokePoint_->point.y == pointer.y;
    if (!selection.tool || isRepeat)
        return;
    if (lastStrokePoint_ && scene.adapter().tools()[*selection.tool].mode == ToolMode::Click)
        return;
    scene.applyTool(pointer, {.tool = *selection.tool,
                              .radius = selection.radius,
                              .continues = lastStrokePoint_.has_value()});
    lastStrokePoint_ = {pointer, tick};
    paintedAt_ = getRunTick(scene);
}

} // namespace wildfire::viewer
