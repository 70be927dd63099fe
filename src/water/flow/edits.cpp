#include "water/flow/edits.hpp"

#include "water/flow/scalar.hpp"

namespace wildfire::flow {
namespace {

int toContaminationUnits(float fraction) {
    return static_cast<int>(double{fraction} * FlowCell::kFullContamination);
}

/// A negative `amount` removes water.
void addWater(CellWords& words, int amount, int contamination) {
    amount = std::clamp(amount, -words.depth, std::max(kMaxSurface - words.getSurface(), 0));
    if (words.depth == 0 || amount == -words.depth) {
        words.contamination = amount > 0 ? contamination : 0;
    } else {
        const scalar::Divisor depth = refineDivisor(scalar::makeDivisor(words.depth + amount));
        words.contamination +=
            finishDivision(getMixingTerm(words.contamination, contamination, amount, depth), depth);
    }
    words.depth += amount;
}

double getArea(const FlowGrid& grid, FlowRect rect) {
    const double cellSize = grid.description().cellSize;
    return cellSize * cellSize * rect.columns * rect.rows;
}

bool isUnderSource(const FlowingWater& flow, int column, int row) {
    return std::ranges::any_of(flow.sources, [&](const FlowSource& source) {
        const FlowRect shared = intersect(source.rect, {column, row, 1, 1});
        return source.rate > 0 && shared.columns * shared.rows > 0;
    });
}

} // namespace

int toHeightUnits(float metres) {
    return 2 * static_cast<int>(std::lround(metres * (FlowCell::kUnitsPerMetre / 2.0F)));
}

void writeCells(FlowGrid& grid, FlowRect rect, const CellLists& lists) {
    grid.editCells(rect, [&](CellWords& words, int column, int row) {
        const auto getValue = [&](std::span<const float> values) {
            return values[values.size() == 1
                              ? 0
                              : (row - rect.row) * rect.columns + column - rect.column];
        };
        const int outlet = words.ground & kOutletBit;
        if (!lists.ground.empty()) {
            const int base = lists.addsToGround ? words.ground - outlet : 0;
            words.ground =
                std::clamp(base + toHeightUnits(getValue(lists.ground)), -kMaxGround, kMaxGround) +
                outlet;
        }
        if (!lists.level.empty())
            words.depth = std::max(toHeightUnits(getValue(lists.level)) - words.ground, 0);
        if (!lists.contamination.empty())
            words.contamination = toContaminationUnits(getValue(lists.contamination));
        if (words.depth == 0)
            words.contamination = 0;
    });
}

void applyPour(FlowGrid& grid, const FlowPour& pour) {
    constexpr double kMaxAmount = 2.0 * kMaxSurface;
    const double units = double{pour.volume} / getArea(grid, pour.rect) * FlowCell::kUnitsPerMetre;
    const auto amount = static_cast<int>(std::llround(std::clamp(units, -kMaxAmount, kMaxAmount)));
    const int contamination = toContaminationUnits(pour.contamination);
    grid.editCells(pour.rect, [&](CellWords& words, int /*column*/, int /*row*/) {
        addWater(words, amount, contamination);
    });
}

void applySources(FlowGrid& grid, std::uint64_t tick) {
    for (const FlowSource& source : grid.description().sources) {
        const DepthRate rate(std::abs(double{source.rate}) / getArea(grid, source.rect));
        const int amount = source.rate < 0 ? -rate.getAmount(tick) : rate.getAmount(tick);
        const int contamination = toContaminationUnits(source.contamination);
        grid.editCells(source.rect, [&](CellWords& words, int /*column*/, int /*row*/) {
            addWater(words, amount, contamination);
        });
    }
}

void updateOutlets(FlowGrid& grid) {
    const FlowingWater& flow = grid.description();
    const FlowBorders open = flow.settings.openBorders;
    for (const FlowRect border :
         {FlowRect{0, 0, 1, flow.rows}, FlowRect{flow.columns - 1, 0, 1, flow.rows},
          FlowRect{0, 0, flow.columns, 1}, FlowRect{0, flow.rows - 1, flow.columns, 1}}) {
        grid.editCells(border, [&](CellWords& words, int column, int row) {
            const bool isOpen = (open.minX && column == 0) || (open.minZ && row == 0) ||
                                (open.maxX && column == flow.columns - 1) ||
                                (open.maxZ && row == flow.rows - 1);
            words.ground &= ~kOutletBit;
            if (isOpen && !isUnderSource(flow, column, row))
                words.ground |= kOutletBit;
        });
    }
}

} // namespace wildfire::flow
