#include "sand/bodies/outline.hpp"

#include <bit>
#include <cstdlib>

namespace wildfire::sand {
namespace {

enum EdgeDirection : std::uint8_t { East, South, West, North };
constexpr std::array<SandPoint, 4> kEdgeSteps = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

bool hasEdge(const TileEdges& edges, std::size_t direction, SandPoint start) {
    return std::cmp_less_equal(static_cast<unsigned>(start.x), kTileSide) &&
           std::cmp_less_equal(static_cast<unsigned>(start.y), kTileSide) &&
           ((edges[direction][start.y] >> start.x) & 1U) != 0;
}

/// The edges that leave a corner, minus those that enter it.
int countExcessEdges(const TileEdges& edges, SandPoint corner) {
    int excess = 0;
    for (std::size_t direction = 0; direction < kEdgeSteps.size(); ++direction) {
        const auto [x, y] = kEdgeSteps[direction];
        excess += int{hasEdge(edges, direction, corner)} -
                  int{hasEdge(edges, direction, {corner.x - x, corner.y - y})};
    }
    return excess;
}

SandPoint getDifference(SandPoint from, SandPoint to) {
    return {to.x - from.x, to.y - from.y};
}

int getDotProduct(SandPoint first, SandPoint second) {
    return (first.x * second.x) + (first.y * second.y);
}

} // namespace

TileEdges findEdges(const SolidNeighbourhood& solids) {
    constexpr std::uint32_t kLast = kTileSide - 1;
    TileEdges edges = {};
    for (std::size_t y = 0; y < kTileSide; ++y) {
        const std::uint32_t row = solids.centre[y];
        const std::uint32_t open = ~row;
        const std::uint32_t below = y < kLast ? solids.centre[y + 1] : solids.below.front();
        const std::uint32_t above = y > 0 ? solids.centre[y - 1] : solids.above.back();
        edges[East][y + 1] = open & below;
        edges[South][y] = open & ((row << 1U) | (solids.left[y] >> kLast));
        edges[West][y] = std::uint64_t{open & above} << 1U;
        edges[North][y + 1] = std::uint64_t{open & ((row >> 1U) | (solids.right[y] << kLast))}
                              << 1U;
    }
    return edges;
}

std::uint64_t hashEdges(const TileEdges& edges) {
    std::uint64_t hash = 0;
    for (std::size_t y = 0; y <= kTileSide; ++y) {
        for (const auto& rows : edges) {
            hash = (hash ^ rows[y]) * 0x9e3779b97f4a7c15U;
            hash ^= hash >> 29U;
        }
    }
    return hash;
}

void OutlineTracer::appendSegments(TileEdges edges, SandPoint corner,
                                   std::vector<SandSegment>& segments) {
    const std::size_t firstSegment = segments.size();
    const auto tracePath = [&](SandPoint start) {
        followPath(edges, start);
        std::size_t first = 0;
        for (std::size_t last = 1; last < corners_.size(); ++last) {
            if (last + 1 == corners_.size() || (!isStairStep(last - 1) && !isStairStep(last)))
                simplify(std::exchange(first, last), last, segments);
        }
    };
    // The paths that cross the tile's border come first, so that only loops remain.
    for (const bool tracesLoops : {false, true}) {
        for (int y = 0; std::cmp_less_equal(y, kTileSide); ++y) {
            const auto getStarts = [&] {
                return edges[East][y] | edges[South][y] | edges[West][y] | edges[North][y];
            };
            for (std::uint64_t starts = getStarts(); starts != 0; starts &= starts - 1) {
                const SandPoint start = {std::countr_zero(starts), y};
                while (((getStarts() >> start.x) & 1U) != 0 &&
                       (tracesLoops || countExcessEdges(edges, start) > 0))
                    tracePath(start);
            }
        }
    }
    for (auto& [from, to] : std::span(segments).subspan(firstSegment)) {
        from = {from.x + corner.x, from.y + corner.y};
        to = {to.x + corner.x, to.y + corner.y};
    }
}

void OutlineTracer::followPath(TileEdges& edges, SandPoint start) {
    corners_.assign(1, start);
    for (std::size_t direction = East;;) {
        const SandPoint position = corners_.back();
        // Turning left first joins solids that touch diagonally, as the rule does.
        std::size_t turn = 3;
        while (turn < 7 && !hasEdge(edges, (direction + turn) % 4, position))
            ++turn;
        if (turn == 7)
            return;
        direction = (direction + turn) % 4;
        edges[direction][position.y] &= ~(std::uint64_t{1} << position.x);
        if (turn == 4 && corners_.size() > 1)
            corners_.pop_back();
        const auto [x, y] = kEdgeSteps[direction];
        corners_.push_back({position.x + x, position.y + y});
    }
}

bool OutlineTracer::isStairStep(std::size_t index) const {
    if (index == 0 || index + 2 >= corners_.size())
        return false;
    const SandPoint step = getDifference(corners_[index], corners_[index + 1]);
    return getDotProduct(step, step) == 1 &&
           getDotProduct(getDifference(corners_[index - 1], corners_[index]),
                         getDifference(corners_[index + 1], corners_[index + 2])) > 0;
}

void OutlineTracer::simplify(std::size_t first, std::size_t last,
                             std::vector<SandSegment>& segments) const {
    const SandPoint chord = getDifference(corners_[first], corners_[last]);
    const int chordSquared = getDotProduct(chord, chord);
    // Squared distances from the chord are compared times `scale`, which stands for one cell.
    const int scale = std::max(chordSquared, 1);
    int maxDistance = scale - 1;
    std::size_t farthest = first;
    for (std::size_t index = first + 1; index < last; ++index) {
        const SandPoint offset = getDifference(corners_[first], corners_[index]);
        const int along = getDotProduct(offset, chord);
        const int across = (offset.x * chord.y) - (offset.y * chord.x);
        const SandPoint fromEnd = along <= 0 ? offset : getDifference(chord, offset);
        const int distance = along > 0 && along < chordSquared
                                 ? across * across
                                 : getDotProduct(fromEnd, fromEnd) * scale;
        if (distance > maxDistance) {
            maxDistance = distance;
            farthest = index;
        }
    }
    if (farthest == first) {
        segments.push_back({corners_[first], corners_[last]});
        return;
    }
    simplify(first, farthest, segments);
    simplify(farthest, last, segments);
}

} // namespace wildfire::sand
