#include "fire/visual/region_ids.hpp"

#include <set>
#include <tuple>
#include <vector>

namespace wildfire::fire {
namespace {

/// A region that overlaps no previous one may take the id of one that vanished within this many
/// cells.
constexpr std::int64_t kMaxMatchDistance = 8;

struct IdCandidate {
    std::int64_t rank = 0; ///< The lowest wins, and then the oldest id.
    std::uint64_t id = 0;
    std::size_t regionIndex = 0;
};

void assignBestCandidates(std::vector<IdCandidate> candidates, std::span<TrackedBlob> current) {
    std::ranges::sort(candidates, {}, [](const IdCandidate& candidate) {
        return std::tie(candidate.rank, candidate.id, candidate.regionIndex);
    });
    std::set<std::uint64_t> assignedIds;
    for (const IdCandidate& candidate : candidates) {
        if (current[candidate.regionIndex].id == 0 && assignedIds.insert(candidate.id).second)
            current[candidate.regionIndex].id = candidate.id;
    }
}

std::vector<IdCandidate> listOverlapCandidates(const Overlaps& overlaps) {
    std::vector<IdCandidate> candidates;
    candidates.reserve(overlaps.size());
    for (const auto& [pair, weight] : overlaps)
        candidates.push_back({.rank = -weight, .id = pair.first, .regionIndex = pair.second});
    return candidates;
}

/// A region that was merged away has not vanished, and one that split off has not appeared.
std::vector<IdCandidate> listNearbyCandidates(std::span<const TrackedBlob> previous,
                                              std::span<const TrackedBlob> current,
                                              const Overlaps& overlaps) {
    std::set<std::uint64_t> continued;
    std::vector<bool> hasAppeared(current.size(), true);
    for (const auto& [pair, weight] : overlaps) {
        continued.insert(pair.first);
        hasAppeared[pair.second] = false;
    }

    std::vector<IdCandidate> candidates;
    for (const TrackedBlob& old : previous) {
        if (continued.contains(old.id))
            continue;
        for (std::size_t regionIndex = 0; regionIndex < current.size(); ++regionIndex) {
            const Blob& blob = current[regionIndex].blob;
            if (hasAppeared[regionIndex] && getGap(old.blob, blob) <= kMaxMatchDistance)
                candidates.push_back(
                    {squaredDistance(old.blob.centre(), blob.centre()), old.id, regionIndex});
        }
    }
    return candidates;
}

} // namespace

void matchRegionIds(std::span<const TrackedBlob> previous, std::span<TrackedBlob> current,
                    const Overlaps& overlaps, std::uint64_t& lastId) {
    assignBestCandidates(listOverlapCandidates(overlaps), current);
    assignBestCandidates(listNearbyCandidates(previous, current, overlaps), current);
    for (TrackedBlob& region : current) {
        if (region.id == 0)
            region.id = ++lastId;
    }
}

} // namespace wildfire::fire
