#include "flow_fixtures.hpp"

#include <wildfire/shared/words.h>

namespace wildfire::test {

std::vector<float> fillCells(const FlowingWater& flow,
                             const std::function<float(int column, int row)>& getValue) {
    std::vector<float> values;
    for (int row = 0; row < flow.rows; ++row) {
        for (int column = 0; column < flow.columns; ++column)
            values.push_back(getValue(column, row));
    }
    return values;
}

float getCellNoise(int column, int row) {
    return static_cast<float>(shared::hashCell(column, row, 1) % 1024) / 1024;
}

FlowingWater makeFlowValley() {
    FlowingWater flow = {.columns = 70,
                         .rows = 45,
                         .cellSize = 0.5F,
                         .settings = {.evaporation = 100, .openBorders = {.minZ = true}},
                         .rain = 300};
    flow.ground = fillCells(flow, [](int column, int row) {
        return static_cast<float>(column) / -16 + getCellNoise(column, row) / 4;
    });
    flow.level = fillCells(flow, [](int column, int /*row*/) { return column < 29 ? 1.5F : -9; });
    flow.contamination =
        fillCells(flow, [](int /*column*/, int row) { return row > 30 ? 0.75F : 0; });
    return flow;
}

WaterSim makeFlowSim(const FlowingWater& flow, const Device& device) {
    return {device, kExact, {.flows = {flow}}};
}

std::vector<FlowCell> readAllCells(const WaterSim& water, FlowId id) {
    return water.readFlow(id, water.getFlow(id).getBounds());
}

std::int64_t sumDepths(const WaterSim& water) {
    std::int64_t sum = 0;
    for (const FlowCell& cell : readAllCells(water))
        sum += cell.depth;
    return sum;
}

double toMetres(std::int64_t units) {
    return static_cast<double>(units) / FlowCell::kUnitsPerMetre;
}

bool runUntilFlowSleeps(WaterSim& water, int maxTickCount) {
    for (int tick = 0; tick < maxTickCount; ++tick) {
        if (tickAndMove(water).awakeFlowTiles == 0)
            return true;
    }
    return false;
}

} // namespace wildfire::test
