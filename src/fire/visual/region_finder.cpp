#include "fire/visual/region_finder.hpp"

#include <bit>

namespace wildfire::fire {
namespace {

constexpr std::int64_t kBlocksDownTile = kTileBlocks / kBlocksAcrossTile;

/// Of the 3x3x3 blocks around one, numbered x first, these many come before it.
constexpr std::int64_t kEarlierNeighbours = 13;

/// Sets of those, a bit for each: the one in the same row, and all that lie further east.
constexpr std::uint32_t kWestNeighbour = 1U << 12U;
constexpr std::uint32_t kEastNeighbours = 0b100'100'100'100;

Blob unpackSums(const BlockSums& sums, const Int64x3& block) {
    Blob blob = {.cells = sums.cellsAndSlices & kSumMax, .weight = sums.weightAndMomentX & kSumMax};
    const Int64x3 moments = {sums.weightAndMomentX >> kUpperSumShift, sums.momentsYAndZ & kSumMax,
                             sums.momentsYAndZ >> kUpperSumShift};
    for (uint axis = 0; axis < 3; ++axis) {
        const uint slices = shared::getBitField(
            sums.cellsAndSlices, kUpperSumShift + axis * kBlockSide, (1U << kBlockSide) - 1);
        const std::int64_t corner = block[axis] * kBlockSide;
        blob.moments[axis] = moments[axis] + corner * blob.weight;
        blob.min[axis] = corner + std::countr_zero(slices);
        blob.max[axis] = corner + std::bit_width(slices) - 1;
    }
    return blob;
}

Region toRegion(const TrackedBlob& tracked) {
    const Blob& blob = tracked.blob;
    const auto centre = [steps = blob.centre()](std::size_t axis) {
        return static_cast<float>(steps[axis]) / Blob::kCentreSteps;
    };
    const auto origin = [&](std::size_t axis) {
        return static_cast<int>(blob.min[axis]);
    };
    const auto length = [&](std::size_t axis) {
        return static_cast<int>(blob.max[axis] - blob.min[axis] + 1);
    };
    return {.id = tracked.id,
            .centre = {centre(0), centre(1), centre(2)},
            .bounds = {{origin(0), origin(1), origin(2)}, {length(0), length(1), length(2)}},
            .cells = static_cast<std::uint32_t>(blob.cells),
            .intensity =
                static_cast<float>(blob.weight) / static_cast<float>(blob.cells * kChannelMax)};
}

} // namespace

RegionFinder::RegionFinder(Shape shape, const RegionFinderSettings& settings)
    : shape_(shape),
      settings_(settings),
      rowPitch_(std::int64_t{tilesAlongX(shape)} * kBlocksAcrossTile + 1),
      layerPitch_(rowPitch_ * (tilesAlongY(shape) * kBlocksDownTile + 1)),
      slots_(static_cast<std::size_t>(layerPitch_) * tilesAlongZ(shape), kEmpty) {}

Int64x3 RegionFinder::getFirstBlockPosition(std::uint32_t tile) const {
    const std::uint32_t row = tile / tilesAlongX(shape_);
    return {std::int64_t{tile % tilesAlongX(shape_)} * kBlocksAcrossTile,
            row % tilesAlongY(shape_) * kBlocksDownTile, row / tilesAlongY(shape_)};
}

std::uint32_t RegionFinder::getBlockIndex(const Int64x3& position) const {
    const auto [x, y, z] = position;
    return static_cast<std::uint32_t>(x + rowPitch_ * y + layerPitch_ * z);
}

void RegionFinder::shift(Position offset) {
    if (offset == Position())
        return;
    const Int64x3 cellOffset = {offset.x, offset.y, offset.z};
    for (TrackedBlob& region : regions_)
        region.blob.translate(cellOffset);

    const Int64x3 blockCounts = {rowPitch_ - 1, layerPitch_ / rowPitch_ - 1, tilesAlongZ(shape_)};
    for (Block& block : blocks_) {
        slots_[block.blockIndex] = kEmpty;
        Int64x3 position = {block.blockIndex % rowPitch_,
                            block.blockIndex % layerPitch_ / rowPitch_,
                            block.blockIndex / layerPitch_};
        bool isInside = true;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            position[axis] += cellOffset[axis] / kBlockSide;
            isInside = isInside && position[axis] >= 0 && position[axis] < blockCounts[axis];
        }
        block.blockIndex = isInside ? getBlockIndex(position) : kEmpty;
    }
    std::erase_if(blocks_, [](const Block& block) { return block.blockIndex == kEmpty; });
    for (std::uint32_t slot = 0; slot < blocks_.size(); ++slot)
        slots_[blocks_[slot].blockIndex] = slot;
}

void RegionFinder::updateTile(std::span<const BlockSummary, kTileBlocks> summaries) {
    const auto [x, y, z] = getFirstBlockPosition((summaries.front().*settings_.kind).tile);
    for (std::uint32_t block = 0; block < kTileBlocks; ++block) {
        const BlockSums& sums = summaries[block].*settings_.kind;
        const Int64x3 position = {x + block % kBlocksAcrossTile, y + block / kBlocksAcrossTile, z};
        const std::uint32_t blockIndex = getBlockIndex(position);
        if (slots_[blockIndex] != kEmpty)
            blocks_[slots_[blockIndex]].blob = unpackSums(sums, position);
        else if (sums.cellsAndSlices != 0)
            blocks_.push_back({.blockIndex = blockIndex, .blob = unpackSums(sums, position)});
    }
}

void RegionFinder::updateBlocks(std::span<const BlockSummary> changed) {
    const std::size_t known = blocks_.size();
    for (std::size_t first = 0; first < changed.size(); first += kTileBlocks)
        updateTile(changed.subspan(first).first<kTileBlocks>());

    const auto firstNew = blocks_.begin() + static_cast<std::ptrdiff_t>(known);
    std::ranges::sort(firstNew, blocks_.end(), {}, &Block::blockIndex);
    std::ranges::inplace_merge(blocks_, firstNew, {}, &Block::blockIndex);
    for (const Block& block : blocks_)
        slots_[block.blockIndex] = kEmpty;
    std::erase_if(blocks_, [](const Block& block) { return block.blob.cells == 0; });
    for (std::uint32_t slot = 0; slot < blocks_.size(); ++slot)
        slots_[blocks_[slot].blockIndex] = slot;
}

DisjointSet RegionFinder::connectBlocks() const {
    std::array<std::uint32_t, kEarlierNeighbours> distances = {};
    for (std::int64_t neighbour = 0; neighbour < kEarlierNeighbours; ++neighbour)
        distances[neighbour] =
            getBlockIndex({1 - neighbour % 3, 1 - neighbour / 3 % 3, 1 - neighbour / 9});
    const bool connectsAllNeighbours = settings_.maxGap >= 2 * std::int64_t{kBlockSide - 1};

    DisjointSet sets(blocks_.size());
    for (std::uint32_t slot = 0; slot < blocks_.size(); ++slot) {
        const Block& block = blocks_[slot];
        std::uint32_t occupied = 0; // A bit for each neighbour, gathered without branches.
        for (std::uint32_t neighbour = 0; neighbour < kEarlierNeighbours; ++neighbour) {
            const bool exists = distances[neighbour] <= block.blockIndex &&
                                slots_[block.blockIndex - distances[neighbour]] != kEmpty;
            occupied |= std::uint32_t{exists} << neighbour;
        }
        if (connectsAllNeighbours && (occupied & kWestNeighbour) != 0)
            occupied &= kWestNeighbour | kEastNeighbours; // The west one touches the others.
        for (; occupied != 0; occupied &= occupied - 1) {
            const std::uint32_t other =
                slots_[block.blockIndex - distances[std::countr_zero(occupied)]];
            if (sets.haveSameParent(slot, other))
                continue;
            if (connectsAllNeighbours ||
                getGap(block.blob, blocks_[other].blob) <= settings_.maxGap)
                sets.unite(slot, other);
        }
    }
    return sets;
}

std::vector<Cluster> RegionFinder::makeClusters(DisjointSet& sets) const {
    std::vector<Cluster> clusters;
    std::vector<std::size_t> clusterByRoot(blocks_.size());
    for (std::uint32_t slot = 0; slot < blocks_.size(); ++slot) {
        const std::uint32_t root = sets.findRoot(slot);
        if (root == slot) {
            clusterByRoot[root] = clusters.size();
            clusters.push_back({.root = root});
        }
        Cluster& cluster = clusters[clusterByRoot[root]];
        cluster.blob.add(blocks_[slot].blob);
        if (cluster.previousId == 0)
            cluster.previousId = blocks_[slot].regionId;
    }
    return clusters;
}

void RegionFinder::assignIds(std::span<const Cluster> clusters, DisjointSet& sets,
                             std::uint64_t& lastId) {
    std::vector<TrackedBlob> current;
    std::vector<std::size_t> regionByRoot(blocks_.size());
    for (const Cluster& cluster : clusters) {
        regionByRoot[sets.findRoot(cluster.root)] = current.size();
        current.push_back({.blob = cluster.blob});
    }

    Overlaps overlaps;
    auto overlap = overlaps.end(); // Consecutive blocks usually add to the same one.
    for (std::uint32_t slot = 0; slot < blocks_.size(); ++slot) {
        const Block& block = blocks_[slot];
        if (block.regionId == 0)
            continue;
        const Overlaps::key_type key = {block.regionId, regionByRoot[sets.findRoot(slot)]};
        if (overlap == overlaps.end() || overlap->first != key)
            overlap = overlaps.try_emplace(key).first;
        overlap->second += std::min(block.previousWeight, block.blob.weight);
    }
    matchRegionIds(regions_, current, overlaps, lastId);

    for (std::uint32_t slot = 0; slot < blocks_.size(); ++slot) {
        blocks_[slot].regionId = current[regionByRoot[sets.findRoot(slot)]].id;
        blocks_[slot].previousWeight = blocks_[slot].blob.weight;
    }
    std::ranges::sort(current, {}, &TrackedBlob::id);
    regions_ = std::move(current);
}

std::vector<Region> RegionFinder::update(std::span<const BlockSummary> changed,
                                         std::uint64_t& lastId) {
    if (!changed.empty()) {
        updateBlocks(changed);
        DisjointSet sets = connectBlocks();
        std::vector<Cluster> clusters = makeClusters(sets);
        mergeNearest(clusters, sets, settings_.limit);
        assignIds(clusters, sets, lastId);
    }
    std::vector<Region> regions(regions_.size());
    std::ranges::transform(regions_, regions.begin(), toRegion);
    return regions;
}

} // namespace wildfire::fire
