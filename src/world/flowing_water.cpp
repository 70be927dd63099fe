// Converts a grid's ground and open water to flowing water.
#include <wildfire/world/plan.hpp>

#include "world/checks.hpp"
#include "world/grid_flow.hpp"
#include "world/grid_mirror.hpp"

namespace wildfire {
namespace world {
namespace {

/// Marks the cells of open water that are above the ground, or connected to one that is.
std::vector<bool> findSurfaceWater(const FireMap& map, const Ground& ground) {
    std::vector<bool> isFound(map.grid.cellCount());
    std::vector<std::uint32_t> pending;
    const auto visit = [&](std::uint32_t cell) {
        if (!isFound[cell] && !map.cells[cell].terrain() && isOpenWater(map, cell)) {
            isFound[cell] = true;
            pending.push_back(cell);
        }
    };
    for (std::uint32_t cell = 0; cell < map.grid.cellCount(); ++cell) {
        if (ground.getLayer(cell) > ground.tops[ground.getColumn(cell)])
            visit(cell);
    }
    while (!pending.empty()) {
        const std::uint32_t cell = pending.back();
        pending.pop_back();
        ground.forEachNeighbour(cell, visit);
    }
    return isFound;
}

/// Fills the lists of `flow`, in cells. Each column's highest water becomes air in `map`.
void convertColumns(FireMap& map, const GridPlacement& placement, FlowingWater& flow) {
    const Ground ground = makeGround(map, placement);
    const GridMirror mirror(map.grid, getFireContent(map));
    const std::vector<bool> isWater = findSurfaceWater(map, ground);
    flow.ground.assign(ground.columnCount(), 0);
    flow.level = flow.contamination = flow.ground;
    for (std::uint32_t column = 0; column < ground.columnCount(); ++column) {
        const std::uint32_t index = flipRows(map.grid.size(), column);
        int end = map.grid.depth();
        while (end > 0 && !isWater[ground.getCell(column, end - 1)])
            --end;
        const int floor = mirror.findFloor(column, end > 0 ? end - 1 : ground.tops[column] + 1);
        flow.ground[index] = static_cast<float>(floor);
        if (end == 0)
            continue;
        flow.level[index] = static_cast<float>(end) - kFreeboard;
        flow.contamination[index] =
            static_cast<float>(
                map.materials[ground.getCell(column, end - 1)].sourceContamination()) /
            shared::kContaminationMax;
        for (int layer = floor; layer < end; ++layer) {
            if (const std::uint32_t cell = ground.getCell(column, layer); isWater[cell])
                map.set(map.grid.position(cell), cells::kAir, {});
        }
    }
}

/// Takes `flow` with its lists in cells. Omits the pools and sources that are under its ground.
void addHydrology(const Hydrology& hydrology, const Grid& grid, FlowingWater& flow) {
    const auto findIndex = [&](Position position) -> std::optional<std::uint32_t> {
        if (!grid.contains(position.x, position.y, 0))
            return std::nullopt;
        return flipRows(grid.size(), grid.index(position.x, position.y, 0));
    };
    for (const auto& [cell, height] : hydrology.weirs) {
        const std::optional<std::uint32_t> index = findIndex(cell);
        // The links round the ground to whole layers, so they still take the cell for a barrier.
        if (index && flow.ground[*index] == static_cast<float>(cell.z) + 1)
            flow.ground[*index] -= 1 - std::clamp(height, 0.5F, 1.0F);
    }
    for (const auto& [bottom, depth, contamination] : hydrology.pools) {
        const std::optional<std::uint32_t> index = findIndex(bottom);
        const float level = static_cast<float>(bottom.z) + depth;
        if (index && static_cast<float>(bottom.z) <= flow.ground[*index] &&
            level > flow.ground[*index]) {
            flow.level[*index] = level;
            flow.contamination[*index] = contamination;
        }
    }
    const float cellVolume = flow.cellSize * flow.cellSize * flow.cellSize;
    for (const auto& [cells, rate, contamination] : hydrology.sources) {
        const std::optional<std::uint32_t> index = findIndex(cells.origin);
        if (index && static_cast<float>(cells.origin.z) >= flow.ground[*index])
            flow.sources.push_back(
                {toFlowRect(grid.size(), cells), rate * cellVolume, contamination});
    }
    if (hydrology.hasOpenBorders)
        flow.settings.openBorders = {true, true, true, true};
}

/// Keeps the times of the plan's events and its duration as its tick rate becomes the water's.
void convertToWaterTicks(WorldPlan& plan) {
    const std::uint64_t rate = tickRate(plan);
    for (WorldEvent& event : plan.events)
        event.tick = TickRatio{rate, kWaterTicksPerSecond}.toWorldTick(event.tick);
    if (std::optional<std::uint32_t>& ticks = plan.show.ticks)
        ticks = static_cast<std::uint32_t>(
            std::min<std::uint64_t>(scaleTicks(*ticks, kWaterTicksPerSecond, rate), UINT32_MAX));
}

} // namespace
} // namespace world

FlowingWater& addFlowingWater(WorldPlan& plan, const FlowSettings& settings) {
    FireMap map = world::requireGrid(plan, "flowing water");
    const GridPlacement& placement = plan.settings.placement;
    const Size size = map.grid.size();
    requireRange("for flowing water, the grid's longer side", std::max(size.width, size.height), 1,
                 flow_limits::kMaxSide);
    requireRange("for flowing water, the grid's height in metres",
                 static_cast<float>(size.depth) * placement.cellSize, 0,
                 static_cast<float>(flow_limits::kHeight.max));
    FlowingWater flow = {.origin = world::getGridFlowOrigin(size, placement),
                         .columns = size.width,
                         .rows = size.height,
                         .cellSize = placement.cellSize,
                         .settings = settings};
    if (plan.water) {
        const std::vector<FlowingWater>& flows = plan.water->scene.content.flows;
        if (world::findGridFlow(flows, size, placement) != nullptr)
            fail(ErrorCode::InvalidArgument, "the grid already has flowing water");
        while (std::ranges::count(flows, flow.id, &FlowingWater::id) > 0)
            flow.id = FlowId{std::to_underlying(flow.id) + 1};
    }
    world::convertColumns(map, placement, flow);
    if (plan.fire)
        world::addHydrology(plan.fire->hydrology, map.grid, flow);
    for (std::vector<float>* heights : {&flow.ground, &flow.level}) {
        for (float& height : *heights)
            height *= placement.cellSize;
    }
    validate(flow);

    if (plan.fire)
        plan.fire->map = std::move(map);
    world::convertToWaterTicks(plan);
    WorldWater& water = plan.water ? *plan.water : plan.water.emplace();
    return water.scene.content.flows.emplace_back(std::move(flow));
}

} // namespace wildfire
