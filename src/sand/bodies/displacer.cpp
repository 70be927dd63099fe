#include "sand/bodies/displacer.hpp"

#include "runtime/capacity.hpp"
#include "sand/cell.h"
#include "sand/state.hpp"

namespace wildfire::sand {
namespace {

/// Corrects the pressure sample of a cell that moves down by `rowCount`. A sample from another
/// depth would make a level surface emit bubbles.
SandWord shiftPressure(SandWord word, int rowCount) {
    const std::uint32_t state = getStateWord(word);
    if (!hasPressure(state))
        return word;
    const std::uint32_t pressure =
        state + (static_cast<std::uint32_t>(rowCount) * kPressurePerCell);
    return packWord(getCellWord(word), setMotion(state, kHasPressure | (pressure & kPressureMask)));
}

} // namespace

bool Displacer::displace(Body& body, const BodyTransform& transform, const SandRect& reach,
                         TileCache& cache) {
    for (const Visit& visit : visits_)
        labels_[visit.index] = kNone;
    visits_.clear();
    searches_.clear();
    labels_.resize(std::max(labels_.size(), cache.getIndexCount()), kNone);
    for (BodyCell& cell : body.cells) {
        if (cell.isPlaced)
            continue;
        const SandPoint position = transform.apply(cell);
        const TileCache::Index index = cache.find(position);
        if (cache.isSolid(index))
            continue;
        const auto search = static_cast<int>(searches_.size());
        visits_.push_back({position, index, search});
        labels_[index] = search;
        searches_.push_back({.parent = search, .cell = &cell});
    }

    totalDeficit_ = static_cast<int>(searches_.size());
    for (std::size_t next = 0; next < visits_.size() && totalDeficit_ > 0; ++next) {
        const auto [position, index, search] = visits_[next];
        // Alternating the two sides keeps the heaps symmetric.
        const int side = (position.y & 1) != 0 ? 1 : -1;
        for (const auto [x, y] : {SandPoint{0, -1}, {side, 0}, {-side, 0}, {0, 1}})
            visitNeighbour({position.x + x, position.y + y}, search, reach, cache);
    }
    return moveCells(cache);
}

int Displacer::findRoot(int search) {
    while (searches_[search].parent != search)
        search = searches_[search].parent = searches_[searches_[search].parent].parent;
    return search;
}

void Displacer::addDeficit(int root, int change) {
    int& deficit = searches_[root].deficit;
    totalDeficit_ += std::max(deficit + change, 0) - std::max(deficit, 0);
    deficit += change;
}

inline void Displacer::visitNeighbour(SandPoint position, int search, const SandRect& reach,
                                      const TileCache& cache) {
    if (position.x < reach.x || position.x >= reach.x + reach.width || position.y < reach.y ||
        position.y >= reach.y + reach.height) {
        searches_[findRoot(search)].hasReachedLimit = true;
        return;
    }
    const TileCache::Index index = cache.find(position);
    const int label = labels_[index];
    if (label == search || cache.isSolid(index))
        return;
    const int root = findRoot(search);
    if (label == kNone) {
        visits_.push_back({position, index, root});
        labels_[index] = root;
        if (cache.getId(index) == kSandEmpty)
            addDeficit(root, -1);
    } else if (const int other = findRoot(label); other != root) {
        const int deficit = searches_[root].deficit;
        addDeficit(root, -deficit);
        addDeficit(other, deficit);
        searches_[other].hasReachedLimit |= searches_[root].hasReachedLimit;
        searches_[root].parent = other;
    }
}

bool Displacer::moveCells(TileCache& cache) {
    bool isComplete = true;
    for (auto search = static_cast<int>(searches_.size()); search-- > 0;) {
        Search& root = searches_[findRoot(search)];
        searches_[search].nextCovered = std::exchange(root.firstCovered, search);
        isComplete = isComplete && (root.deficit <= 0 || !root.hasReachedLimit);
    }
    for (const Visit& visit : std::span(visits_).subspan(searches_.size())) {
        if (cache.getId(visit.index) != kSandEmpty)
            continue;
        int& covered = searches_[findRoot(visit.search)].firstCovered;
        if (covered == kNone)
            continue;
        BodyCell& cell = *searches_[covered].cell;
        const Visit& source = visits_[covered];
        cache.setWord(visit.index, shiftPressure(cache.getWord(source.index),
                                                 visit.position.y - source.position.y));
        cache.setWord(source.index, cell.word);
        cell.isPlaced = true;
        covered = searches_[covered].nextCovered;
    }
    return isComplete;
}

std::uint64_t Displacer::getHeapBytes() const {
    return getCapacityBytes(visits_, searches_, labels_);
}

} // namespace wildfire::sand
