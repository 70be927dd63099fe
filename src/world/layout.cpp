// Fits a plan's trees and shore to its grid.
#include <wildfire/world/plan.hpp>

#include "base/checks.hpp"
#include "world/checks.hpp"
#include "world/coast.hpp"
#include "world/flood.hpp"
#include "world/terraces.hpp"

#include <algorithm>

namespace wildfire {
namespace world {
namespace {

constexpr float kSolidShoreCells = 6; ///< Floaters are seldom thrown farther inland.
constexpr int kMaxHeightSamples = 2049;

Coast findCoast(const Ground& ground, const WorldPlan& plan, float shoreWidth) {
    if (!plan.water)
        return {ground, {}, shoreWidth};
    return {ground, WaterLayout::fromContent(plan.water->scene.content), shoreWidth};
}

bool hasRoomForTree(const FireMap& map, const Ground& ground, std::uint32_t column) {
    const int top = ground.tops[column];
    if (top < 0 || map.materials[ground.getCell(column, top)].kind() == MaterialKind::Path)
        return false;
    for (int layer = top + 1; layer < map.grid.depth(); ++layer) {
        const Cell cell = map.cells[ground.getCell(column, layer)];
        if (cell.terrain() || cell.water() > 0)
            return false;
    }
    return true;
}

GroundMap sampleHeights(const Ground& ground, float width, float length) {
    const auto samples = [&](float side) {
        const float cells = std::min(side / ground.placement.cellSize, float{kMaxHeightSamples});
        return std::clamp(static_cast<int>(cells) + 1, 2, kMaxHeightSamples);
    };
    const auto getSampleCoordinate = [](int sample, int count, float side) {
        return side * (static_cast<float>(sample) / static_cast<float>(count - 1) - 0.5F);
    };
    GroundMap heights = {samples(width), samples(length)};
    for (int row = 0; row < heights.rows; ++row) {
        for (int sample = 0; sample < heights.columns; ++sample) {
            const Position position =
                ground.placement.cellAt({getSampleCoordinate(sample, heights.columns, width), 0,
                                         getSampleCoordinate(row, heights.rows, length)});
            const int x = std::clamp(position.x, 0, ground.grid.width() - 1);
            const int y = std::clamp(position.y, 0, ground.grid.height() - 1);
            heights.values.push_back(ground.getHeight(ground.grid.index(x, y, 0)));
        }
    }
    return heights;
}

} // namespace
} // namespace world

ForestPlan standOnGrid(const ForestPlan& trees, const WorldPlan& plan) {
    const FireMap& map = world::requireGrid(plan, "standing trees on the ground");
    const world::Ground ground = world::makeGround(map, plan.settings.placement);
    const world::Coast coast = world::findCoast(ground, plan, 0);
    const Forest forest(trees);

    struct Move {
        std::uint32_t tree;
        float lift;
    };
    ForestPlan placed;
    std::vector<std::optional<Move>> moves(trees.trees.size());
    for (std::size_t tree = 0; tree < moves.size(); ++tree) {
        const ForestPoint foot = forest.trees()[tree].foot;
        const auto column = ground.findColumnUnder({foot.x, foot.y, foot.z});
        if (!column || coast.isOpenWater(*column) || !world::hasRoomForTree(map, ground, *column))
            continue;
        moves[tree] = {static_cast<std::uint32_t>(placed.trees.size()),
                       ground.getHeight(*column) - foot.y};
        placed.trees.push_back(trees.trees[tree]);
    }

    std::vector<std::int32_t> newIndices(trees.nodes.size());
    for (std::size_t index = 0; index < newIndices.size(); ++index) {
        NodePlan node = trees.nodes[index];
        if (const std::optional<Move>& move = moves[node.tree]) {
            newIndices[index] = static_cast<std::int32_t>(placed.nodes.size());
            node.tree = move->tree;
            node.position.y += move->lift;
            placed.nodes.push_back(node);
        }
    }
    for (NodePlan& node : placed.nodes)
        node.parent = node.parent < 0 ? node.parent : newIndices[node.parent];

    const ForestGround& plot = forest.ground();
    placed.ground = {.width = plot.width,
                     .length = plot.length,
                     .height = world::sampleHeights(ground, plot.width, plot.length),
                     .litter = {.values = {0}}};
    return placed;
}

void addShore(WorldPlan& plan) {
    const FireMap& map = world::requireGrid(plan, "a shore");
    const world::Ground ground = world::makeGround(map, plan.settings.placement);
    if (!plan.water)
        fail(ErrorCode::InvalidArgument, "a shore needs water, and the world has none");
    const world::Coast coast =
        world::findCoast(ground, plan, world::kSolidShoreCells * ground.placement.cellSize);
    std::vector<int> tops = ground.tops;
    for (std::uint32_t column = 0; column < tops.size(); ++column) {
        if (!coast.findShore(column))
            tops[column] = world::kNoTerrace;
    }
    // Where water passes under a bridge or an overhang, the solid ends at its bed.
    const world::Flood flood(ground, world::GridMirror(map.grid, getFireContent(map)),
                             world::WaterLayout::fromContent(plan.water->scene.content));
    for (const std::uint32_t cell : flood.coveredCells()) {
        if (int& top = tops[ground.getColumn(cell)]; !map.cells[cell].terrain())
            top = std::min(top, ground.getLayer(cell) - 1);
    }

    world::addTerraces(ground, std::move(tops), plan.water->scene);
}

} // namespace wildfire
