#include "sand/bodies/body.hpp"

#include "base/checks.hpp"
#include "sand/cell.h"
#include "sand/state.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::sand {
namespace {

constexpr std::int64_t kTransformOne = 1 << BodyTransform::kFractionBits;
constexpr std::int64_t kQuarterTurn = 102944; ///< pi / 2, in units of 1 / kTransformOne.

/// Shapes are rasterised in units of 1/16 cell.
constexpr int kShapeUnits = 16;

/// Sums the Taylor series of the sine or the cosine of `angle`, from its term of `degree` 1 or 0.
int sumTaylorSeries(std::int64_t angle, int degree) {
    std::int64_t term = degree == 0 ? kTransformOne : angle;
    std::int64_t sum = 0;
    for (; term != 0; degree += 2) {
        sum += term;
        term =
            -term * angle * angle / (kTransformOne * kTransformOne * (degree + 1) * (degree + 2));
    }
    return static_cast<int>(sum);
}

struct RasterShape {
    SandId material;
    std::vector<SandPoint> points;
    std::int64_t radius;
};

RasterShape convertShape(const SandShape& shape, float cellSize, const SandMaterials& set) {
    requireRange("shape.material", shape.material, 0, std::ssize(set.materials) - 1);
    const SandMaterial& material = set.materials[shape.material];
    if (shape.material != kSandEmpty && material.phase != SandPhase::Solid)
        fail(ErrorCode::InvalidArgument, "shape.material is \"{}\", but must be a solid or empty",
             material.name);
    requireRange("the number of a shape's points", std::ssize(shape.points), 1,
                 SandShape::kMaxPoints);
    const float extent = cellSize * SandShape::kMaxExtent;
    requireRange("shape.radius", shape.radius, 0, extent);
    const auto toUnits = [&](float metres) {
        return static_cast<int>(std::lround(double{metres} / double{cellSize} * kShapeUnits));
    };
    RasterShape raster = {shape.material, {}, toUnits(shape.radius)};
    for (const auto [x, y] : shape.points) {
        requireRange("the x of a shape's point", x, shape.radius - extent, extent - shape.radius);
        requireRange("the y of a shape's point", y, shape.radius - extent, extent - shape.radius);
        raster.points.push_back({toUnits(x), toUnits(y)});
    }
    return raster;
}

/// By the even-odd rule.
bool shapeCovers(const RasterShape& shape, SandPoint point) {
    bool isInside = false;
    SandPoint from = shape.points.back();
    for (const SandPoint to : shape.points) {
        const std::int64_t edgeX = to.x - from.x;
        const std::int64_t edgeY = to.y - from.y;
        const std::int64_t x = point.x - from.x;
        const std::int64_t y = point.y - from.y;
        const std::int64_t across = (edgeX * y) - (edgeY * x);
        const std::int64_t along = (edgeX * x) + (edgeY * y);
        const std::int64_t lengthSquared = (edgeX * edgeX) + (edgeY * edgeY);
        const std::int64_t radiusSquared = shape.radius * shape.radius;
        if ((x * x) + (y * y) < radiusSquared ||
            (along > 0 && along < lengthSquared && across * across < radiusSquared * lengthSquared))
            return true;
        if ((from.y > point.y) != (to.y > point.y) && (edgeY > 0 ? across : -across) > 0)
            isInside = !isInside;
        from = to;
    }
    return isInside;
}

} // namespace

BodyTransform::BodyTransform(const Body& body, const BodyPose& pose) : position_(pose.position) {
    const int steps = body.getQuarterTurnSteps();
    quarterTurns_ = (pose.angleStep + (steps / 2)) / steps;
    const std::int64_t angle = (pose.angleStep - (quarterTurns_ * steps)) * kQuarterTurn / steps;
    sine_ = sumTaylorSeries(angle, 1);
    cosine_ = sumTaylorSeries(angle, 0);
    halfTangent_ = static_cast<int>(sine_ * kTransformOne / (kTransformOne + cosine_));
}

SandPoint BodyTransform::rotate(SandPoint vector) const {
    const SandPoint turned = applyQuarterTurns(vector);
    const std::int64_t x = turned.x;
    const std::int64_t y = turned.y;
    return {static_cast<int>(((cosine_ * x) - (sine_ * y)) / kTransformOne),
            static_cast<int>(((sine_ * x) + (cosine_ * y)) / kTransformOne)};
}

int computeRadius(std::span<const BodyCell> cells) {
    int radius = 0;
    for (const BodyCell& cell : cells) {
        const int x = std::max(cell.x + 1, -cell.x);
        const int y = std::max(cell.y + 1, -cell.y);
        while (radius * radius < (x * x) + (y * y))
            ++radius;
    }
    return radius;
}

void computeBoxes(Body& body) {
    std::vector<SandRect>& boxes = body.boxes;
    boxes.clear();
    for (auto first = body.cells.begin(); first != body.cells.end();) {
        SandRect run = {first->x, first->y, 0, 1};
        for (; first != body.cells.end() && first->y == run.y && first->x == run.x + run.width;
             ++first)
            ++run.width;
        // The boxes stay sorted by their bottom row, so only the last ones can be extended.
        auto above = boxes.rbegin();
        while (above != boxes.rend() && above->y + above->height >= run.y &&
               (above->x != run.x || above->width != run.width))
            ++above;
        if (above != boxes.rend() && above->y + above->height == run.y) {
            run = {run.x, above->y, run.width, above->height + 1};
            boxes.erase(std::next(above).base());
        }
        boxes.push_back(run);
    }
}

SandRect computeBounds(const Body& body, const BodyPose& pose) {
    const int radius = body.radius + 2; // The shears round three times.
    return {pose.position.x - radius, pose.position.y - radius, 2 * radius, 2 * radius};
}

std::vector<BodyCell> rasteriseShapes(std::span<const SandShape> shapes, float cellSize,
                                      const SandMaterials& set,
                                      std::span<const std::uint32_t> table, std::uint32_t seed) {
    std::vector<RasterShape> rasters;
    std::int64_t extent = 0;
    for (const SandShape& shape : shapes) {
        const RasterShape& raster = rasters.emplace_back(convertShape(shape, cellSize, set));
        for (const auto [x, y] : raster.points)
            extent = std::max(extent, std::max(std::abs(x), std::abs(y)) + raster.radius);
    }
    const int end = std::min(static_cast<int>(extent / kShapeUnits) + 1, SandShape::kMaxExtent);
    std::vector<BodyCell> cells;
    for (int y = -end; y < end; ++y) {
        for (int x = -end; x < end; ++x) {
            const SandPoint centre = {(x * kShapeUnits) + (kShapeUnits / 2),
                                      (y * kShapeUnits) + (kShapeUnits / 2)};
            SandId material = kSandEmpty;
            for (const RasterShape& raster : rasters)
                material = shapeCovers(raster, centre) ? raster.material : material;
            if (material != kSandEmpty)
                cells.push_back(
                    {.x = static_cast<std::int16_t>(x),
                     .y = static_cast<std::int16_t>(y),
                     .word = packWord(initialCell(material, x, y, seed),
                                      getInitialState(table[kProductsStart + material]))});
        }
    }
    if (cells.empty())
        fail(ErrorCode::InvalidArgument, "the {} shapes cover the centre of no cell of {} m",
             shapes.size(), cellSize);
    return cells;
}

} // namespace wildfire::sand
