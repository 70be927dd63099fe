#pragma once

#include "fire/placement.hpp"
#include "runtime/capacity.hpp"

#include <wildfire/fire/change.hpp>

namespace wildfire::fire {

/// Deltas are reported by tile of the grid, then by row, then by x. A layout with a phase emits
/// them by its own tiles, so they need this stable radix sort by tile and row.
class DeltaSorter {
public:
    /// For CellDelta and TransportDelta.
    template <typename Delta>
    void sort(std::span<Delta> deltas, Shape shape);

    std::uint64_t getHeapBytes() const { return getCapacityBytes(entries_, sortedEntries_); }

private:
    struct Entry {
        std::uint64_t key = 0;
        std::uint64_t delta = 0;
    };

    void sortEntries(std::size_t count, std::uint64_t keyCount);

    std::vector<Entry> entries_; ///< Neither size shrinks, so each is initialised only once.
    std::vector<Entry> sortedEntries_;
};

} // namespace wildfire::fire
