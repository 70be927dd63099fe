#include "render/water/flow_mesh.hpp"

#include "render/common/camera_basis.hpp"

#include <glm/packing.hpp>

#include <algorithm>

namespace wildfire::render {
namespace {

using glm::ivec2;

constexpr int kMaxFlowSamples = 1024; ///< Along each side. A larger body is subsampled.

/// Shallower water is drawn as damp ground.
constexpr int kMinDrawnDepth = 4 * FlowCell::kFilmDepth;

/// Calls `visit(position)` from `min` to `max`, both included, within a grid of `count`.
template <typename Visit>
void forEachInRect(ivec2 min, ivec2 max, ivec2 count, const Visit& visit) {
    for (int y = std::max(min.y, 0); y <= std::min(max.y, count.y - 1); ++y) {
        for (int x = std::max(min.x, 0); x <= std::min(max.x, count.x - 1); ++x)
            visit(ivec2(x, y));
    }
}

std::size_t getClampedIndex(ivec2 position, ivec2 count) {
    const ivec2 inside = glm::clamp(position, ivec2(0), count - 1);
    return inside.x + static_cast<std::size_t>(inside.y) * count.x;
}

vec3 getFlowCorner(const FlowingWater& flow) {
    return toGlm(toCameraSpace(flow.origin)) -
           vec3(0, static_cast<float>(flow.rows) * flow.cellSize, 0);
}

} // namespace

FlowMesh::FlowMesh(const FlowingWater& flow, bool isOnGrid)
    : id_(flow.id),
      corner_(getFlowCorner(flow)),
      cellCount_(flow.columns, flow.rows),
      cellSize_(flow.cellSize),
      isOnGrid_(isOnGrid),
      stride_((std::max(flow.columns, flow.rows) - 1) / kMaxFlowSamples + 1),
      sampleCount_((cellCount_ - 1) / stride_ + 1),
      vertexCount_(isOnGrid ? sampleCount_ + 1 : glm::max(sampleCount_, 2)),
      settings_(flow.settings),
      cellSamples_(static_cast<std::size_t>(sampleCount_.x) * sampleCount_.y),
      vertices_(static_cast<std::size_t>(vertexCount_.x) * vertexCount_.y) {
    cornerSamples_.resize(isOnGrid ? vertices_.size() : 0);
}

bool FlowMesh::matches(const FlowingWater& flow, bool isOnGrid) const {
    return id_ == flow.id && corner_ == getFlowCorner(flow) &&
           cellCount_ == ivec2(flow.columns, flow.rows) && cellSize_ == flow.cellSize &&
           isOnGrid_ == isOnGrid && settings_.foamSpeed == flow.settings.foamSpeed;
}

FlowMesh::Sample FlowMesh::makeSample(const FlowCell& cell, std::int32_t groundUnderSolids) const {
    const auto toMetres = [](std::int32_t units) {
        return static_cast<float>(units) / FlowCell::kUnitsPerMetre;
    };
    const float ground = corner_.z + toMetres(cell.ground);
    return {.ground = ground,
            .solidHeight = toMetres(cell.ground - groundUnderSolids),
            .level = ground + toMetres(cell.depth),
            .velocity = {toMetres(cell.velocityX), -toMetres(cell.velocityZ)},
            .contamination = static_cast<float>(cell.contamination) /
                             static_cast<float>(FlowCell::kFullContamination),
            .isWet = cell.depth >= kMinDrawnDepth,
            .isDamp = cell.depth > 0};
}

/// The mean of the wet cells around a corner. It stays over each of their beds, so that water that
/// falls down a step slopes over the lower cell.
FlowMesh::Sample FlowMesh::getCornerSample(ivec2 vertex) const {
    constexpr float kClearance = 0.02F; // Cells.
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    Sample corner = {.ground = kInfinity};
    float wetCount = 0;
    float minLevel = -kInfinity;
    float lowestDryGround = kInfinity;
    forEachInRect(vertex - 1, vertex, sampleCount_, [&](ivec2 position) {
        const Sample& cell = cellSamples_[getClampedIndex(position, sampleCount_)];
        corner.ground = std::min(corner.ground, cell.ground);
        if (!cell.isWet) {
            lowestDryGround = std::min(lowestDryGround, cell.ground);
            return;
        }
        ++wetCount;
        corner.level += cell.level;
        corner.velocity += cell.velocity;
        corner.contamination += cell.contamination;
        minLevel = std::max(minLevel, std::min(cell.level, cell.ground + kClearance * cellSize_));
    });
    corner.isWet = wetCount > 0;
    if (corner.isWet) {
        corner.level = std::max(std::min(corner.level / wetCount, lowestDryGround), minLevel);
        corner.velocity /= wetCount;
        corner.contamination /= wetCount;
    }
    return corner;
}

/// A dry vertex continues the water beside it, which then meets a bank without bending.
FlowVertex FlowMesh::makeVertex(ivec2 vertex) const {
    const auto getSample = [&](ivec2 position) -> const Sample& {
        return isOnGrid_ ? cornerSamples_[getClampedIndex(position, vertexCount_)]
                         : cellSamples_[getClampedIndex(position, sampleCount_)];
    };
    Sample sample = getSample(vertex);
    const float drawnGround = sample.ground - sample.solidHeight;
    if (!sample.isWet) {
        sample.level = drawnGround;
        sample.velocity = {};
        float nearestDistance = 2;
        forEachInRect(vertex - 1, vertex + 1, vertexCount_, [&](ivec2 position) {
            const Sample& other = getSample(position);
            const float distance = glm::length(vec2(position - vertex));
            if (other.isWet && distance < nearestDistance) {
                nearestDistance = distance;
                sample.level = std::min(sample.ground, other.level);
                sample.velocity = other.velocity;
                sample.contamination = other.contamination;
            }
        });
    }
    const float foam = getFlowFoam(settings_, glm::length(sample.velocity));
    return {drawnGround, sample.level, glm::packHalf2x16(sample.velocity),
            glm::packUnorm4x8({sample.isWet, sample.contamination, sample.isDamp, foam})};
}

bool FlowMesh::update(const WaterSim& sim) {
    ivec2 min = sampleCount_;
    ivec2 max(-1);
    const std::span<const flow::CoveredCell> coveredCells = water::getCoveredCells(sim, id_);
    reader_.forEachChangedCell(sim, id_, [&](int column, int row, const FlowCell& cell) {
        const ivec2 position(column, cellCount_.y - 1 - row);
        if (position % stride_ != ivec2(0))
            return;
        const auto index = static_cast<std::uint32_t>(row * cellCount_.x + column);
        const auto covered =
            std::ranges::lower_bound(coveredCells, index, {}, &flow::CoveredCell::index);
        const bool isCovered = covered != coveredCells.end() && covered->index == index;
        cellSamples_[getClampedIndex(position / stride_, sampleCount_)] =
            makeSample(cell, isCovered ? covered->ground : cell.ground);
        min = glm::min(min, position / stride_);
        max = glm::max(max, position / stride_);
    });
    if (max.x < 0)
        return false;
    if (isOnGrid_) {
        forEachInRect(min, max + 1, vertexCount_, [&](ivec2 vertex) {
            cornerSamples_[getClampedIndex(vertex, vertexCount_)] = getCornerSample(vertex);
        });
    }
    forEachInRect(min - 1, max + 2, vertexCount_, [&](ivec2 vertex) {
        vertices_[getClampedIndex(vertex, vertexCount_)] = makeVertex(vertex);
    });
    heightRange_ = vec2(vertices_.front().ground);
    for (const FlowVertex& vertex : vertices_)
        heightRange_ = {std::min(heightRange_.x, vertex.ground),
                        std::max({heightRange_.y, vertex.ground, vertex.level})};
    return true;
}

vec2 FlowMesh::getHalfSize() const {
    return vec2(isOnGrid_ ? cellCount_ : glm::max(cellCount_ - 1, 1)) * (cellSize_ / 2);
}

void FlowMesh::setGeometry(WaterMesh& mesh) const {
    const vec2 halfSize = getHalfSize();
    const float baseThickness = 0.06F * std::min(halfSize.x, halfSize.y);
    mesh.centre = {vec2(corner_) + vec2(cellCount_) * (cellSize_ / 2),
                   heightRange_.x - baseThickness};
    mesh.halfX = halfSize.x;
    mesh.halfY = halfSize.y;
    mesh.axisX = mesh.perX = {1, 0, 0};
    mesh.axisY = mesh.perY = {0, 1, 0};
    mesh.perZ = {0, 0, 1};
    mesh.vertexColumns = vertexCount_.x;
    mesh.vertexRows = vertexCount_.y;
    // On a grid, the water continues under the rounded edges of its banks.
    mesh.minCoverage = isOnGrid_ ? 0.6F : 0.02F;
}

/// Of the ground and the water. `position` runs from -1 to 1 over the outline.
vec2 FlowMesh::getHeights(vec2 position) const {
    const vec2 onGrid = (position + 1.0F) / 2.0F * vec2(vertexCount_ - 1);
    const auto load = [&](int x, int y) {
        const FlowVertex& vertex =
            vertices_[getClampedIndex(ivec2(onGrid) + ivec2(x, y), vertexCount_)];
        return vec2(vertex.ground, vertex.level);
    };
    const vec2 along = glm::fract(onGrid);
    return glm::mix(glm::mix(load(0, 0), load(1, 0), along.x),
                    glm::mix(load(0, 1), load(1, 1), along.x), along.y);
}

std::optional<FlowHit> FlowMesh::intersect(vec3 origin, vec3 direction) const {
    constexpr int kStepsPerVertex = 8;
    constexpr float kMinPickedDepth = 1e-3F;
    const vec2 halfSize = getHalfSize();
    const vec2 centre = vec2(corner_) + vec2(cellCount_) * (cellSize_ / 2);
    const vec3 inverse = 1.0F / (direction + vec3(1e-20F));
    const vec3 toMin = (vec3(centre - halfSize, heightRange_.x - cellSize_) - origin) * inverse;
    const vec3 toMax = (vec3(centre + halfSize, heightRange_.y) - origin) * inverse;
    const vec3 entries = glm::min(toMin, toMax);
    const vec3 exits = glm::max(toMin, toMax);
    const float entry = std::max({entries.x, entries.y, entries.z, 0.0F});
    const float exit = std::min({exits.x, exits.y, exits.z});
    const int stepCount = kStepsPerVertex * (vertexCount_.x + vertexCount_.y);
    for (int step = 0; step <= stepCount && entry <= exit; ++step) {
        const float distance =
            glm::mix(entry, exit, static_cast<float>(step) / static_cast<float>(stepCount));
        const vec3 point = origin + direction * distance;
        const vec2 position = glm::clamp((vec2(point) - centre) / halfSize, -1.0F, 1.0F);
        const vec2 heights = getHeights(position);
        const bool isWet = heights.y - heights.x > kMinPickedDepth;
        const int surface = isWet ? 1 : 0;
        if (point.z > heights[surface] || (!isWet && isOnGrid_))
            continue;
        const auto getSlope = [&](vec2 axis) {
            const vec2 offset = axis * cellSize_ / halfSize;
            return (getHeights(glm::min(position + offset, 1.0F)) -
                    getHeights(glm::max(position - offset, -1.0F)))[surface] /
                   (2 * cellSize_);
        };
        return FlowHit{distance, glm::normalize(vec3(-getSlope({1, 0}), -getSlope({0, 1}), 1)),
                       isWet ? std::optional(id_) : std::nullopt};
    }
    return std::nullopt;
}

} // namespace wildfire::render
