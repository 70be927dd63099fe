#include "viewer/water/flow_tools.hpp"

#include "viewer/fire/brushes.hpp"
#include "world/grid_flow.hpp"

#include <wildfire/water/picture.hpp>

#include <algorithm>
#include <cmath>

namespace wildfire::viewer {
namespace {

enum class FlowTool { Pour, Dam, Trench };

// In cells.
constexpr float kPourDepth = 0.25F; ///< For each event.
constexpr float kDamFreeboard = 1;
constexpr float kTrenchDepth = 1;
constexpr float kMaxFlowBrushRadius = 32;

/// The cell under a point of camera space, with its row as y. It may lie outside `flow`.
Position getFlowCell(const FlowingWater& flow, Vector3 point) {
    const Position cell = GridPlacement{flow.cellSize, flow.origin}.cellAt(toWaterSpace(point));
    return {cell.x, -1 - cell.y};
}

Position clampToFlow(const FlowingWater& flow, Position cell) {
    return {std::clamp(cell.x, 0, flow.columns - 1), std::clamp(cell.y, 0, flow.rows - 1)};
}

float toMetres(std::int32_t units) {
    return static_cast<float>(units) / FlowCell::kUnitsPerMetre;
}

/// Calls `visit(rect, ground)` for each cell under `stroke`, whose y counts rows.
template <typename Visit>
void forEachStrokeCell(const WaterSim& water, const FlowingWater& flow, const Stroke& stroke,
                       const Visit& visit) {
    const auto [origin, size] = getStrokeBox(stroke, Grid({flow.columns, flow.rows, 1}));
    const std::vector<FlowCell> cells =
        water.readFlow(flow.id, {origin.x, origin.y, size.width, size.height});
    for (int index = 0; index < std::ssize(cells); ++index) {
        const FlowRect rect = {origin.x + index % size.width, origin.y + index / size.width};
        if (coversColumn(stroke, rect.column, rect.row))
            visit(rect, toMetres(cells[index].ground));
    }
}

/// Builds planks up to `height` metres, or digs down to it, in every layer.
void editGrid(Session& session, const FlowingWater& flow, Stroke stroke, float height) {
    const FireMaterials materials = session.fire()->settings().fireMaterials;
    const int layer = static_cast<int>(std::lround(height / flow.cellSize));
    stroke.from.y = flow.rows - 1 - stroke.from.y;
    stroke.to.y = flow.rows - 1 - stroke.to.y;
    stroke.cell = materials.getCell("planks");
    stroke.material = materials.getMaterial("planks");
    (stroke.brush == Brush::Build ? stroke.endLayer : stroke.firstLayer) = layer;
    paintStroke(session, stroke);
}

} // namespace

bool FlowTools::applyTool(Session& session, std::size_t toolIndex, const ToolEvent& event) {
    WaterSim& water = *session.water();
    const std::vector<FlowingWater>& flows = water.content().flows;
    const auto flow = std::ranges::find_if(flows, [&](const FlowingWater& candidate) {
        const Position cell = getFlowCell(candidate, event.point);
        return cell == clampToFlow(candidate, cell);
    });
    if (flow == flows.end())
        return false;
    const auto tool = static_cast<FlowTool>(toolIndex);
    const float cellSize = flow->cellSize;
    const auto radius = static_cast<int>(std::min(event.reach / cellSize, kMaxFlowBrushRadius));
    const Stroke stroke = {.brush = tool == FlowTool::Dam ? Brush::Build : Brush::Dig,
                           .from = clampToFlow(*flow, getFlowCell(*flow, event.from)),
                           .to = getFlowCell(*flow, event.point),
                           .radius = tool == FlowTool::Dam ? 0 : radius};
    if (tool == FlowTool::Pour) {
        forEachStrokeCell(water, *flow, stroke, [&](FlowRect rect, float /*ground*/) {
            water.queue(FlowPour{flow->id, rect, kPourDepth * cellSize * cellSize * cellSize});
        });
        return true;
    }

    if (!event.continues) {
        const FlowCell start = water.readFlow(flow->id, {stroke.to.x, stroke.to.y}).front();
        startGround_ = toMetres(start.ground);
        startLevel_ = startGround_ + toMetres(start.depth);
    }
    const float height = tool == FlowTool::Dam ? startLevel_ + kDamFreeboard * cellSize
                                               : startGround_ - kTrenchDepth * cellSize;
    const FireSim* fire = session.fire();
    if (fire != nullptr &&
        world::isOnGrid(*flow, fire->grid().size(), session.world().settings().placement)) {
        editGrid(session, *flow, stroke, height);
        return true;
    }
    const auto limit = static_cast<float>(flow_limits::kHeight.max);
    forEachStrokeCell(water, *flow, stroke, [&](FlowRect rect, float ground) {
        if (tool == FlowTool::Dam ? ground < height : ground > height)
            water.queue(FlowEdit{flow->id, rect, {std::clamp(height, -limit, limit)}});
    });
    return true;
}

} // namespace wildfire::viewer
