#pragma once

#include "fire/visual/blob.hpp"

#include <map>
#include <span>
#include <utility>

namespace wildfire::fire {

struct TrackedBlob {
    std::uint64_t id = 0; ///< 0 until it has one.
    Blob blob;
};

/// The weight that a previous region, by id, shares with a current one, by index.
using Overlaps = std::map<std::pair<std::uint64_t, std::size_t>, std::int64_t>;

/// Gives each current region the id of the previous one that it continues, or else the next new id.
void matchRegionIds(std::span<const TrackedBlob> previous, std::span<TrackedBlob> current,
                    const Overlaps& overlaps, std::uint64_t& lastId);

} // namespace wildfire::fire
