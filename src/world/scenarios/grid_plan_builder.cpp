#include "world/scenarios/grid_plan_builder.hpp"

#include "base/checks.hpp"

namespace wildfire::scene {

Block getBlock(std::string_view materialName) {
    const FireMaterials materials;
    return {materials.getCell(materialName), materials.getMaterial(materialName)};
}

GridPlanBuilder::GridPlanBuilder(const char* name, Size size, Size minSize, std::uint32_t seed,
                                 Position origin)
    : origin_(origin) {
    if (size.width < minSize.width || size.height < minSize.height || size.depth < minSize.depth)
        fail(ErrorCode::InvalidArgument, "the size of {} is {}, but must be at least {}", name,
             toString(size), toString(minSize));
    fire_ = {FireMap(size), FireRules::natural()};
    fire_.map.name = name;
    fire_.map.seed = seed;
    plan_ = {.name = name, .settings = {.placement = GridPlacement::centred(size), .seed = seed}};
}

std::vector<std::uint32_t> GridPlanBuilder::listCells(CellRange range) const {
    const auto& [first, last] = range;
    std::vector<std::uint32_t> indices;
    for (int z = first.z; z <= last.z; ++z) {
        forEachColumn({first.x, first.y, last.x, last.y}, [&](int x, int y) {
            indices.push_back(fire_.map.grid.index(origin_.x + x, origin_.y + y, origin_.z + z));
        });
    }
    return indices;
}

void GridPlanBuilder::fill(CellRange range, Block block) {
    for (const std::uint32_t index : listCells(range)) {
        fire_.map.cells[index] = block.cell;
        fire_.map.materials[index] = block.material;
    }
}

void GridPlanBuilder::fillGround(Block cover) {
    const int east = fire_.map.grid.width() - 1 - origin_.x;
    const int north = fire_.map.grid.height() - 1 - origin_.y;
    fill({{-origin_.x, -origin_.y, -origin_.z}, {east, north, -2}}, kSoilBlock);
    fill({{-origin_.x, -origin_.y, -1}, {east, north, -1}}, cover);
}

void GridPlanBuilder::scheduleFill(double seconds, CellRange range, Block block) {
    for (const std::uint32_t index : listCells(range))
        plan_.events.push_back(
            {tickAt(plan_, seconds),
             FireChange{.cell = index, .setCell = block.cell, .setMaterial = block.material}});
}

void GridPlanBuilder::scheduleIgnition(double seconds, CellRange range) {
    for (const std::uint32_t index : listCells(range))
        plan_.events.push_back(
            {tickAt(plan_, seconds), FireChange{.cell = index, .setHeat = shared::kHeatMax}});
}

void GridPlanBuilder::setPresentation(double seconds, Viewpoint viewpoint, CellRange subject) {
    const auto getCentre = [&](int x, int y, int z) {
        return plan_.settings.placement.getCellCentre(
            {origin_.x + x, origin_.y + y, origin_.z + z});
    };
    const auto& [first, last] = subject;
    // The world's z runs against the grid's y.
    plan_.show = {static_cast<std::uint32_t>(tickAt(plan_, seconds) - 1), viewpoint,
                  Bounds{getCentre(first.x, last.y, first.z), getCentre(last.x, first.y, last.z)}};
}

WorldPlan GridPlanBuilder::finish() && {
    plan_.fire = std::move(fire_);
    return std::move(plan_);
}

} // namespace wildfire::scene
