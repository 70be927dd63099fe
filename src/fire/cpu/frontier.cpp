#include "fire/cpu/frontier.hpp"

#include <bit>

namespace wildfire::fire {

Frontier::Frontier(const TileLayout& layout)
    : layout_(layout),
      currentRows_(layout.getTileCount()),
      nextRows_(layout.getTileCount()),
      tileBits_(divideUp(layout.getTileCount(), kWordBits)),
      groupBits_(divideUp(layout.getTileCount(), kGroupTiles)),
      tiles_(layout.getTileCount()) {}

void Frontier::wakeBox(Coordinates min, Coordinates max, bool isConcurrent) const {
    forEachTileBetween(min, max, layout_.usedTiles, [&](Coordinates tile) {
        wake(layout_.getTileIndex(tile), kAllRows, isConcurrent);
    });
}

void Frontier::wakeAround(const Box& box) const {
    const auto [first, size] = getTilesAround(box, layout_.shape, layout_.phase);
    wakeBox(toCoordinates(first),
            toCoordinates(translate(first, {size.width - 1, size.height - 1, size.depth - 1})),
            false);
}

template <typename Visit>
void Frontier::forEachNonZeroWord(const Visit& visit) const {
    for (uint group = 0; group < groupBits_.size(); ++group) {
        for (Word words = groupBits_[group]; words != 0; words &= words - 1)
            visit(group * kWordBits + std::countr_zero(words));
    }
}

uint Frontier::countAwakeTiles() const {
    uint count = 0;
    forEachNonZeroWord([&](uint word) { count += std::popcount(tileBits_[word]); });
    return count;
}

std::span<const uint> Frontier::takeTiles() {
    std::size_t count = 0;
    forEachNonZeroWord([&](uint word) {
        for (Word bits = std::exchange(tileBits_[word], 0); bits != 0; bits &= bits - 1)
            tiles_[count++] = word * kWordBits + std::countr_zero(bits);
    });
    std::ranges::fill(groupBits_.span(), 0);
    std::swap(currentRows_, nextRows_);
    return tiles_.span().first(count);
}

std::uint64_t Frontier::getBytes() const {
    return currentRows_.sizeBytes() + nextRows_.sizeBytes() + tileBits_.sizeBytes() +
           groupBits_.sizeBytes() + tiles_.sizeBytes();
}

} // namespace wildfire::fire
