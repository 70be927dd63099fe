#include "water/flow/solid_cover.hpp"

#include <limits>

namespace wildfire::flow {
namespace {

/// In metres, or in cells if those are smaller. Water passes under a solid that is higher above the
/// ground, as under a bridge.
constexpr float kMaxSealedGap = 0.5F;

bool haveCommonCell(FlowRect one, FlowRect other) {
    const FlowRect common = intersect(one, other);
    return common.columns > 0 && common.rows > 0;
}

FlowRect getCellRect(const FlowingWater& flow, std::uint32_t index) {
    return {static_cast<int>(index) % flow.columns, static_cast<int>(index) / flow.columns};
}

/// Extends `bounds` to contain `rect`.
void extendRect(std::optional<FlowRect>& bounds, FlowRect rect) {
    const FlowRect old = bounds.value_or(rect);
    const int column = std::min(old.column, rect.column);
    const int row = std::min(old.row, rect.row);
    bounds = {column, row, std::max(old.column + old.columns, rect.column + rect.columns) - column,
              std::max(old.row + old.rows, rect.row + rect.rows) - row};
}

/// The spans of all solids in `rect`, unsorted.
std::vector<SolidSpan> collectSpans(const FlowingWater& flow, const SolidCover& cover,
                                    FlowRect rect) {
    std::vector<SolidSpan> spans;
    for (const auto& solid : cover.solids) {
        const auto [column, firstRow, columns, rows] = intersect(solid->rect, rect);
        const auto findSpan = [&](int cell) {
            return std::ranges::lower_bound(solid->spans, static_cast<std::uint32_t>(cell), {},
                                            &SolidSpan::cell);
        };
        for (int row = firstRow; row < firstRow + rows && columns > 0; ++row) {
            const int first = row * flow.columns + column;
            spans.insert(spans.end(), findSpan(first), findSpan(first + columns));
        }
    }
    return spans;
}

/// Replaces `coveredCells` in `rect` with the cells that `spans` raise, and updates their ground.
/// Each cell keeps its depth, as in a FlowEdit.
void applySpans(FlowGrid& grid, FlowRect rect, std::vector<SolidSpan> spans,
                std::vector<CoveredCell>& coveredCells) {
    // Marks a covered cell. It sorts first, and its `top` is the ground under the solids.
    constexpr std::int32_t kGroundBottom = std::numeric_limits<std::int32_t>::min();
    const FlowingWater& flow = grid.description();
    std::erase_if(coveredCells, [&](const CoveredCell& covered) {
        const bool isInRect = haveCommonCell(getCellRect(flow, covered.index), rect);
        if (isInRect)
            spans.push_back({covered.index, kGroundBottom, covered.ground});
        return isInRect;
    });
    std::ranges::sort(spans);
    for (const SolidSpan& span : spans)
        grid.requestFetch(getCellRect(flow, span.cell));
    grid.fetchRequested();

    const std::ptrdiff_t keptCount = std::ssize(coveredCells);
    const int maxGap = toHeightUnits(kMaxSealedGap * std::min(flow.cellSize, 1.0F));
    for (auto span = spans.begin(); span != spans.end();) {
        const std::uint32_t index = span->cell;
        const FlowRect cell = getCellRect(flow, index);
        CellWords words = grid.getWords(cell.column, cell.row);
        const int outlet = words.ground & kOutletBit;
        const int ground = span->bottom == kGroundBottom ? span->top : words.ground - outlet;
        int top = ground;
        for (; span != spans.end() && span->cell == index; ++span)
            top = span->bottom <= top + maxGap ? std::max(top, span->top) : top;
        if (top > ground)
            coveredCells.push_back({index, ground});
        if (std::exchange(words.ground, top + outlet) != top + outlet)
            grid.setWords(cell.column, cell.row, words);
    }
    std::ranges::inplace_merge(coveredCells, coveredCells.begin() + keptCount, {},
                               &CoveredCell::index);
}

/// Returns false, and adds nothing, if `solid` has no spans.
bool addSolid(SolidCover& cover, const FlowingWater& flow, const WaterSolid& solid) {
    SolidSpans spans = rasterizeSolid(flow, solid);
    if (spans.spans.empty())
        return false;
    cover.solids.push_back(std::make_shared<const SolidSpans>(std::move(spans)));
    return true;
}

/// Brings the ground of `rect` up to date with `cover.solids`, and gives `cover` to the grid.
void commitCover(FlowGrid& grid, FlowRect rect, SolidCover cover) {
    applySpans(grid, rect, collectSpans(grid.description(), cover, rect), cover.cells);
    grid.setSolidCover(std::make_shared<const SolidCover>(std::move(cover)));
}

} // namespace

void setSolids(FlowGrid& grid, std::span<const WaterSolid> solids) {
    SolidCover cover = {{}, grid.solidCover()->cells};
    for (const WaterSolid& solid : solids)
        addSolid(cover, grid.description(), solid);
    commitCover(grid, grid.description().getBounds(), std::move(cover));
}

void updateSolids(FlowGrid& grid, std::span<const WaterSolid> solids,
                  std::span<const SolidId> changedIds) {
    SolidCover cover;
    std::optional<FlowRect> changedRect;
    for (const auto& solid : grid.solidCover()->solids) {
        if (std::ranges::binary_search(changedIds, solid->id))
            extendRect(changedRect, solid->rect);
        else
            cover.solids.push_back(solid);
    }
    for (const WaterSolid& solid : solids) {
        if (std::ranges::binary_search(changedIds, solid.id) &&
            addSolid(cover, grid.description(), solid))
            extendRect(changedRect, cover.solids.back()->rect);
    }
    if (!changedRect)
        return;
    cover.cells = grid.solidCover()->cells;
    commitCover(grid, *changedRect, std::move(cover));
}

void loadSolids(FlowGrid& grid, std::span<const WaterSolid> solids,
                std::vector<CoveredCell> cells) {
    SolidCover cover = {{}, std::move(cells)};
    for (const WaterSolid& solid : solids)
        addSolid(cover, grid.description(), solid);
    grid.setSolidCover(std::make_shared<const SolidCover>(std::move(cover)));
}

void writeCellsUnderSolids(FlowGrid& grid, FlowRect rect, const CellLists& lists) {
    const auto isInRect = [&](const auto& solid) {
        return haveCommonCell(solid->rect, rect);
    };
    if (lists.ground.empty() || std::ranges::none_of(grid.solidCover()->solids, isInRect))
        return writeCells(grid, rect, lists);
    SolidCover cover = *grid.solidCover();
    applySpans(grid, rect, {}, cover.cells);
    writeCells(grid, rect, {lists.ground, lists.addsToGround, {}, {}});
    commitCover(grid, rect, std::move(cover));
    writeCells(grid, rect, {{}, false, lists.level, lists.contamination});
}

} // namespace wildfire::flow
