// What a host-side module needs to follow a fire: a byte for each cell, which keeps its world
// position as the window moves, and checkpoints that match the fire's.
#pragma once

#include "base/positions.hpp"
#include "fire/solver_reference.hpp"
#include "runtime/checkpoint_list.hpp"
#include "runtime/versioned_array.hpp"

namespace wildfire::structures {

using CellFlags = std::uint8_t;

/// The state of the fire that a module has reached.
struct FireProgress {
    std::uint64_t tick = 0;
    std::uint64_t stateId = 0;
    std::optional<Position> worldOrigin = {};
};

class FireFollower {
public:
    /// `moduleName` is for messages. All flags start as 0.
    FireFollower(FireSim& fire, const char* moduleName);

    const fire::SolverReference& fire() const { return fire_; }
    const Grid& grid() const { return grid_; }
    std::uint32_t layerSize() const { return layerSize_; }
    bool hasTransport() const { return hasTransport_; }
    const FireProgress& progress() const { return progress_; }

    /// Each throws InvalidState.
    void requireNextTick(const FireTick& tick) const;
    void requireCaughtUp() const;
    void requireFireAt(const FireProgress& progress) const;

    /// Throws InvalidArgument unless the fire's last tick is `savedTick`.
    void requireSavedTick(std::uint64_t savedTick) const;

    /// Adopts the fire's current state. The caller updates the flags.
    void adoptFireProgress();
    void setProgress(const FireProgress& progress) { progress_ = progress; }

    /// Moves the flags with the window of `tick`, and adopts that tick. Before the move, it calls
    /// `clearCell(index)`, which must set them to 0, for each departing cell that has flags.
    void advance(const FireTick& tick, const std::function<void(std::uint32_t)>& clearCell);

    /// The index after `tick` of the cell that had `index` before it, unless that has departed.
    std::optional<std::uint32_t> findMovedIndex(const FireTick& tick, std::uint32_t index) const;

    /// Reads a box from the fire, and calls `visit(index, cell, material)` for each of its cells.
    template <typename Visit>
    void readBox(const Box& box, const Visit& visit) {
        const int layerCount = std::max(kMaxCellsInRead / (box.size.width * box.size.height), 1);
        for (int z = 0; z < box.size.depth; z += layerCount) {
            const Size size = {box.size.width, box.size.height,
                               std::min(layerCount, box.size.depth - z)};
            const FireBox& values =
                readValues({{box.origin.x, box.origin.y, box.origin.z + z}, size});
            std::size_t offset = 0;
            forEachPosition({values.box.origin, {1, size.height, size.depth}}, [&](Position row) {
                const std::uint32_t first = grid_.index(row);
                for (std::uint32_t index = first; index < first + size.width; ++index, ++offset)
                    visit(index, values.cells[offset],
                          hasTransport_ ? values.materials[offset] : Material());
            });
        }
    }

    template <typename Visit>
    void readGrid(const Visit& visit) {
        readBox({.size = grid_.size()}, visit);
        values_ = {};
    }

    VersionedArray<CellFlags, 256, true> flags;

private:
    static constexpr int kMaxCellsInRead = 1 << 20;

    const FireBox& readValues(const Box& box);

    fire::SolverReference fire_;
    const char* moduleName_;
    Grid grid_;
    std::uint32_t layerSize_;
    bool hasTransport_;
    FireProgress progress_;
    FireBox values_; ///< Scratch for readBox.
};

/// The checkpoints of a module whose state is a FireFollower and a copyable `State`.
template <typename Owner, typename State>
class FollowerCheckpoints {
public:
    Checkpoint<Owner> create(FireFollower& follower, const State& state) {
        follower.requireCaughtUp();
        releaseExpired(follower);
        const std::uint64_t version = ++lastVersion_;
        Checkpoint<Owner> checkpoint = list_.add(follower.progress().tick, [&](Saved& saved) {
            saved.version = version;
            saved.progress = follower.progress();
            saved.state = state;
        });
        follower.flags.createVersion(version);
        return checkpoint;
    }

    void restore(const Checkpoint<Owner>& checkpoint, FireFollower& follower, State& state) {
        releaseExpired(follower);
        const Saved& saved = list_.find(checkpoint).state;
        follower.requireFireAt(saved.progress);
        state = saved.state;
        follower.flags.restoreVersion(saved.version);
        follower.setProgress(saved.progress);
    }

    void releaseExpired(FireFollower& follower) {
        list_.removeExpired(
            [&](const Saved& saved) { follower.flags.releaseVersion(saved.version); });
    }

private:
    struct Saved {
        std::uint64_t version = 0;
        FireProgress progress = {};
        State state = {};
    };

    CheckpointList<Owner, Saved> list_;
    std::uint64_t lastVersion_ = 0;
};

} // namespace wildfire::structures
