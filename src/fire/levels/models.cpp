// Places one map on another, such as a house on a landscape.
#include <wildfire/level.hpp>

#include "base/checks.hpp"
#include "base/positions.hpp"
#include "fire/model/material_rules.hpp"
#include "fire/scenarios/land.hpp"

#include <algorithm>

namespace wildfire {
namespace scene {
namespace {

struct ModelCell {
    Position position;
    Cell cell;
    Material material;
};

/// The model's non-air cells after rotation, and their bounding box.
struct RotatedModel {
    std::vector<ModelCell> cells;
    Position min = {Grid::kMaxSide, Grid::kMaxSide, Grid::kMaxSide};
    Position max = {-Grid::kMaxSide, -Grid::kMaxSide, -Grid::kMaxSide};
};

RotatedModel rotateModel(const FireMap& model, int quarterTurns) {
    RotatedModel result;
    for (std::uint32_t index = 0; index < model.grid.cellCount(); ++index) {
        if (model.cells.at(index) == cells::kAir)
            continue;
        const Position position = rotateOffset(model.grid.position(index), quarterTurns);
        result.cells.push_back({position, model.cells[index], model.materials.at(index)});
        for (int Position::* axis : {&Position::x, &Position::y, &Position::z}) {
            result.min.*axis = std::min(result.min.*axis, position.*axis);
            result.max.*axis = std::max(result.max.*axis, position.*axis);
        }
    }
    if (result.cells.empty())
        fail(ErrorCode::InvalidArgument, "{} has nothing but air", model.name);
    return result;
}

bool isPartOfTree(Material material) {
    return material.kind() == MaterialKind::Trunk || material.kind() == MaterialKind::Foliage;
}

/// The first layer above a column's ground or water.
int findFirstFreeLayer(const FireMap& map, int x, int y) {
    int z = map.grid.depth();
    for (; z > 0; --z) {
        const std::uint32_t below = map.grid.index(x, y, z - 1);
        if (map.cells[below] != cells::kAir && !isPartOfTree(map.materials[below]))
            break;
    }
    return z;
}

/// z is the most significant part of the index, so existing cells keep their indices.
void growDepth(FireMap& map, int depth) {
    if (depth <= map.grid.depth())
        return;
    map.grid = Grid({map.grid.width(), map.grid.height(), depth});
    map.cells.resize(map.grid.cellCount());
    map.materials.resize(map.grid.cellCount());
    if (!map.transport.empty())
        map.transport.resize(map.grid.cellCount());
}

} // namespace
} // namespace scene

void placeModel(FireMap& map, const FireMap& model, const ModelPlacement& placement) {
    using namespace scene;
    requireRange("a model's quarter turns", placement.quarterTurns, 0, 3);
    requireRange("a model's x", placement.x, 0, map.grid.width() - 1);
    requireRange("a model's y", placement.y, 0, map.grid.height() - 1);
    requireRange("a model's z", placement.z.value_or(0), 0, Grid::kMaxSide - 1);
    const auto [modelCells, min, max] = rotateModel(model, placement.quarterTurns);
    const int east = placement.x - min.x - (max.x - min.x) / 2;
    const int north = placement.y - min.y - (max.y - min.y) / 2;
    const Area footprint = {min.x + east, min.y + north, max.x + east, max.y + north};
    if (!map.grid.contains(footprint.west, footprint.south, 0) ||
        !map.grid.contains(footprint.east, footprint.north, 0))
        fail(ErrorCode::InvalidArgument, "{} would reach from {},{} to {},{}, beyond the {} grid",
             model.name, footprint.west, footprint.south, footprint.east, footprint.north,
             toString(map.grid.size()));

    // On a slope it sinks in, so that it touches the cover on every side.
    int baseLayer = map.grid.depth();
    forEachColumn(footprint, [&](int x, int y) {
        baseLayer = std::min(baseLayer, findFirstFreeLayer(map, x, y));
    });
    const int up = placement.z.value_or(baseLayer) - min.z;
    growDepth(map, max.z + up + 1 + levels::kHeadroom);

    forEachColumn(footprint, [&](int x, int y) {
        for (int z = findFirstFreeLayer(map, x, y); z < map.grid.depth(); ++z)
            map.set({x, y, z}, cells::kAir, {});
    });
    for (const auto& [position, cell, material] : modelCells)
        map.set({position.x + east, position.y + north, position.z + up}, cell, material.fields());
}

} // namespace wildfire
