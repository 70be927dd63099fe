// Reads and writes of boxes of a CpuStorage. Large ones use the thread pool. None wakes a tile.
#pragma once

#include "fire/cpu/storage.hpp"

namespace wildfire::fire {

/// The boxes of `storage`, as `layout` places them.
struct BoxAccess {
    /// Fills those vectors of `values` that are not empty from `box`, as it is after `step`.
    void read(std::uint64_t step, const Box& box, FireBox& values) const;

    /// Zeroes `box` in every plane. If `values` is not null, it first reads the box as above.
    void clear(std::uint64_t step, const Box& box, FireBox* values = nullptr) const;

    /// Writes both planes of each stream. An empty span leaves its values as they are.
    void write(const Box& box, const FireContent& content) const;

    const CpuStorage& storage;
    cpu::ThreadPool& threadPool;
    const TileLayout& layout = storage.layout;
};

} // namespace wildfire::fire
