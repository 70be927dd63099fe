#include "water/body_grid.hpp"

#include "water/portable_math.hpp"

#include <wildfire/water.hpp>

namespace wildfire::water {
namespace {

/// The scheme is stable while the two stiffnesses sum to less than 1. The margin is for links.
constexpr double kMaxStiffness = 0.8;

/// Above this, ripples are slowed instead. Only a tiny, deep body on a fine grid reaches it.
constexpr std::uint32_t kMaxSubsteps = 63;

/// The minimum width of the absorbing layer along a coast.
constexpr float kMinAbsorbingCells = 6;
constexpr double kMaxFriction = 0.9;

/// The vertical speeds, in m/s, at which foam starts and saturates.
constexpr double kFoamStartSpeed = 0.8;
constexpr double kFullFoamSpeed = 4;

/// Idle waves are attenuated within this fraction of their length from a solid.
constexpr float kShelterWidthPerWaveLength = 0.25F;

constexpr float kUnboundedLength = 1e9F;

LinearFunction makeLinearFunction(Vector3 position, float value, float perX, float perZ) {
    return {perX, perZ, value - perX * position.x - perZ * position.z};
}

void setFootprint3D(BodyGrid& grid, const Matrix& half) {
    const Vector3 centre = grid.centre;
    const float area = half.x.x * half.z.z - half.x.z * half.z.x;
    const LinearFunction u = makeLinearFunction(centre, 0, half.z.z / area, -half.z.x / area);
    const LinearFunction v = makeLinearFunction(centre, 0, -half.x.z / area, half.x.x / area);
    const LinearFunction top =
        makeLinearFunction(centre, centre.y, u.perX * half.x.y + v.perX * half.z.y,
                           u.perZ * half.x.y + v.perZ * half.z.y);
    grid.params.footprint = {u, length(half.x), v, length(half.z), top, 0, top, 1};
    grid.u.direction = normalizeOr(half.x, {});
    grid.v.direction = normalizeOr(half.z, {});
    const Vector3 halfExtent = absolute(half.x) + absolute(half.z);
    grid.bounds = {centre - halfExtent - Vector3{0, grid.params.depth, 0}, centre + halfExtent};
}

/// The upper of the two edges parallel to `edge`, or nothing if they are vertical.
std::optional<LinearFunction> findUpperEdge(Vector3 centre, Vector3 edge, Vector3 across) {
    constexpr float kMaxSlope = 1e3F;
    if (std::abs(edge.x) * kMaxSlope < std::abs(edge.y))
        return std::nullopt;
    const float slope = edge.y / edge.x;
    return makeLinearFunction(centre, centre.y + std::abs(across.y - slope * across.x), slope, 0);
}

void setFootprint2D(BodyGrid& grid, const Matrix& half) {
    const Vector3 centre = grid.centre;
    Footprint& footprint = grid.params.footprint;
    Vector3 halfExtent = absolute(half.x) + absolute(half.y);
    if (grid.isRound()) {
        halfExtent.x = length({half.x.x, half.y.x, 0});
        const float slope =
            (half.x.x * half.x.y + half.y.x * half.y.y) / (halfExtent.x * halfExtent.x);
        footprint.top = makeLinearFunction(centre, centre.y, slope, 0);
        footprint.otherTop = footprint.top;
        footprint.arc = std::abs(cross(half.x, half.y).z) / halfExtent.x;
    } else {
        const std::optional<LinearFunction> one = findUpperEdge(centre, half.x, half.y);
        const std::optional<LinearFunction> other = findUpperEdge(centre, half.y, half.x);
        footprint.top = one.value_or(other.value_or(LinearFunction{}));
        footprint.otherTop = other.value_or(footprint.top);
    }
    footprint.u = makeLinearFunction(centre, 0, 1 / halfExtent.x, 0);
    footprint.halfWidth = halfExtent.x;
    footprint.halfLength = kUnboundedLength;
    footprint.blendWidth = 1;
    grid.u.direction = {1, 0, 0};
    grid.bounds = {centre - halfExtent, centre + halfExtent};
}

/// The sum of the stiffnesses, if a tick were one substep.
double getTickStiffness(const BodyGrid& grid, float gravity) {
    const double u = grid.u.perMetre;
    const double v = grid.v.perMetre;
    return double{gravity} * grid.params.depth * (u * u + v * v) /
           (kWaterTicksPerSecond * kWaterTicksPerSecond);
}

float getAbsorbingWidth(const Coastline& coastline, const Axis& axis) {
    return std::max(coastline.cutoffSoftness, kMinAbsorbingCells * axis.cellSize);
}

/// Friction per crossing of the absorbing layer, at `relativeDistance` layer widths from the coast.
/// It rises linearly across the layer, so that a reflected wave keeps about waveReflection of its
/// height. Wave damping adds a layer twice as wide.
float getRelativeFriction(const Coastline& coastline, float relativeDistance) {
    const float reflection = coastline.waveReflection;
    const float absorption = 6 * (1 - reflection) / (1 + 2.5F * reflection);
    return absorption * std::max(1 - relativeDistance, 0.0F) +
           coastline.waveDamping * std::max(1 - relativeDistance / 2, 0.0F);
}

std::uint32_t getFrictionScale(const BodyGrid& grid, const Coastline& coastline, const Axis& axis) {
    if (axis.perMetre == 0)
        return 0;
    const double crossings =
        std::sqrt(axis.stiffness) * axis.cellSize / getAbsorbingWidth(coastline, axis);
    const double maxFriction =
        std::min(crossings * getRelativeFriction(coastline, 0), kMaxFriction);
    return static_cast<std::uint32_t>(maxFriction * ~grid.step.dampingLoss / kFullFriction);
}

void setFoamParams(BodyGrid& grid) {
    constexpr double kFullDrift = 1 << 15;
    constexpr double kMaxGain = 0xffff;
    const double unitsPerSpeed =
        double{kHeightUnitsPerMetre} / kWaterTicksPerSecond / grid.substeps;
    const double gain = 256.0 * kFullFoam / ((kFullFoamSpeed - kFoamStartSpeed) * unitsPerSpeed);
    grid.step.foamThreshold = static_cast<std::uint32_t>(kFoamStartSpeed * unitsPerSpeed);
    grid.step.foamGain = static_cast<std::uint32_t>(std::min(gain * grid.foamStrength, kMaxGain));

    const Vector3 flow = {grid.params.flowX, grid.params.flowY, grid.params.flowZ};
    const double u = dot(flow, grid.u.direction) * grid.u.perMetre / kWaterTicksPerSecond;
    const double v = dot(flow, grid.v.direction) * grid.v.perMetre / kWaterTicksPerSecond;
    const double scale = kFullDrift / std::max(1.0, std::abs(u) + std::abs(v));
    grid.step.driftU = static_cast<int>(u * scale);
    grid.step.driftV = static_cast<int>(v * scale);
}

} // namespace

Vector3 BodyGrid::getCellPosition(int column, int row) const {
    const auto offset = [](int cell, std::uint32_t count, const Axis& axis) {
        const float cells = static_cast<float>(cell) + 0.5F - static_cast<float>(count) / 2;
        return axis.direction * (cells * axis.cellSize);
    };
    const Vector3 position =
        centre + offset(column, params.columns, u) + offset(row, params.rows, v);
    return {position.x, restHeight(params.footprint, position.x, position.z), position.z};
}

Vector2 BodyGrid::getOutlineSlope(float x, float z) const {
    constexpr float kMinRadicand = 1e-3F;
    const Footprint& footprint = params.footprint;
    const bool isFirst =
        evaluateLinear(footprint.top, x, z) <= evaluateLinear(footprint.otherTop, x, z);
    const float atU = evaluateLinear(footprint.u, x, z);
    const float curve = -atU / std::sqrt(std::max(1 - atU * atU, kMinRadicand));
    return {(isFirst ? footprint.top : footprint.otherTop).perX +
                footprint.arc * curve * footprint.u.perX,
            0};
}

float BodyGrid::getShoreDistance(float atU, float atV) const {
    if (shore.empty())
        return kOpenWater;
    const Vector2 cell = toCellCoordinates(atU, atV);
    const float x = std::clamp(cell.x, 0.0F, static_cast<float>(params.columns - 1));
    const float y = std::clamp(cell.y, 0.0F, static_cast<float>(params.rows - 1));
    const auto column = static_cast<std::uint32_t>(x);
    const auto row = static_cast<std::uint32_t>(y);
    const auto along = [&](std::uint32_t line) {
        const float left = shore[line * params.columns + column];
        const float right = shore[line * params.columns + std::min(column + 1, params.columns - 1)];
        return left + (right - left) * (x - static_cast<float>(column));
    };
    const float low = along(row);
    return low + (along(std::min(row + 1, params.rows - 1)) - low) * (y - static_cast<float>(row));
}

BodyGrid makeBodyGrid(const WaterBody& body, float gravity, std::uint32_t firstCell) {
    const bool planar = isPlanar(body.shape);
    BodyGrid grid = {.planar = planar,
                     .centre = flatten(body.transform.position, planar),
                     .collision = body.collision,
                     .buoyancy = body.buoyancy,
                     .drag = body.drag,
                     .wakeStrength = body.wakeStrength,
                     .foamStrength = body.foamStrength,
                     .waveNumber = kTurn / body.waveLength};
    BodyParams& params = grid.params;
    params.firstCell = firstCell;
    params.columns = getWaterTier(body.quality).gridSide;
    params.rows = planar ? 1 : params.columns;
    params.isRound = body.shape == WaterShape::Cylinder || body.shape == WaterShape::Circle ? 1 : 0;
    params.depth = body.depth * (planar ? 1 : std::abs(body.transform.scale.y));
    params.waveTransfer = body.link.waveTransfer;
    params.flowTransfer = body.link.flowTransfer;
    params.waveDamping = body.coastline.waveDamping;
    params.shelterWidth = std::min(kShelterWidthPerWaveLength * body.waveLength, kOpenWater);

    const Matrix axes = toMatrix(body.transform, planar);
    (planar ? setFootprint2D : setFootprint3D)(
        grid, scaleColumns(axes, Vector3{body.size.x, body.size.y, body.size.y} * 0.5F));
    grid.u.cellSize = 2 * params.footprint.halfWidth / static_cast<float>(params.columns);
    grid.u.perMetre = 1 / grid.u.cellSize;
    grid.v.cellSize = planar ? grid.u.cellSize
                             : 2 * params.footprint.halfLength / static_cast<float>(params.rows);
    grid.v.perMetre = planar ? 0 : 1 / grid.v.cellSize;

    const Vector3 flow = normalizeOr(axes.x, {}) * body.flow.x +
                         normalizeOr(planar ? axes.y : axes.z, {}) * body.flow.y;
    params.flowX = flow.x;
    params.flowY = flow.y;
    params.flowZ = flow.z;
    initIdleWaves(body, gravity, params);
    grid.idle = IdleWaves(params);

    const double minSubsteps =
        std::ceil(std::sqrt(getTickStiffness(grid, gravity) / kMaxStiffness));
    grid.substeps = static_cast<std::uint32_t>(std::min<double>(minSubsteps, kMaxSubsteps)) | 1U;

    // A removed body keeps its other parameters, which scale the samples that are still pending.
    if (body.removed)
        params.columns = 0;
    return grid;
}

void setSubsteps(BodyGrid& grid, const WaterBody& body, float gravity, std::uint32_t substeps) {
    const double stiffness = getTickStiffness(grid, gravity) / (substeps * substeps);
    const double stiffnessScale = std::min(1.0, kMaxStiffness / stiffness);
    const double speed = std::sqrt(stiffnessScale * gravity * grid.params.depth);
    grid.substeps = substeps;
    grid.rippleSpeed = static_cast<float>(speed);
    for (Axis* axis : {&grid.u, &grid.v}) {
        const double cells = speed * axis->perMetre / kWaterTicksPerSecond / substeps;
        axis->stiffness = static_cast<float>(cells * cells);
    }

    const double retention = power(std::clamp(body.damping, 0.0F, 1.0F), 1.0 / substeps);
    grid.step = {.firstCell = grid.params.firstCell,
                 .group = grid.group,
                 .dampingLoss = toQ32(1 - retention),
                 .stiffnessU = toQ32(grid.u.stiffness),
                 .stiffnessV = toQ32(grid.v.stiffness)};
    grid.step.frictionU = getFrictionScale(grid, body.coastline, grid.u);
    grid.step.frictionV = getFrictionScale(grid, body.coastline, grid.v);
    setFoamParams(grid);
}

std::uint32_t getFaceFriction(const Coastline& coastline, const Axis& axis, float distance) {
    const float maxFriction = getRelativeFriction(coastline, 0);
    if (maxFriction == 0)
        return 0;
    const float friction = getRelativeFriction(coastline, std::max(distance, 0.0F) /
                                                              getAbsorbingWidth(coastline, axis));
    return static_cast<std::uint32_t>(friction / maxFriction * kFullFriction);
}

std::uint32_t toQ32(double fraction) {
    return static_cast<std::uint32_t>(fraction * std::numeric_limits<std::uint32_t>::max());
}

} // namespace wildfire::water
