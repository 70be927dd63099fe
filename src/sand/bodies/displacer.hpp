// Moves the powder, liquid and gas that a body covers to the nearest empty cells.
#pragma once

#include "sand/bodies/body.hpp"
#include "sand/bodies/tile_cache.hpp"

namespace wildfire::sand {

/// Searches breadth first from all covered cells at once, through cells that share an edge and are
/// not solid. Searches that meet are merged, so a cell only moves within its own compartment.
class Displacer {
public:
    /// Places those of the body's cells whose position holds a loose cell for which `reach` has
    /// room. Returns false if more room may lie beyond `reach`.
    bool displace(Body& body, const BodyTransform& transform, const SandRect& reach,
                  TileCache& cache);

    std::uint64_t getHeapBytes() const;

private:
    static constexpr int kNone = -1;

    struct Visit {
        SandPoint position;
        TileCache::Index index;
        int search;
    };

    /// One for each covered cell. Only a root of `parent` has valid members after `cell`.
    struct Search {
        int parent = 0;
        BodyCell* cell = nullptr;
        int nextCovered = kNone; ///< Links the covered cells of one root.
        int firstCovered = kNone;
        int deficit = 1; ///< Covered cells minus the empty cells found.
        bool hasReachedLimit = false;
    };

    int findRoot(int search);
    void addDeficit(int root, int change);
    void visitNeighbour(SandPoint position, int search, const SandRect& reach,
                        const TileCache& cache);

    /// Returns false if a search that lacks room has reached its limit.
    bool moveCells(TileCache& cache);

    std::vector<Visit> visits_; ///< The queue. It starts with the covered cells.
    std::vector<Search> searches_;
    std::vector<int> labels_; ///< The search that visited each cell.
    int totalDeficit_ = 0;    ///< Of the roots with a positive one.
};

} // namespace wildfire::sand
