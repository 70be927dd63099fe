#include "structures/support_graph.hpp"

namespace wildfire::structures {
namespace {

/// Straight down is first, so a search through solid ground costs one probe a layer. Straight up is
/// last.
constexpr std::array<Position, 26> kLinkOffsets = [] {
    std::array<Position, 26> offsets = {{{0, 0, -1}}};
    std::size_t count = 1;
    for (int cell = 0; cell < 27; ++cell) {
        const Position offset = {cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1};
        if (offset.x != 0 || offset.y != 0)
            offsets[count++] = offset;
    }
    offsets[count] = {0, 0, 1};
    return offsets;
}();

bool isGround(Cell cell, MaterialKind kind) {
    using enum MaterialKind;
    if (kind == Air) // A cell without a material.
        return cell.flammability() == cells::kGrass.flammability();
    return kind == Soil || kind == Rock || kind == Water || kind == Grass || kind == Path;
}

} // namespace

CellFlags getSupportFlags(Cell cell, Material material) {
    if (!cell.terrain())
        return 0;
    const bool isAnchored = material.owner() != 0 && !material.fireMaterial();
    const bool isBurnt = cell.fuel() == 0 && cell.flammability() > 0;
    return static_cast<CellFlags>(kSolid | (isGround(cell, material.kind()) ? 0 : kCanChar) |
                                  (isAnchored ? kAnchored : 0) | (isBurnt ? kBurnt : 0));
}

SupportGraph::SupportGraph(FireFollower& follower)
    : follower_(follower), marks_(follower.grid().cellCount()) {}

void SupportGraph::setFlags(std::uint32_t index, CellFlags flags) {
    const CellFlags oldFlags = follower_.flags[index];
    if (oldFlags == flags)
        return;
    if (toRole(oldFlags) != toRole(flags) && (marks_[index] & kChanged) == 0) {
        addMarks(index, kChanged | static_cast<Marks>(toRole(oldFlags)));
        changedCells_.push_back(index);
    }
    follower_.flags.edit(index) = flags;
}

void SupportGraph::markVacated(std::uint32_t index) {
    addMarks(index, kChanged);
}

void SupportGraph::clearMarks() {
    for (const std::uint32_t index : markedCells_)
        marks_[index] = 0;
    markedCells_.clear();
    changedCells_.clear();
}

bool SupportGraph::isWeakened(std::uint32_t index) const {
    const Role oldRole = getRole<true>(index);
    return oldRole != Role::None && oldRole != toRole(follower_.flags[index]);
}

bool SupportGraph::isOnBoundary(Position position) const {
    const auto [x, y, z] = position;
    const auto [width, height, depth] = follower_.grid().size();
    return z == 0 || (follower_.progress().worldOrigin &&
                      (x == 0 || y == 0 || x == width - 1 || y == height - 1 || z == depth - 1));
}

template <bool IsOld, typename Visit>
bool SupportGraph::findLink(Frame& frame, const Visit& visit) const {
    const Grid& grid = follower_.grid();
    const Frame from = frame;
    for (std::size_t neighbour = from.nextNeighbour; neighbour < kLinkOffsets.size(); ++neighbour) {
        if (from.role == Role::Charred && neighbour > 0)
            neighbour = kLinkOffsets.size() - 1;
        const auto [x, y, z] = kLinkOffsets[neighbour];
        const Position position = {from.position.x + x, from.position.y + y, from.position.z + z};
        if (!grid.contains(position.x, position.y, position.z))
            continue;
        const std::uint32_t index = from.index + x + y * grid.width() + z * follower_.layerSize();
        const Role role = getRole<IsOld>(index);
        if (role == Role::None || (role == Role::Charred && (x != 0 || y != 0)))
            continue;
        frame.nextNeighbour = static_cast<std::uint8_t>(neighbour + 1);
        if (visit(position, index, role))
            return true;
    }
    return false;
}

template <bool IsOld>
bool SupportGraph::search(std::uint32_t seed, std::size_t maxCellCount) {
    constexpr Marks kVisitedMark = IsOld ? kVisitedBefore : kVisited;
    constexpr Marks kSupportedMark = IsOld ? kSupportedBefore : kSupported;
    bool isSupported = false;
    Frame next = {follower_.grid().position(seed), seed, getRole<IsOld>(seed)};
    const auto findUnvisited = [&](Position position, std::uint32_t index, Role role) {
        if ((marks_[index] & (kVisitedMark | kSupportedMark)) == kVisitedMark)
            return false;
        next = {position, index, role};
        return true;
    };
    visitedCells_.clear();
    path_.clear();
    do {
        isSupported = (marks_[next.index] & kSupportedMark) != 0 || next.role == Role::Anchor ||
                      isOnBoundary(next.position) || visitedCells_.size() == maxCellCount;
        addMarks(next.index, kVisitedMark);
        visitedCells_.push_back(next.index);
        path_.push_back(next);
        while (!isSupported && !path_.empty() && !findLink<IsOld>(path_.back(), findUnvisited))
            path_.pop_back();
    } while (!isSupported && !path_.empty());

    if (isSupported) {
        for (const std::uint32_t index : visitedCells_)
            marks_[index] |= kSupportedMark;
    }
    return isSupported;
}

/// Only a cell that was linked to a weakened one can have lost its support.
void SupportGraph::findComponents(std::size_t maxCellCount) {
    components_.clear();
    componentCells_.clear();
    const auto searchFrom = [&](std::uint32_t seed) {
        if ((marks_[seed] & kVisited) != 0 || getRole<false>(seed) == Role::None ||
            search<false>(seed, maxCellCount))
            return;
        components_.push_back({seed, componentCells_.size(), visitedCells_.size()});
        componentCells_.insert(componentCells_.end(), visitedCells_.begin(), visitedCells_.end());
    };
    for (const std::uint32_t index : changedCells_) {
        if (!isWeakened(index))
            continue;
        searchFrom(index);
        Frame frame = {follower_.grid().position(index), index, getRole<true>(index)};
        findLink<true>(frame, [&](Position, std::uint32_t neighbour, Role) {
            searchFrom(neighbour);
            return false;
        });
    }
    std::ranges::sort(components_, {}, &Component::seed);
}

/// Of a body that had no support before the tick either, the largest part stays where it is.
void SupportGraph::keepFloatingComponents(std::size_t maxCellCount) {
    // A floating body that has only now shrunk below the limit, or split in two, is within this.
    const std::size_t maxOldCellCount = 2 * maxCellCount + changedCells_.size();
    for (const Component& component : components_) {
        if ((marks_[component.seed] & kVisitedBefore) != 0 ||
            search<true>(component.seed, maxOldCellCount))
            continue;
        Component* largest = nullptr;
        for (const std::uint32_t index : visitedCells_) {
            const auto part = std::ranges::lower_bound(components_, index, {}, &Component::seed);
            if (part != components_.end() && part->seed == index &&
                (largest == nullptr || part->size > largest->size))
                largest = &*part;
        }
        if (largest != nullptr)
            largest->staysAfloat = true;
    }
}

/// Charred cells do not hang from the cell above them.
void SupportGraph::detachCharredColumn(std::uint32_t bottom) {
    const std::uint32_t layerSize = follower_.layerSize();
    const auto isCharred = [&](std::uint32_t index) {
        return index < follower_.grid().cellCount() && getRole<false>(index) == Role::Charred;
    };
    if (bottom < layerSize || !isCharred(bottom) || isObstacle(bottom - layerSize))
        return;
    std::size_t& size = clusterSizes_.emplace_back();
    for (std::uint32_t index = bottom; isCharred(index); index += layerSize, ++size) {
        markFalling(index);
        clusterCells_.push_back(index);
    }
}

void SupportGraph::detachClusters(std::size_t maxClusterCells) {
    findComponents(maxClusterCells);
    keepFloatingComponents(maxClusterCells);
    clusterCells_.clear();
    clusterSizes_.clear();
    for (const Component& component : components_) {
        if (component.staysAfloat)
            continue;
        const auto cells = std::span(componentCells_).subspan(component.first, component.size);
        std::ranges::sort(cells);
        for (const std::uint32_t index : cells)
            markFalling(index);
        clusterCells_.insert(clusterCells_.end(), cells.begin(), cells.end());
        clusterSizes_.push_back(cells.size());
    }
    for (const std::uint32_t index : changedCells_) {
        if (isWeakened(index)) {
            detachCharredColumn(index);
            detachCharredColumn(index + follower_.layerSize());
        }
    }
}

} // namespace wildfire::structures
