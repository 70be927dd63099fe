// The solid cells of a grid as a graph, and the search for the parts that a tick disconnected.
#pragma once

#include "structures/fire_follower.hpp"

namespace wildfire::structures {

// The CellFlags of a collapse. A cell that is not solid has none.
inline constexpr CellFlags kSolid = 1U << 0U;
inline constexpr CellFlags kCanChar = 1U << 1U; ///< It is not ground, which stays firm when burnt.
inline constexpr CellFlags kAnchored = 1U << 2U;
inline constexpr CellFlags kBurnt = 1U << 3U;

/// It burnt out in the last tick, so FireMaterial::becomes may still apply to it.
inline constexpr CellFlags kJustBurnt = 1U << 4U;

/// All but kJustBurnt.
CellFlags getSupportFlags(Cell cell, Material material);

/// An undirected graph. Solid cells are linked through faces, edges and corners, but a charred cell
/// only to the cells directly above and below it. A component is supported if it has a cell that is
/// anchored, in the lowest layer or on the boundary of a window.
///
/// In each tick, call setFlags and the `mark` functions, then detachClusters, and last clearMarks.
class SupportGraph {
public:
    explicit SupportGraph(FireFollower& follower);

    /// The graph before the tick's first call stays known until clearMarks.
    void setFlags(std::uint32_t index, CellFlags flags);

    /// The cell was in flight before the tick, so it supported nothing. Call it before setFlags.
    void markVacated(std::uint32_t index);

    /// A falling cell is not in the graph.
    void markFalling(std::uint32_t index) { addMarks(index, kFalling); }
    void markLanded(std::uint32_t index) { marks_[index] &= static_cast<Marks>(~kFalling); }
    bool isFalling(std::uint32_t index) const { return (marks_[index] & kFalling) != 0; }

    /// Whether a falling cell stops on this one.
    bool isObstacle(std::uint32_t index) const { return getRole<false>(index) != Role::None; }

    /// Finds the clusters that the tick's setFlags calls left without support, and marks them as
    /// falling. Their cells are consecutive in clusterCells(), each cluster's ascending.
    void detachClusters(std::size_t maxClusterCells);
    std::span<const std::uint32_t> clusterCells() const { return clusterCells_; }
    std::span<const std::size_t> clusterSizes() const { return clusterSizes_; }

    void clearMarks();

private:
    enum class Role : std::uint8_t { None, Rigid, Charred, Anchor };

    using Marks = std::uint8_t;
    static constexpr Marks kOldRoleMask = 3; ///< Valid with kChanged.
    static constexpr Marks kChanged = 1U << 2U;
    static constexpr Marks kFalling = 1U << 3U;
    static constexpr Marks kVisited = 1U << 4U;
    static constexpr Marks kSupported = 1U << 5U;
    static constexpr Marks kVisitedBefore = 1U << 6U; ///< These two are for the old graph.
    static constexpr Marks kSupportedBefore = 1U << 7U;

    /// A cell on the path of a depth-first search.
    struct Frame {
        Position position;
        std::uint32_t index = 0;
        Role role = Role::None;
        std::uint8_t nextNeighbour = 0;
    };

    /// An unsupported component, as a range of `componentCells_`.
    struct Component {
        std::uint32_t seed = 0; ///< A cell of it that is in the old graph too.
        std::size_t first = 0;
        std::size_t size = 0;
        bool staysAfloat = false;
    };

    static Role toRole(CellFlags flags) {
        if ((flags & kSolid) == 0)
            return Role::None;
        if ((flags & kAnchored) != 0)
            return Role::Anchor;
        return flags == (kSolid | kCanChar | kBurnt) ? Role::Charred : Role::Rigid;
    }

    /// `IsOld` selects the graph before the tick.
    template <bool IsOld>
    Role getRole(std::uint32_t index) const {
        const Marks marks = marks_[index];
        if (IsOld && (marks & kChanged) != 0)
            return static_cast<Role>(marks & kOldRoleMask);
        return !IsOld && (marks & kFalling) != 0 ? Role::None : toRole(follower_.flags[index]);
    }

    void addMarks(std::uint32_t index, Marks marks) {
        if (marks_[index] == 0)
            markedCells_.push_back(index);
        marks_[index] |= marks;
    }

    bool isWeakened(std::uint32_t index) const;
    bool isOnBoundary(Position position) const;

    /// Calls `visit(position, index, role)` for the cell's remaining links, the lowest first, until
    /// that returns true. Returns whether it did.
    template <bool IsOld, typename Visit>
    bool findLink(Frame& frame, const Visit& visit) const;

    /// Returns true if the component of `seed` is supported or has over `maxCellCount` cells.
    /// Otherwise `visitedCells_` holds all of it.
    template <bool IsOld>
    bool search(std::uint32_t seed, std::size_t maxCellCount);

    void findComponents(std::size_t maxCellCount);
    void keepFloatingComponents(std::size_t maxCellCount);
    void detachCharredColumn(std::uint32_t bottom);

    FireFollower& follower_;
    std::vector<Marks> marks_; ///< By cell; all 0 between ticks.
    std::vector<std::uint32_t> markedCells_;
    std::vector<std::uint32_t> changedCells_;
    std::vector<Frame> path_;
    std::vector<std::uint32_t> visitedCells_;
    std::vector<Component> components_;
    std::vector<std::uint32_t> componentCells_;
    std::vector<std::uint32_t> clusterCells_;
    std::vector<std::size_t> clusterSizes_;
};

} // namespace wildfire::structures
