#pragma once

#include "fire/visual/blob.hpp"
#include "fire/visual/disjoint_set.hpp"

#include <vector>

namespace wildfire::fire {

/// One set of a DisjointSet of blocks.
struct Cluster {
    std::uint32_t root = 0;
    Blob blob;
    std::uint64_t previousId = 0; ///< A region that it was part of at the last update, or 0.
};

/// Merges nearby clusters, in `clusters` and in `sets`, until there are at most `limit`.
void mergeNearest(std::vector<Cluster>& clusters, DisjointSet& sets, std::size_t limit);

} // namespace wildfire::fire
