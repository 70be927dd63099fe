#include "cli/preview.hpp"
#include "cli/solvers.hpp"
#include "cli/water/flow_preview.hpp"

#include "base/fields.hpp"
#include "water/floater_shape.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace wildfire::cli {
namespace {

constexpr PreviewSymbol kChartEmpty = {" ", kFaint, ""};
constexpr PreviewSymbol kChartWater = {"~", "38;5;33", "water"};
constexpr PreviewSymbol kChartSolid = {"#", "38;5;137", "static"};
constexpr PreviewSymbol kChartFloater = {"o", "1;38;5;214", "rigid body"};
constexpr PreviewSymbol kChartEmitter = {"*", "1;38;5;196", "emitter"};

/// A character map of the 3D objects from above, or of the 2D objects from the side.
class Chart {
public:
    /// The triangles of a mesh that lie below `waterLevel` are left out.
    Chart(bool isPlanar, std::optional<float> waterLevel)
        : isPlanar_(isPlanar), waterLevel_(waterLevel) {}

    /// Later hulls cover earlier ones. `parent` is the pose of the body that owns the hull.
    void add(const Hull& hull, const PreviewSymbol& symbol, const Motion& parent = {}) {
        using namespace water;
        if (isPlanar(hull.shape) != isPlanar_)
            return;
        if (hull.shape != HullShape::Mesh)
            return addPart(makeHullPart(hull), symbol, parent);
        const Matrix axes = toMatrix(hull.transform, false);
        for (std::size_t first = 0; first < hull.triangles.size(); first += 3) {
            const Vector3 origin = hull.points[hull.triangles[first]];
            const ConvexMesh triangle = {{hull.points[hull.triangles[first + 1]] - origin,
                                          hull.points[hull.triangles[first + 2]] - origin}};
            const Part part = {PartKind::Mesh, 0, hull.transform.position + axes * origin, axes,
                               std::make_shared<ConvexMesh>(triangle)};
            if (getPartBounds(part).maxCorner.y >= waterLevel_)
                addPart(part, symbol, parent);
        }
    }

    void addPart(const water::Part& part, const PreviewSymbol& symbol, const Motion& parent) {
        using namespace water;
        const Matrix rotation = toMatrix(parent.rotation);
        Outline outline = {.centre = project(parent.position + rotation * part.centre),
                           .symbol = &symbol};
        for (int side = 0; side < kSides; ++side) {
            const auto [right, down] = getDirection(side);
            const Vector3 direction =
                isPlanar_ ? Vector3{right, -down, 0} : Vector3{right, 0, down};
            outline.supports[side] =
                getSupportDistance(part, multiplyTransposed(rotation, direction));
        }
        const auto [x, y] = outline.centre;
        extend(bounds_, {x + outline.supports[0], y + outline.supports[kSides / 4]});
        extend(bounds_, {x - outline.supports[kSides / 2], y - outline.supports[3 * kSides / 4]});
        outlines_.push_back(outline);
    }

    std::string draw(const Console& console) const {
        constexpr int kMaxRows = 24;
        if (outlines_.empty())
            return {};
        const int maxColumns = std::clamp(console.width().value_or(80) - 1, 8, 100);
        const Vector2 size = {bounds_.maxCorner.x - bounds_.minCorner.x,
                              bounds_.maxCorner.y - bounds_.minCorner.y};
        // A character is about twice as tall as it is wide.
        const float step =
            std::max(size.x / static_cast<float>(maxColumns), size.y / (2 * kMaxRows));
        std::string text = formatText("\n{}; a character is {:.3g} m wide\n\n",
                                      isPlanar_ ? "From the side: x is right, y is up"
                                                : "From above: x is right, z is down",
                                      step);
        for (int row = 0; row < countCharacters(size.y, 2 * step, kMaxRows); ++row) {
            for (int column = 0; column < countCharacters(size.x, step, maxColumns); ++column) {
                const PreviewSymbol& symbol =
                    findSymbol({bounds_.minCorner.x + (static_cast<float>(column) + 0.5F) * step,
                                bounds_.minCorner.y + (static_cast<float>(row) + 0.5F) * 2 * step},
                               step);
                text += symbol.format(console);
            }
            text += '\n';
        }
        return text;
    }

private:
    static constexpr int kSides = 16;

    /// A convex shape's projection, as its support distance in each direction.
    struct Outline {
        Vector2 centre;
        std::array<float, kSides> supports = {};
        const PreviewSymbol* symbol;
    };

    static Vector2 getDirection(int side) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / kSides;
        return {std::cos(angle), std::sin(angle)};
    }

    static int countCharacters(float length, float step, int maxCount) {
        return step > 0 ? std::clamp(static_cast<int>(std::lround(length / step)), 1, maxCount) : 1;
    }

    Vector2 project(Vector3 point) const { return {point.x, isPlanar_ ? -point.y : point.z}; }

    /// An outline always covers the character that contains its centre, however small it is.
    static bool covers(const Outline& outline, Vector2 point, float step) {
        const Vector2 offset = {point.x - outline.centre.x, point.y - outline.centre.y};
        if (std::abs(offset.x) <= step / 2 && std::abs(offset.y) <= step)
            return true;
        for (int side = 0; side < kSides; ++side) {
            const Vector2 direction = getDirection(side);
            if (offset.x * direction.x + offset.y * direction.y > outline.supports[side])
                return false;
        }
        return true;
    }

    const PreviewSymbol& findSymbol(Vector2 point, float step) const {
        const auto top =
            std::find_if(outlines_.rbegin(), outlines_.rend(),
                         [&](const Outline& outline) { return covers(outline, point, step); });
        return top == outlines_.rend() ? kChartEmpty : *top->symbol;
    }

    bool isPlanar_;
    std::optional<float> waterLevel_;
    std::vector<Outline> outlines_;
    Bounds bounds_ = water::makeEmptyBounds();
};

Hull makeFootprint(const WaterBody& body) {
    constexpr std::array kShapes = {HullShape::Box, HullShape::Cylinder, HullShape::Rectangle,
                                    HullShape::Circle};
    constexpr float kThickness = 0.01F;
    const auto [width, length] = body.size;
    return {.shape = kShapes[static_cast<std::size_t>(body.shape)],
            .size = isPlanar(body.shape) ? Vector3{width, length, 1}
                                         : Vector3{width, kThickness, length},
            .transform = body.transform};
}

std::string drawChart(const WaterScene& scene, bool isPlanar, const Console& console) {
    const std::vector<WaterBody>& bodies = scene.content.bodies;
    Chart chart(isPlanar,
                bodies.empty() ? std::nullopt : std::optional(bodies[0].transform.position.y));
    for (const WaterBody& body : bodies) {
        if (!body.removed)
            chart.add(makeFootprint(body), kChartWater);
    }
    for (const WaterSolid& solid : scene.content.solids) {
        if (solid.colour.alpha > 0)
            chart.add(solid.hull, kChartSolid);
    }
    for (const Floater& floater : scene.content.floaters) {
        for (const Hull& hull : floater.hulls)
            chart.add(hull, kChartFloater, floater.motion);
    }
    const auto addEmitter = [&](const WaterEmitter& emitter) {
        chart.add({emitter.planar ? HullShape::Circle : HullShape::Sphere, {0.1F, 0.1F, 0.1F}},
                  kChartEmitter, {emitter.position});
    };
    std::ranges::for_each(scene.content.emitters, addEmitter);
    std::ranges::for_each(scene.delayedEmitters, addEmitter, &DelayedEmitter::emitter);
    return chart.draw(console);
}

std::string describeWaterBody(const WaterBody& body) {

    const Vector3 scale = body.transform.scale;
    const bool planar = isPlanar(body.shape);
    return formatText("{}: a {} of {:g} x {:g} m, {:g} m deep; {} quality; {}; buoyancy {:g}\n",
                      escapeUnprintable(body.name),
                      kEnumNames<WaterShape>[static_cast<std::size_t>(body.shape)],
                      body.size.x * scale.x, body.size.y * (planar ? scale.y : scale.z),
                      body.depth * (planar ? 1 : scale.y),
                      kEnumNames<WaterQuality>[static_cast<std::size_t>(body.quality)],
                      kEnumNames<IdleMode>[static_cast<std::size_t>(body.idleMode)], body.buoyancy);
}

} // namespace

void previewWater(Input& input, SceneDescription& scene) {
    Console& console = input.console;
    const WaterScene& waterScene = scene.water().scene;
    std::string text = console.styled(kBold, describeScene(scene)) + "\n";
    text += drawFlowCharts(scene, console);
    if (waterScene.content.bodies.empty() && !waterScene.content.flows.empty())
        return console.print(text);
    for (const WaterBody& body : waterScene.content.bodies)
        text += describeWaterBody(body);
    text += drawChart(waterScene, false, console) + drawChart(waterScene, true, console);
    constexpr std::array kLegend = {kChartWater, kChartSolid, kChartFloater, kChartEmitter};
    console.print(text + formatLegend(kLegend, console));
}

} // namespace wildfire::cli
