#include "viewer/ui/icons.hpp"

#include "viewer/ui/theme.hpp"

#include <array>
#include <initializer_list>
#include <numbers>

namespace wildfire::viewer {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

/// Draws in a square from -1 to 1, with y downwards. Filled shapes are convex and run clockwise.
struct IconCanvas {
    ImDrawList& list;
    ImVec2 origin;
    float radius;
    ImU32 colour;

    ImVec2 toScreen(ImVec2 position) const { return origin + position * radius; }

    void fillPolygon(std::initializer_list<ImVec2> corners) const {
        for (const ImVec2 corner : corners)
            list.PathLineTo(toScreen(corner));
        list.PathFillConvex(colour);
    }

    void fillRect(ImVec2 from, ImVec2 to) const {
        list.AddRectFilled(toScreen(from), toScreen(to), colour, 0.1F * radius);
    }

    void fillTeardrop(ImVec2 tip, ImVec2 circleCentre, float width) const {
        list.PathLineTo(toScreen(tip));
        list.PathArcTo(toScreen(circleCentre), width * radius, -0.16F * kPi, 1.16F * kPi, 16);
        list.PathFillConvex(colour);
    }

    void drawLine(ImVec2 from, ImVec2 to, float width = 0.2F) const {
        list.AddLine(toScreen(from), toScreen(to), colour, width * radius);
    }

    void fillCircle(ImVec2 centre, float size) const {
        list.AddCircleFilled(toScreen(centre), size * radius, colour);
    }

    void fillDome(ImVec2 base, float size) const {
        list.PathArcTo(toScreen(base), size * radius, kPi, 2 * kPi, 14);
        list.PathFillConvex(colour);
    }

    void fillLeaf(ImVec2 stalk, ImVec2 tip) const {
        const ImVec2 half = (tip - stalk) * 0.5F;
        const ImVec2 bulge = ImVec2(half.y, -half.x) * 0.55F;
        fillPolygon({stalk, stalk + half + bulge, tip, stalk + half - bulge});
    }

    IconCanvas withColour(ImU32 other) const { return {list, origin, radius, other}; }

    void strokePath(ImDrawFlags flags = 0) const { list.PathStroke(colour, flags, 0.2F * radius); }
};

void drawFlame(const IconCanvas& canvas) {
    canvas.fillTeardrop({0.12F, -1.05F}, {0, 0.32F}, 0.68F);
    canvas.fillPolygon({{-0.62F, -0.55F}, {0, 0.1F}, {-0.68F, 0.32F}});
    canvas.withColour(IM_COL32(255, 226, 130, 255)).fillTeardrop({0, -0.1F}, {0, 0.58F}, 0.33F);
}

void drawEye(const IconCanvas& canvas) {
    canvas.list.PathLineTo(canvas.toScreen({-1, 0}));
    canvas.list.PathBezierQuadraticCurveTo(canvas.toScreen({0, -1.25F}), canvas.toScreen({1, 0}),
                                           10);
    canvas.strokePath();
    canvas.list.PathLineTo(canvas.toScreen({-1, 0}));
    canvas.list.PathBezierQuadraticCurveTo(canvas.toScreen({0, 1.25F}), canvas.toScreen({1, 0}),
                                           10);
    canvas.strokePath();
    canvas.list.AddCircleFilled(canvas.origin, 0.33F * canvas.radius, canvas.colour);
}

void drawBerm(const IconCanvas& canvas) {
    canvas.fillPolygon({{-0.4F, -0.65F}, {0.4F, -0.65F}, {0.68F, -0.05F}, {-0.68F, -0.05F}});
    canvas.fillPolygon({{-0.75F, 0.1F}, {0.75F, 0.1F}, {1.08F, 0.8F}, {-1.08F, 0.8F}});
}

void drawBell(const IconCanvas& canvas) {
    canvas.fillCircle({0, -0.85F}, 0.18F);
    canvas.fillDome({0, -0.2F}, 0.58F);
    canvas.fillPolygon({{-0.58F, -0.24F}, {0.58F, -0.24F}, {0.72F, 0.45F}, {-0.72F, 0.45F}});
    canvas.fillRect({-0.92F, 0.4F}, {0.92F, 0.62F});
    canvas.fillCircle({0, 0.85F}, 0.2F);
}

void drawWheat(const IconCanvas& canvas) {
    canvas.drawLine({0, -0.4F}, {0, 1.05F}, 0.14F);
    canvas.fillLeaf({0, -0.35F}, {0, -1.1F});
    for (const float y : {-0.15F, 0.3F, 0.75F}) {
        canvas.fillLeaf({0, y}, {-0.65F, y - 0.55F});
        canvas.fillLeaf({0, y}, {0.65F, y - 0.55F});
    }
}

void drawSapling(const IconCanvas& canvas) {
    canvas.drawLine({0, -0.2F}, {0, 0.9F}, 0.16F);
    canvas.fillLeaf({0, 0.25F}, {-0.95F, -0.5F});
    canvas.fillLeaf({0, -0.1F}, {0.9F, -1});
    canvas.fillRect({-0.7F, 0.8F}, {0.7F, 1});
}

void drawBrokenHouse(const IconCanvas& canvas) {
    canvas.fillPolygon({{0, -1.05F}, {1.08F, -0.05F}, {-1.08F, -0.05F}});
    canvas.fillRect({-0.74F, -0.15F}, {0.74F, 0.92F});
    for (const ImVec2 bend : {ImVec2(0.3F, -0.85F), {-0.15F, -0.15F}, {0.25F, 0.2F}, {-0.15F, 1}})
        canvas.list.PathLineTo(canvas.toScreen(bend));
    canvas.withColour(colours::kBar).strokePath();
}

void drawDeadTree(const IconCanvas& canvas) {
    canvas.fillPolygon({{-0.08F, -1.05F}, {0.08F, -1.05F}, {0.24F, 0.9F}, {-0.24F, 0.9F}});
    canvas.drawLine({0, 0.3F}, {-0.8F, -0.4F});
    canvas.drawLine({-0.5F, -0.15F}, {-0.5F, -0.75F}, 0.14F);
    canvas.drawLine({0, -0.1F}, {0.75F, -0.75F});
    canvas.drawLine({0.35F, -0.4F}, {0.9F, -0.25F}, 0.14F);
    canvas.fillRect({-0.7F, 0.82F}, {0.7F, 1.02F});
}

void drawBeaver(const IconCanvas& canvas) {
    canvas.fillCircle({-0.68F, -0.68F}, 0.3F);
    canvas.fillCircle({0.68F, -0.68F}, 0.3F);
    canvas.fillCircle({0, -0.02F}, 0.88F);
    const IconCanvas dark = canvas.withColour(colours::kBar);
    dark.fillCircle({-0.38F, -0.28F}, 0.14F);
    dark.fillCircle({0.38F, -0.28F}, 0.14F);
    dark.fillPolygon({{-0.26F, -0.02F}, {0.26F, -0.02F}, {0, 0.28F}});
    dark.fillRect({-0.4F, 0.36F}, {0.4F, 1});
    const IconCanvas teeth = canvas.withColour(IM_COL32_WHITE);
    teeth.fillRect({-0.3F, 0.46F}, {-0.04F, 1.05F});
    teeth.fillRect({0.04F, 0.46F}, {0.3F, 1.05F});
}

void drawAshHeap(const IconCanvas& canvas) {
    canvas.fillPolygon({{-0.2F, -0.12F}, {0.2F, -0.12F}, {1.05F, 0.8F}, {-1.05F, 0.8F}});
    canvas.fillCircle({-0.6F, -0.35F}, 0.15F);
    canvas.fillCircle({0.05F, -0.75F}, 0.18F);
    canvas.fillCircle({0.65F, -0.42F}, 0.14F);
}

void drawAxe(const IconCanvas& canvas) {
    canvas.drawLine({-0.75F, 1}, {0.3F, -0.95F}, 0.22F);
    canvas.fillPolygon({{0.05F, -0.9F}, {1.05F, -0.6F}, {0.6F, 0.25F}, {-0.2F, -0.45F}});
}

void drawWind(const IconCanvas& canvas) {
    for (const ImVec2 curl : {ImVec2(0.15F, -0.72F), {0.68F, -0.28F}, {0.25F, 0.2F}}) {
        canvas.list.PathLineTo(canvas.toScreen({-1, curl.y + 0.28F}));
        canvas.list.PathArcTo(canvas.toScreen(curl), 0.28F * canvas.radius, kPi / 2, -0.7F * kPi,
                              10);
        canvas.strokePath();
    }
}

void drawCrate(const IconCanvas& canvas) {
    canvas.list.PathRect(canvas.toScreen({-0.8F, -0.8F}), canvas.toScreen({0.8F, 0.8F}));
    canvas.strokePath(ImDrawFlags_Closed);
    canvas.drawLine({-0.8F, -0.8F}, {0.8F, 0.8F});
    canvas.drawLine({0.8F, -0.8F}, {-0.8F, 0.8F});
}

void drawRipple(const IconCanvas& canvas) {
    canvas.fillCircle({0, 0}, 0.2F);
    for (const float size : {0.58F, 1.0F})
        canvas.list.AddCircle(canvas.origin, size * canvas.radius, canvas.colour, 0,
                              0.15F * canvas.radius);
}

void drawPlay(const IconCanvas& canvas) {
    canvas.fillPolygon({{-0.65F, -0.9F}, {0.9F, 0}, {-0.65F, 0.9F}});
}

void drawPause(const IconCanvas& canvas) {
    canvas.fillRect({-0.75F, -0.85F}, {-0.2F, 0.85F});
    canvas.fillRect({0.2F, -0.85F}, {0.75F, 0.85F});
}

void drawStep(const IconCanvas& canvas) {
    canvas.fillPolygon({{-0.8F, -0.8F}, {0.4F, 0}, {-0.8F, 0.8F}});
    canvas.fillRect({0.45F, -0.8F}, {0.8F, 0.8F});
}

void drawReset(const IconCanvas& canvas) {
    canvas.list.PathArcTo(canvas.origin, 0.8F * canvas.radius, -0.8F * kPi, 0.85F * kPi, 20);
    canvas.strokePath();
    canvas.fillPolygon({{-1, -0.95F}, {-0.2F, -0.15F}, {-1, -0.15F}});
}

void drawDrop(const IconCanvas& canvas) {
    canvas.fillTeardrop({0, -1}, {0, 0.32F}, 0.66F);
}

void drawTree(const IconCanvas& canvas) {
    canvas.fillPolygon({{0, -1.05F}, {0.58F, -0.1F}, {-0.58F, -0.1F}});
    canvas.fillPolygon({{0, -0.55F}, {0.82F, 0.6F}, {-0.82F, 0.6F}});
    canvas.fillRect({-0.14F, 0.5F}, {0.14F, 1});
}

void drawSpade(const IconCanvas& canvas) {
    canvas.fillRect({-0.36F, -1}, {0.36F, -0.78F});
    canvas.fillRect({-0.1F, -0.9F}, {0.1F, 0.1F});
    canvas.fillPolygon({{-0.52F, 0}, {0.52F, 0}, {0.48F, 0.62F}, {0, 1.05F}, {-0.48F, 0.62F}});
}

void drawCross(const IconCanvas& canvas) {
    canvas.drawLine({-0.7F, -0.7F}, {0.7F, 0.7F}, 0.28F);
    canvas.drawLine({0.7F, -0.7F}, {-0.7F, 0.7F}, 0.28F);
}

void drawBall(const IconCanvas& canvas) {
    canvas.fillCircle({0, 0}, 0.85F);
}

void drawSwatch(const IconCanvas& canvas) {
    canvas.fillRect({-0.85F, -0.85F}, {0.85F, 0.85F});
}

/// In the order of Icon.
constexpr std::array kIconFunctions = {
    drawPlay,    drawPause, drawStep,        drawReset,    drawEye,    drawFlame,
    drawDrop,    drawTree,  drawSpade,       drawBerm,     drawBell,   drawWheat,
    drawSapling, drawCross, drawBrokenHouse, drawDeadTree, drawBeaver, drawAshHeap,
    drawAxe,     drawWind,  drawCrate,       drawBall,     drawRipple, drawSwatch};
static_assert(kIconFunctions.size() == static_cast<std::size_t>(Icon::Swatch) + 1);

} // namespace

void drawIcon(Icon icon, const ImVec2& origin, float radius, std::uint32_t colour) {
    const IconCanvas canvas = {*ImGui::GetWindowDrawList(), origin, radius, colour};
    kIconFunctions.at(static_cast<std::size_t>(icon))(canvas);
}

} // namespace wildfire::viewer
