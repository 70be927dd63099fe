#include "cli/water/flow_preview.hpp"

#include "base/format.hpp"
#include "cli/preview.hpp"
#include "cli/text.hpp"

#include <algorithm>
#include <array>

namespace wildfire::cli {
namespace {

constexpr std::array<PreviewSymbol, 4> kFlowSymbols = {{{"~", "38;5;33", "water"},
                                                        {"x", "38;5;131", "contaminated"},
                                                        {".", "38;5;107", "low ground"},
                                                        {"^", "38;5;137", "high ground"}}};

std::string drawFlowChart(const WaterSim& water, const FlowingWater& flow, const Console& console) {
    constexpr int kMaxRows = 24;
    const int maxColumns = std::clamp(console.width().value_or(80) - 1, 8, 100);
    // A character is about twice as tall as it is wide.
    const int step =
        std::max((flow.columns - 1) / maxColumns, (flow.rows - 1) / (2 * kMaxRows)) + 1;
    std::vector<FlowCell> cells;
    for (int row = 0; row < flow.rows; row += 2 * step) {
        const std::vector<FlowCell> line = water.readFlow(flow.id, {0, row, flow.columns, 1});
        for (int column = 0; column < flow.columns; column += step)
            cells.push_back(line[column]);
    }
    const auto [minCell, maxCell] = std::ranges::minmax(cells, {}, &FlowCell::ground);
    std::string text = formatText(
        "{}: flowing water over {} x {} cells of {:g} m, with {}\n\n"
        "From above: x is right, z is down; a character is {:.3g} m wide\n\n",
        escapeUnprintable(flow.name), flow.columns, flow.rows, flow.cellSize,
        formatCount(flow.sources.size(), "source"), static_cast<float>(step) * flow.cellSize);
    const std::size_t lineLength = (flow.columns - 1) / step + 1;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const FlowCell& cell = cells[index];
        std::size_t symbol = cell.ground > minCell.ground / 2 + maxCell.ground / 2 ? 3 : 2;
        if (cell.depth > FlowCell::kFilmDepth)
            symbol = cell.contamination > FlowCell::kFullContamination / 2 ? 1 : 0;
        text += kFlowSymbols.at(symbol).format(console);
        text += (index + 1) % lineLength == 0 ? "\n" : "";
    }
    return text + formatLegend(kFlowSymbols, console);
}

} // namespace

std::optional<WaterSim> loadFlowingWater(const SceneDescription& scene) {
    if (!scene.plan.water || scene.water().scene.content.flows.empty())
        return std::nullopt;
    const Device device({.backend = Backend::Cpu, .threadCount = 1});
    if (scene.save && scene.save->water)
        return WaterSim(device, *scene.save->water);
    return WaterSim(device, {}, {.flows = scene.water().scene.content.flows});
}

std::string drawFlowCharts(const SceneDescription& scene, const Console& console) {
    std::string text;
    if (const std::optional<WaterSim> water = loadFlowingWater(scene)) {
        for (const FlowingWater& flow : water->content().flows)
            text += drawFlowChart(*water, flow, console);
    }
    return text;
}

} // namespace wildfire::cli
