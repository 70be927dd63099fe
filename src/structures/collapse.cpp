#include <wildfire/collapse.hpp>

#include "base/positions.hpp"
#include "runtime/archive.hpp"
#include "structures/support_graph.hpp"

namespace wildfire::structures {
namespace {

/// A cell that the next tick moves down or removes.
struct MovingCell {
    std::uint32_t index = 0;

    /// The air or water that returns to the cell's destination once that is vacated.
    Cell displacedCell = {};
    Material displacedMaterial = {};
};

// clang-format off
WILDFIRE_FIELDS(MovingCell,
    WILDFIRE_FIELD(index), WILDFIRE_FIELD(displacedCell), WILDFIRE_FIELD(displacedMaterial))
// clang-format on

/// All that the fire's words do not determine.
struct CollapseState {
    CollapseSettings settings = {};
    std::vector<MovingCell> movingCells = {}; ///< Ascending.
    std::vector<std::uint32_t> justBurntCells = {};
};

// clang-format off
WILDFIRE_FIELDS(CollapseState,
    WILDFIRE_FIELD(settings), WILDFIRE_FIELD(movingCells), WILDFIRE_FIELD(justBurntCells))
// clang-format on

CollapseState decodeCollapse(const CollapseSnapshot& snapshot, const FireFollower& follower) {
    CollapseState state;
    std::uint64_t tick = 0;
    rethrowAsBadFile([&] {
        decodeValues({}, snapshot.bytes, tick, state);
        validateFields(state.settings);
        const std::uint32_t lastIndex = follower.grid().cellCount() - 1;
        std::uint32_t minIndex = follower.layerSize();
        for (const MovingCell& cell : state.movingCells) {
            requireRange("the index of a falling cell", cell.index, minIndex, lastIndex);
            minIndex = cell.index + 1;
        }
        for (const std::uint32_t index : state.justBurntCells)
            requireRange("the index of a burnt cell", index, 0, lastIndex);
    });
    follower.requireSavedTick(tick);
    return state;
}

/// A cell that has left its entity has no owner.
Material withoutOwner(Material material) {
    if (material.owner() == 0)
        return material;
    return Material::fromBits(material.bits() &
                              ((1U << shared::getOwnerShift(material.bits())) - 1));
}

} // namespace

class CollapseSystem {
public:
    explicit CollapseSystem(FireSim& fire) : follower(fire, "Collapse"), graph_(follower) {}
    CollapseSystem(const CollapseSystem&) = delete;
    CollapseSystem& operator=(const CollapseSystem&) = delete;

    /// Reads the fire's grid.
    void load(CollapseState loaded) {
        follower.readGrid([&](std::uint32_t index, Cell cell, Material material) {
            if (const CellFlags flags = getSupportFlags(cell, material);
                flags != follower.flags[index])
                follower.flags.edit(index) = flags;
        });
        follower.adoptFireProgress();
        state = std::move(loaded);
        for (const std::uint32_t index : state.justBurntCells) {
            if ((follower.flags[index] & kBurnt) != 0)
                follower.flags.edit(index) |= kJustBurnt;
        }
    }

    CollapseTick processTick(const FireTick& tick) {
        follower.requireNextTick(tick);
        checkpoints.releaseExpired(follower);
        graph_.clearMarks();
        follower.advance(tick, [&](std::uint32_t index) { follower.flags.edit(index) = 0; });
        completeMoves(tick);
        readDeltas(tick);
        readWrittenCells(tick);
        std::erase_if(state.movingCells, [&](const MovingCell& cell) {
            return (follower.flags[cell.index] & kSolid) == 0;
        });
        for (const MovingCell& cell : state.movingCells)
            graph_.markFalling(cell.index);

        graph_.detachClusters(state.settings.maxClusterCells);
        describeClusters();
        changes_.clear();
        fallingCells_.clear();
        landedCells_.clear();
        if (state.settings.mode == CollapseMode::Drop) {
            landCells();
            planDrops();
        } else {
            for (const MovingCell& cell : state.movingCells)
                addChange(cell.index, cells::kAir, Material());
        }
        follower.fire().queueFirst(changes_);
        return {tick.tick, clusters_, fallingCells_, landedCells_};
    }

    FireFollower follower;
    CollapseState state;
    FollowerCheckpoints<Collapse, CollapseState> checkpoints;

private:
    /// Afterwards `movingCells` holds the cells that are in flight, where they now are.
    void completeMoves(const FireTick& tick) {
        std::size_t keptCount = 0;
        for (MovingCell cell : state.movingCells) {
            if (const auto source = follower.findMovedIndex(tick, cell.index))
                graph_.markVacated(*source);
            const auto target = follower.findMovedIndex(tick, cell.index - follower.layerSize());
            if (target && state.settings.mode == CollapseMode::Drop) {
                cell.index = *target;
                state.movingCells[keptCount++] = cell;
            }
        }
        state.movingCells.resize(keptCount);
    }

    /// Lists in `indices_` the cells whose flags need their material.
    void readDeltas(const FireTick& tick) {
        for (const std::uint32_t oldIndex : state.justBurntCells) {
            if (const auto index = follower.findMovedIndex(tick, oldIndex))
                graph_.setFlags(*index, follower.flags[*index] & ~kJustBurnt);
        }
        state.justBurntCells.clear();
        indices_.clear();
        for (const auto& [index, before, after] : tick.cells) {
            if (!after.terrain()) {
                if (before.terrain())
                    graph_.setFlags(index, 0);
            } else if (!before.terrain() || before.flammability() != after.flammability() ||
                       (before.fuel() == 0 && after.fuel() > 0)) {
                indices_.push_back(index);
            } else if (before.fuel() > 0 && after.fuel() == 0 && after.flammability() > 0) {
                graph_.setFlags(index, follower.flags[index] | kBurnt | kJustBurnt);
                state.justBurntCells.push_back(index);
            }
        }
    }

    void readWrittenCells(const FireTick& tick) {
        bool canDetach = true;
        const auto readCell = [&](std::uint32_t index, Cell cell, Material material) {
            CellFlags flags = getSupportFlags(cell, material);
            if ((flags & kBurnt) != 0)
                flags |= static_cast<CellFlags>(follower.flags[index] & kJustBurnt);
            if (canDetach)
                graph_.setFlags(index, flags);
            else if (flags != follower.flags[index])
                follower.flags.edit(index) = flags;
        };
        for (const FireChange& change : tick.changes) {
            if (change.setMaterial && follower.flags[change.cell] != 0)
                indices_.push_back(change.cell);
        }
        querySamples(indices_);
        for (std::size_t offset = 0; offset < indices_.size(); ++offset)
            readCell(indices_[offset], samples_[offset].cell, samples_[offset].material);
        canDetach = state.settings.boxWritesDetach;
        for (const FireBoxWrite& write : tick.boxes) {
            if (!write.content.cells.empty() || !write.content.materials.empty())
                follower.readBox(write.box, readCell);
        }
    }

    void querySamples(std::span<const std::uint32_t> indices) {
        samples_.resize(indices.size());
        if (!indices.empty())
            follower.fire().query(indices, samples_);
    }

    /// Fills `clusters_`, and adds their cells to `movingCells`.
    void describeClusters() {
        const std::span<const std::uint32_t> indices = graph_.clusterCells();
        querySamples(indices);
        clusterCells_.clear();
        for (std::size_t offset = 0; offset < indices.size(); ++offset) {
            clusterCells_.push_back(
                {indices[offset], samples_[offset].cell, samples_[offset].material});
            state.movingCells.push_back({indices[offset]});
        }
        if (!std::ranges::is_sorted(state.movingCells, {}, &MovingCell::index))
            std::ranges::sort(state.movingCells, {}, &MovingCell::index);

        clusters_.clear();
        std::span<const ClusterCell> remaining = clusterCells_;
        for (const std::size_t size : graph_.clusterSizes()) {
            const std::span<const ClusterCell> cells = remaining.first(size);
            clusters_.push_back(
                {findBoundingBox(follower.grid(), cells, &ClusterCell::index), cells});
            remaining = remaining.subspan(size);
        }
    }

    /// The order is ascending, so the cell below each has already landed or not.
    void landCells() {
        const std::uint32_t layerSize = follower.layerSize();
        for (const MovingCell& cell : state.movingCells) {
            if (cell.index >= layerSize && !graph_.isObstacle(cell.index - layerSize)) {
                state.movingCells[fallingCells_.size()] = cell;
                fallingCells_.push_back(cell.index);
            } else {
                graph_.markLanded(cell.index);
                landedCells_.push_back(cell.index);
            }
        }
        state.movingCells.resize(fallingCells_.size());
    }

    void planDrops() {
        const std::uint32_t layerSize = follower.layerSize();
        const std::size_t count = fallingCells_.size();
        indices_ = fallingCells_;
        for (const std::uint32_t index : fallingCells_) {
            if (!graph_.isFalling(index - layerSize))
                indices_.push_back(index - layerSize);
        }
        querySamples(indices_);

        previousCells_ = state.movingCells;
        auto cellBelow = previousCells_.begin();
        std::size_t nextTargetSample = count;
        for (std::size_t offset = 0; offset < count; ++offset) {
            MovingCell& moving = state.movingCells[offset];
            const std::uint32_t above = moving.index + layerSize;
            if (above >= follower.grid().cellCount() || !graph_.isFalling(above))
                addChange(moving.index, moving.displacedCell, moving.displacedMaterial);

            const std::uint32_t target = moving.index - layerSize;
            if (graph_.isFalling(target)) {
                while (cellBelow->index < target)
                    ++cellBelow;
                moving = {moving.index, cellBelow->displacedCell, cellBelow->displacedMaterial};
            } else if (const FireSample& free = samples_[nextTargetSample++];
                       free.cell.water() > 0) {
                moving = {moving.index, free.cell, free.material};
            } else {
                moving = {moving.index};
            }
            const FireSample& source = samples_[offset];
            const int water = moving.displacedCell.water();
            addChange(target,
                      water > source.cell.water() ? source.cell.withWater(water) : source.cell,
                      withoutOwner(source.material));
        }
    }

    void addChange(std::uint32_t index, Cell cell, Material material) {
        FireChange& change = changes_.emplace_back();
        change.cell = index;
        change.setCell = cell;
        if (follower.hasTransport())
            change.setMaterial = material;
    }

    SupportGraph graph_;

    // The results of a tick.
    std::vector<ClusterCell> clusterCells_;
    std::vector<DetachedCluster> clusters_;
    std::vector<std::uint32_t> fallingCells_;
    std::vector<std::uint32_t> landedCells_;

    // Scratch.
    std::vector<std::uint32_t> indices_;
    std::vector<FireSample> samples_;
    std::vector<MovingCell> previousCells_;
    std::vector<FireChange> changes_;
};

} // namespace wildfire::structures

namespace wildfire {

struct Collapse::Impl : structures::CollapseSystem {
    using CollapseSystem::CollapseSystem;
};

Collapse::Collapse(FireSim& fire, const CollapseSettings& settings) {
    validateFields(settings);
    impl_ = std::make_unique<Impl>(fire);
    impl_->load({.settings = settings});
}

Collapse::Collapse(FireSim& fire, const CollapseSnapshot& snapshot)
    : impl_(std::make_unique<Impl>(fire)) {
    restoreSnapshot(snapshot);
}

Collapse::~Collapse() = default;
Collapse::Collapse(Collapse&&) noexcept = default;
Collapse& Collapse::operator=(Collapse&&) noexcept = default;

CollapseTick Collapse::tick(const FireTick& tick) {
    return impl_->processTick(tick);
}

const CollapseSettings& Collapse::settings() const {
    return impl_->state.settings;
}

std::uint64_t Collapse::tickCount() const {
    return impl_->follower.progress().tick;
}

CollapseSnapshot Collapse::snapshot() const {
    impl_->follower.requireCaughtUp();
    return {encodeValues({}, tickCount(), impl_->state)};
}

CollapseCheckpoint Collapse::createCheckpoint() {
    return impl_->checkpoints.create(impl_->follower, impl_->state);
}

void Collapse::restoreCheckpoint(const CollapseCheckpoint& checkpoint) {
    impl_->checkpoints.restore(checkpoint, impl_->follower, impl_->state);
}

void Collapse::restoreSnapshot(const CollapseSnapshot& snapshot) {
    impl_->load(structures::decodeCollapse(snapshot, impl_->follower));
}

} // namespace wildfire
