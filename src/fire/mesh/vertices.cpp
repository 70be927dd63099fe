#include <wildfire/fire/mesh.hpp>

#include "base/checks.hpp"
#include "fire/mesh/transform.hpp"

#include <wildfire/fire.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace wildfire {
namespace {

/// The index of a cell of `box`, if it is inside.
std::optional<std::uint32_t> findIndexInBox(const Box& box, Position cell) {
    const std::int64_t x = std::int64_t{cell.x} - box.origin.x;
    const std::int64_t y = std::int64_t{cell.y} - box.origin.y;
    const std::int64_t z = std::int64_t{cell.z} - box.origin.z;
    if (std::min({x, y, z}) < 0 || x >= box.size.width || y >= box.size.height ||
        z >= box.size.depth)
        return std::nullopt;
    return static_cast<std::uint32_t>(x + box.size.width * (y + box.size.height * z));
}

/// Chooses among the eight cells whose centres surround `point`.
VertexBinding bindVertex(const meshes::Point& point, Cell preferredCell, const Box& box,
                         std::span<const Cell> unburntCells) {
    VertexBinding binding;
    std::tuple<int, double> bestRank = {std::numeric_limits<int>::max(), 0};
    for (int corner = 0; corner < 8; ++corner) {
        const auto getCoordinate = [&](int axis) {
            return static_cast<int>(std::floor(point[axis] - 0.5)) + (corner >> axis & 1);
        };
        const Position position = {getCoordinate(0), getCoordinate(1), getCoordinate(2)};
        const std::optional<std::uint32_t> index = findIndexInBox(box, position);
        const Cell cell = index ? unburntCells[*index] : cells::kAir;
        const meshes::Point offset =
            meshes::subtract(point, {position.x + 0.5, position.y + 0.5, position.z + 0.5});
        const int penalty =
            (index ? 0 : 1) + (cell.terrain() ? 0 : 1) + (cell == preferredCell ? 0 : 1);
        if (const std::tuple rank(penalty, meshes::dot(offset, offset)); rank < bestRank) {
            bestRank = rank;
            binding = {position, cell.fuel()};
        }
    }
    return binding;
}

std::uint8_t scaleToByte(std::int64_t value, std::int64_t maxValue) {
    return static_cast<std::uint8_t>(value * 255 / maxValue);
}

} // namespace

std::vector<VertexBinding> bindVertices(const TriangleMesh& mesh, const GridPlacement& placement,
                                        const Box& box, std::span<const Cell> unburntCells) {
    constexpr double kMaxCoordinate = 1.5 * (1 << 30);
    if (unburntCells.size() != Grid(box.size).cellCount())
        fail(ErrorCode::InvalidArgument, "unburntCells has {} values, but the {} box needs {}",
             unburntCells.size(), toString(box.size), Grid(box.size).cellCount());
    const meshes::Affine toGrid = meshes::makeMeshToGrid(mesh, placement);
    std::vector<VertexBinding> bindings;
    bindings.reserve(mesh.positions.size());
    for (const Vector3 position : mesh.positions) {
        const meshes::Point point = toGrid.transformPoint(meshes::toPoint(position));
        for (const double coordinate : point)
            requireRange("a vertex's coordinate in cells", coordinate, -kMaxCoordinate,
                         kMaxCoordinate);
        bindings.push_back(bindVertex(point, mesh.cell, box, unburntCells));
    }
    return bindings;
}

VertexFire getVertexFire(const VertexBinding& binding, Cell cell, const FireRules& rules) {
    const std::uint8_t heat = scaleToByte(cell.heat(), shared::kHeatMax);
    return {binding.initialFuel > cell.fuel()
                ? scaleToByte(binding.initialFuel - cell.fuel(), binding.initialFuel)
                : std::uint8_t{0},
            heat, rules.isBurning(cell) ? heat : std::uint8_t{0},
            scaleToByte(cell.water(), shared::kWaterMax)};
}

void sampleVertices(const FireSim& fire, std::span<const VertexBinding> bindings,
                    std::span<VertexFire> values) {
    if (values.size() != bindings.size())
        fail(ErrorCode::InvalidArgument, "there are {} values for {} bindings", values.size(),
             bindings.size());
    const Box window = {fire.settings().worldOrigin.value_or(Position()), fire.grid().size()};
    std::vector<std::uint32_t> indices;
    indices.reserve(bindings.size());
    for (const VertexBinding& binding : bindings) {
        if (const std::optional<std::uint32_t> index = findIndexInBox(window, binding.cell))
            indices.push_back(*index);
    }
    const std::vector<FireSample> samples = fire.query(indices);
    auto sample = samples.begin();
    for (std::size_t vertex = 0; vertex < bindings.size(); ++vertex) {
        if (findIndexInBox(window, bindings[vertex].cell))
            values[vertex] = getVertexFire(bindings[vertex], (sample++)->cell, fire.rules());
    }
}

} // namespace wildfire
