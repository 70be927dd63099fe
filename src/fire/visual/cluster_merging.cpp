#include "fire/visual/cluster_merging.hpp"

#include <map>

namespace wildfire::fire {
namespace {

/// Pairwise merging is quadratic, so bucketing first reduces the count to within this of the limit.
constexpr std::size_t kMaxPairMerges = 256;
constexpr std::int64_t kMinBucketSide = 8 * Blob::kCentreSteps;

/// Multiplies the squared distance between clusters of different previous regions, so that merges
/// do not flicker.
constexpr std::int64_t kDifferentRegionPenalty = 4;

void absorb(Cluster& target, Cluster& source, DisjointSet& sets) {
    if (source.blob.weight > target.blob.weight)
        target.previousId = source.previousId;
    target.blob.add(source.blob);
    source.blob = {};
    sets.unite(target.root, source.root);
}

bool isAbsorbed(const Cluster& cluster) {
    return cluster.blob.cells == 0;
}

/// Merges clusters whose centres share a cubic bucket of size `side`, until `limit` remain.
void mergeWithinBuckets(std::vector<Cluster>& clusters, DisjointSet& sets, std::int64_t side,
                        std::size_t limit) {
    std::map<Int64x3, Cluster*> firstInBucket;
    std::size_t count = clusters.size();
    for (Cluster& cluster : clusters) {
        const auto [x, y, z] = cluster.blob.centre();
        const auto [first, isNew] =
            firstInBucket.try_emplace({x / side, y / side, z / side}, &cluster);
        if (!isNew && count > limit) {
            absorb(*first->second, cluster, sets);
            --count;
        }
    }
    std::erase_if(clusters, isAbsorbed);
}

/// Repeatedly merges the closest pair. Each cluster caches its nearest among the later ones.
class PairMerger {
public:
    PairMerger(std::vector<Cluster>& clusters, DisjointSet& sets)
        : clusters_(clusters), sets_(sets), nearest_(clusters.size()) {
        centres_.reserve(clusters.size());
        for (const Cluster& cluster : clusters)
            centres_.push_back(cluster.blob.centre());
        for (std::size_t one = 0; one < clusters.size(); ++one)
            findNearest(one);
    }

    void mergeClosest() {
        const auto closest = std::ranges::min_element(nearest_, {}, &Neighbour::distance);
        const auto target = static_cast<std::size_t>(closest - nearest_.begin());
        const std::size_t source = closest->index;
        absorb(clusters_[target], clusters_[source], sets_);
        centres_[target] = clusters_[target].blob.centre();
        nearest_[source] = {};

        for (std::size_t one = 0; one < source; ++one) {
            if (isAbsorbed(clusters_[one]))
                continue;
            if (nearest_[one].index == target || nearest_[one].index == source)
                findNearest(one);
            else if (one < target)
                consider(one, target);
        }
    }

private:
    struct Neighbour {
        std::int64_t distance = std::numeric_limits<std::int64_t>::max();
        std::size_t index = 0;
    };

    void consider(std::size_t one, std::size_t other) {
        const std::uint64_t previousId = clusters_[one].previousId;
        const bool wasSameRegion = previousId != 0 && previousId == clusters_[other].previousId;
        const std::int64_t distance = squaredDistance(centres_[one], centres_[other]) *
                                      (wasSameRegion ? 1 : kDifferentRegionPenalty);
        if (distance < nearest_[one].distance)
            nearest_[one] = {distance, other};
    }

    void findNearest(std::size_t one) {
        nearest_[one] = {};
        for (std::size_t other = one + 1; other < clusters_.size(); ++other) {
            if (!isAbsorbed(clusters_[other]))
                consider(one, other);
        }
    }

    std::vector<Cluster>& clusters_;
    DisjointSet& sets_;
    std::vector<Int64x3> centres_;
    std::vector<Neighbour> nearest_;
};

} // namespace

void mergeNearest(std::vector<Cluster>& clusters, DisjointSet& sets, std::size_t limit) {
    const std::size_t coarseLimit = limit + kMaxPairMerges;
    for (std::int64_t side = kMinBucketSide; clusters.size() > coarseLimit; side *= 2)
        mergeWithinBuckets(clusters, sets, side, coarseLimit);
    if (clusters.size() <= limit)
        return;

    PairMerger merger(clusters, sets);
    for (std::size_t count = clusters.size(); count > limit; --count)
        merger.mergeClosest();
    std::erase_if(clusters, isAbsorbed);
}

} // namespace wildfire::fire
