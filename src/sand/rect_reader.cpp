#include "sand/rect_reader.hpp"

#include "base/checks.hpp"
#include "sand/state.hpp"

#include <bit>

namespace wildfire::sand {

void appendTileRects(const SandTiles& tiles, std::vector<SandRect>& rects, int firstTile,
                     std::size_t maxSize) {
    constexpr int kSide = SandTiles::kSide;
    std::uint32_t mask = ~0U << (firstTile % 32);
    for (int word = firstTile / 32; word < std::ssize(tiles.bits); ++word) {
        for (std::uint32_t bits = tiles.bits[word] & std::exchange(mask, ~0U); bits != 0;
             bits &= bits - 1) {
            if (rects.size() == maxSize)
                return;
            const int tile = (32 * word) + std::countr_zero(bits);
            const int x = tile % tiles.columns() * kSide;
            const int y = tile / tiles.columns() * kSide;
            rects.push_back(
                {x, y, std::min(kSide, tiles.width - x), std::min(kSide, tiles.height - y)});
        }
    }
}

SandRect clipReadRect(const SandRect& rect, const SandParams& grid) {
    constexpr std::size_t kMaxCellCount = std::size_t{1} << 30U;
    if (rect.width < 0 || rect.height < 0 || getCellCount(rect) > kMaxCellCount)
        fail(ErrorCode::InvalidArgument,
             "a read is of {}x{} cells, but needs sides of 0 or more and at most {} cells",
             rect.width, rect.height, kMaxCellCount);
    const int left = std::max(rect.x, 0);
    const int top = std::max(rect.y, 0);
    const auto right = std::min<std::int64_t>(std::int64_t{rect.x} + rect.width, grid.width);
    const auto bottom = std::min<std::int64_t>(std::int64_t{rect.y} + rect.height, grid.height);
    if (left >= right || top >= bottom)
        return {};
    return {left, top, static_cast<int>(right - left), static_cast<int>(bottom - top)};
}

std::span<const SandRectCells> RectReader::read(Storage& storage, std::span<const SandRect> rects) {
    const SandParams grid = storage.getParams();
    std::size_t cellCount = 0;
    insideRects_.clear();
    for (const SandRect& rect : rects) {
        insideRects_.push_back(clipReadRect(rect, grid));
        cellCount += getCellCount(rect);
    }
    cells_.clear();
    if (cells_.capacity() < cellCount)
        cells_.reserve(std::max(cellCount, 2 * cells_.capacity()));
    storage.readMaterials(insideRects_, cells_);

    // Padding moves cells towards the end, so the last rectangle goes first.
    std::size_t sourceOffset = cells_.size();
    cells_.resize(cellCount);
    results_.resize(rects.size());
    for (std::size_t index = rects.size(); index-- > 0;) {
        sourceOffset -= getCellCount(insideRects_[index]);
        cellCount -= getCellCount(rects[index]);
        SandId* const target = cells_.data() + cellCount;
        padWithWall(rects[index], insideRects_[index], cells_.data() + sourceOffset, target);
        results_[index] = {rects[index], {target, getCellCount(rects[index])}};
    }
    return results_;
}

void TilePrefetcher::setChangedTiles(const SandTiles& changed) {
    invalidate();
    changedBits_.assign(changed.bits.begin(), changed.bits.end());
    changed_ = {changed.width, changed.height, changedBits_};
}

void TilePrefetcher::invalidate() {
    changed_ = {};
    tiles_ = {};
}

std::span<const SandId> TilePrefetcher::read(Storage& storage, const SandRect& rect) {
    const int column = rect.x / SandTiles::kSide;
    const int row = rect.y / SandTiles::kSide;
    if (!changed_.contains(column, row))
        return {};
    if (const auto tile = std::ranges::find(tiles_, rect, &SandRectCells::rect);
        tile != tiles_.end())
        return tile->cells;

    rects_.clear();
    appendTileRects(changed_, rects_, (row * changed_.columns()) + column, kMaxTileCount);
    if (rects_.front() != rect)
        return {};
    tiles_ = {}; // In case the read throws.
    tiles_ = reader_.read(storage, rects_);
    return tiles_.front().cells;
}

} // namespace wildfire::sand
