#pragma once

#include "fire/visual/cluster_merging.hpp"
#include "fire/visual/region_ids.hpp"
#include "fire/visual/scan_layout.h"

#include <wildfire/fire/regions.hpp>

namespace wildfire::fire {

struct RegionFinderSettings {
    BlockSums BlockSummary::* kind = nullptr;
    std::int64_t maxGap = 0; ///< Neighbouring blocks connect across this many empty cells.
    std::size_t limit = 1;
};

/// Keeps the occupied blocks of one kind, fire or smoke, and gathers them into regions.
class RegionFinder {
public:
    RegionFinder(Shape shape, const RegionFinderSettings& settings);

    /// Takes all the blocks of each tile that changed, with the tiles in any order.
    std::vector<Region> update(std::span<const BlockSummary> changed, std::uint64_t& lastId);

    /// After a window move, and before an update with every tile: moves the previous regions by
    /// `offset` cells, so that they keep their ids.
    void shift(Position offset);

private:
    struct Block {
        std::uint32_t blockIndex = 0; ///< Linear, x first.
        Blob blob;
        std::uint64_t regionId = 0;      ///< At the last update; 0 if it was empty.
        std::int64_t previousWeight = 0; ///< At the last update.
    };

    static constexpr std::uint32_t kEmpty = std::numeric_limits<std::uint32_t>::max();

    Int64x3 getFirstBlockPosition(std::uint32_t tile) const;
    std::uint32_t getBlockIndex(const Int64x3& position) const;
    void updateTile(std::span<const BlockSummary, kTileBlocks> summaries);
    void updateBlocks(std::span<const BlockSummary> changed);
    DisjointSet connectBlocks() const;
    std::vector<Cluster> makeClusters(DisjointSet& sets) const;
    void assignIds(std::span<const Cluster> clusters, DisjointSet& sets, std::uint64_t& lastId);

    Shape shape_;
    RegionFinderSettings settings_;

    /// Of block indices. Each includes empty padding, which stands for the blocks outside the grid.
    std::int64_t rowPitch_;
    std::int64_t layerPitch_;

    std::vector<Block> blocks_;        ///< Sorted by block index, for determinism.
    std::vector<std::uint32_t> slots_; ///< By block index: the slot in `blocks_`, or kEmpty.
    std::vector<TrackedBlob> regions_; ///< By id.
};

} // namespace wildfire::fire
