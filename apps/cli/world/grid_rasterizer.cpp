#include "cli/world/grid_rasterizer.hpp"

#include "cli/water/flow_preview.hpp"
#include "world/flood.hpp"
#include "world/flow_links.hpp"
#include "world/grid_flow.hpp"

namespace wildfire::cli {
namespace {

void floodCell(FireMap& map, std::uint32_t cell, int contamination) {
    if (!map.cells[cell].terrain())
        map.set(map.grid.position(cell), cells::kWater, {MaterialKind::Water, contamination});
    else if (map.cells[cell].canBurn())
        map.cells[cell] = map.cells[cell].withWater(shared::kWaterMax);
}

/// A column that is wet at all gets at least one cell of water.
void rasterizeFlow(FireMap& map, const GridPlacement& placement, const WaterSim& water) {
    const Size size = map.grid.size();
    const FlowingWater* flow = world::findGridFlow(water.content().flows, size, placement);
    if (flow == nullptr)
        return;
    const std::vector<FlowCell> cells = water.readFlow(flow->id, flow->getBounds());
    const auto columnCount = static_cast<std::uint32_t>(cells.size());
    for (std::uint32_t column = 0; column < columnCount; ++column) {
        const FlowCell& cell = cells[world::flipRows(size, column)];
        const world::WetLayers layers =
            world::findWetLayers(cell, world::getCellHeight(placement), size.depth);
        const int end = std::max(layers.submergedEnd, std::min(layers.begin + 1, layers.wetEnd));
        const auto contamination = static_cast<int>(std::lround(
            1.0 * shared::kContaminationMax * cell.contamination / FlowCell::kFullContamination));
        for (int layer = layers.begin; layer < end; ++layer)
            floodCell(map, column + layer * columnCount, contamination);
    }
}

void rasterizeBodies(FireMap& map, const GridPlacement& placement, const WaterContent& water) {
    const world::Flood flood(world::makeGround(map, placement),
                             world::GridMirror(map.grid, getFireContent(map)),
                             world::WaterLayout::fromContent(water));
    for (const std::uint32_t cell : flood.coveredCells())
        floodCell(map, cell, 0);
}

} // namespace

void rasterizeWater(SceneDescription& scene) {
    const GridPlacement& placement = scene.plan.settings.placement;
    if (scene.plan.water)
        rasterizeBodies(scene.fire().map, placement, scene.water().scene.content);
    if (const std::optional<WaterSim> water = loadFlowingWater(scene))
        rasterizeFlow(scene.fire().map, placement, *water);
}

void rasterizeTrees(FireMap& map, const GridPlacement& placement, const Forest& forest,
                    std::span<const ModuleState> states) {
    constexpr float kMinGreenFoliage =
        0.5F; ///< The fraction of its foliage below which a module looks burnt.
    const Cell leaves = getDefaultCell(MaterialKind::Foliage);
    for (std::size_t index = 0; index < forest.modules().size(); ++index) {
        const ModuleState state = states.empty() ? ModuleState() : states[index];
        const auto [x, y, z] = forest.modules()[index].centre;
        const Position position = placement.cellAt({x, y, z});
        if (!state.standing || !map.grid.contains(position.x, position.y, position.z))
            continue;
        if (!state.burning && map.cells[map.grid.index(position)].terrain())
            continue;
        const Cell cold = state.foliageLeft < kMinGreenFoliage ? leaves.withFuel(0) : leaves;
        map.set(position, state.burning ? leaves.withHeat(shared::kHeatMax) : cold,
                {MaterialKind::Foliage});
    }
}

FireMap readGridWithWater(const Session& session) {
    FireMap map = toFireMap(session.fire()->snapshot());
    if (const WaterSim* water = session.water()) {
        rasterizeBodies(map, session.world().settings().placement, water->content());
        rasterizeFlow(map, session.world().settings().placement, *water);
    }
    return map;
}

} // namespace wildfire::cli
