#include "fire/cpu/delta_sorter.hpp"

#include "fire/cpu/tile_layout.hpp"

#include <array>
#include <bit>
#include <numeric>

namespace wildfire::fire {

void DeltaSorter::sortEntries(std::size_t count, std::uint64_t keyCount) {
    constexpr uint kDigitBits = 11;
    constexpr uint kDigitCount = 1U << kDigitBits;
    for (uint shift = 0; (keyCount - 1) >> shift != 0; shift += kDigitBits) {
        const std::span<const Entry> entries(entries_.data(), count);
        std::array<uint, kDigitCount> offsets = {};
        for (const Entry& entry : entries)
            ++offsets[(entry.key >> shift) % kDigitCount];
        std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), 0U);
        for (const Entry& entry : entries)
            sortedEntries_[offsets[(entry.key >> shift) % kDigitCount]++] = entry;
        entries_.swap(sortedEntries_);
    }
}

template <typename Delta>
void DeltaSorter::sort(std::span<Delta> deltas, Shape shape) {
    if (deltas.size() < 2)
        return;
    for (std::vector<Entry>* entries : {&entries_, &sortedEntries_}) {
        if (entries->size() < deltas.size())
            entries->resize(deltas.size() + deltas.size() / 2);
    }
    const TileLayout layout(shape);
    std::ranges::transform(deltas, entries_.begin(), [&](Delta delta) {
        const Coordinates cell = layout.getCellPosition(delta.index);
        const std::uint64_t tile = layout.getTileIndex(layout.getTile(cell));
        return Entry{tile * kTileRows + layout.getRow(cell), std::bit_cast<std::uint64_t>(delta)};
    });
    sortEntries(deltas.size(), std::uint64_t{layout.getTileCount()} * kTileRows);
    for (std::size_t index = 0; index < deltas.size(); ++index)
        deltas[index] = std::bit_cast<Delta>(entries_[index].delta);
}

template void DeltaSorter::sort(std::span<CellDelta>, Shape);
template void DeltaSorter::sort(std::span<TransportDelta>, Shape);

} // namespace wildfire::fire
