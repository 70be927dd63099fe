// Finds the solid cells of a fire that have lost their support, and drops or removes them. Link
// wildfire::structures; docs/collapse.md is the guide.
//
//     Collapse collapse(fire);
//     for (const DetachedCluster& cluster : collapse.tick(fire.tick()).clusters)
//         game.playCrash(cluster.bounds);
#pragma once

#include <wildfire/fire.hpp>
#include <wildfire/snapshots.hpp>

namespace wildfire {

enum class CollapseMode {
    Drop,   ///< A cluster falls one cell a tick, still burning, until each column of it lands.
    Remove, ///< Its cells become air in the next tick, for a host that makes a rigid body of it.
};

WILDFIRE_ENUM_NAMES(CollapseMode, "drop", "remove")

struct CollapseSettings {
    CollapseMode mode = CollapseMode::Drop;
    int maxClusterCells = 8192; ///< A larger cluster counts as supported. It bounds each search.

    /// If false, a box write with BoxDeltas::Omit detaches no cluster, for a game that has its own
    /// rules for digging.
    bool boxWritesDetach = true;

    bool operator==(const CollapseSettings&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(CollapseSettings,
    WILDFIRE_FIELD(mode, {}, "", "whether a detached cluster falls or is removed"),
    WILDFIRE_FIELD(maxClusterCells, {1, 1 << 24}, "cells", "a larger cluster counts as supported"),
    WILDFIRE_FIELD(boxWritesDetach, {}, "", "whether a box write can detach a cluster"))
// clang-format on

/// A cell of a cluster, as it is after the tick.
struct ClusterCell {
    std::uint32_t index = 0;
    Cell cell;
    Material material;

    bool operator==(const ClusterCell&) const = default;
};

/// Connected cells that lost their support in one tick.
struct DetachedCluster {
    Box bounds = {};
    std::span<const ClusterCell> cells = {}; ///< By ascending index.
};

/// The result of one tick. Its spans are valid until the next tick or restore. Indices refer to the
/// fire's window after the tick.
struct CollapseTick {
    std::uint64_t tick = 0;
    std::span<const DetachedCluster> clusters = {};

    /// The cells that the next tick moves down by one, ascending. They are ordinary solids of the
    /// grid, so a host that draws the deltas already shows them falling.
    std::span<const std::uint32_t> fallingCells = {};
    std::span<const std::uint32_t> landedCells = {}; ///< Those that stopped falling, ascending.
};

class Collapse;
using CollapseCheckpoint = Checkpoint<Collapse>;

/// Follows a fire's deltas, and answers only by queueing changes to that fire, so the fire's log
/// replays a collapse. It uses integers alone. Use it on the thread that ticks.
class Collapse {
public:
    /// The fire must have `cellDeltas` on and no tick in flight. Once it is destroyed or assigned
    /// over, only settings() and tickCount() work.
    explicit Collapse(FireSim& fire, const CollapseSettings& settings = {});

    /// Resumes from a save, with the fire that was saved beside it. Throws BadFile if it is
    /// damaged.
    Collapse(FireSim& fire, const CollapseSnapshot& snapshot);

    ~Collapse();
    Collapse(Collapse&&) noexcept;
    Collapse& operator=(Collapse&&) noexcept;

    /// Takes every tick of the fire, in order, before the next is submitted; otherwise it throws
    /// InvalidState. Its changes apply before all other inputs of the next tick.
    CollapseTick tick(const FireTick& tick);

    const CollapseSettings& settings() const;
    std::uint64_t tickCount() const;

    /// For Save::collapse. Throws unless it has taken every tick that the fire has started.
    CollapseSnapshot snapshot() const;

    /// Create it together with the fire's. Throws as snapshot() does.
    CollapseCheckpoint createCheckpoint();

    /// Restore the fire's checkpoint first: it throws unless the fire is in the checkpoint's state.
    void restoreCheckpoint(const CollapseCheckpoint& checkpoint);

    /// Loads a snapshot in place, after the fire's.
    void restoreSnapshot(const CollapseSnapshot& snapshot);

    struct Impl; ///< Opaque; no public header defines it.

private:
    std::unique_ptr<Impl> impl_;
};

} // namespace wildfire
