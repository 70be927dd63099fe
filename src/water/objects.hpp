// A solver's objects, and the changes that a host makes to them.
#pragma once

#include "runtime/change_queue.hpp"
#include "water/body_set.hpp"
#include "water/floater_shape.hpp"
#include "water/flow/changes.hpp"
#include "water/ripple_inputs.hpp"

#include <variant>

namespace wildfire::water {

struct BodyChange {
    std::uint32_t index = 0;
    WaterBody body;
};

/// Replaces any body at `index`, and its ripples.
struct BodyAddition {
    std::uint32_t index = 0;
    WaterBody body;
};

struct BodyRemoval {
    std::uint32_t index = 0;
};

struct CameraChange {
    std::optional<Vector3> position;
};

/// An id alone is a removal. Saves and logs store the variant's index.
using Change =
    std::variant<Floater, WaterSolid, WaterEmitter, Splash, FloaterId, SolidId, EmitterId,
                 BodyChange, CameraChange, BodyAddition, BodyRemoval, flow::FlowChange>;

/// The workers write its entries, so the queueing thread need not touch their cache lines.
using MoveQueue = ChangeQueue<FloaterMove, UninitializedAllocator>;

/// The changes that one tick applies, in order.
struct TickChanges {
    ChangeQueue<Change>::Entries changes;
    MoveQueue::Entries moves;
};

/// The ripples at a floater. `filtered` follows `sampled` through a low-pass filter, so that a new
/// sample causes no jump in force.
struct FilteredRippleSample {
    Ripple sampled;
    Ripple filtered;
};

struct WaterObjects {
    WaterContent content; ///< Sorted by id.

    /// One for each floater.
    std::vector<FloaterShape> shapes;
    std::vector<FilteredRippleSample> floaterRipples;

    std::vector<std::uint64_t> emitterAges; ///< In ticks.
};

WaterObjects makeWaterObjects(const WaterContent& content);

/// The follow-up work that a tick's changes require.
struct ChangeEffects {
    std::uint32_t ignored = 0;
    bool needsRebuild = false;
    bool changesAppearance = false;
    std::vector<SolidChange> changedSolids;
    std::vector<std::uint32_t> replacedBodies; ///< The indices of those added or removed.
};

/// The changes that turn one list of solids into another. Both are sorted by id.
std::vector<SolidChange> findSolidChanges(std::span<const WaterSolid> before,
                                          std::span<const WaterSolid> after);

/// Applies every change but the splashes, the moves and those of flowing water.
ChangeEffects apply(const TickChanges& tickChanges, WaterObjects& objects);

/// Appends the changes that restore what `tickChanges` is about to overwrite in `content`, except
/// emitters, moves and the body count. Returns whether any of them adds, replaces or removes a
/// floater.
bool appendInverse(const TickChanges& tickChanges, const WaterContent& content,
                   TickChanges& inverse);

/// The state of a floater that every tick overwrites.
struct FloaterBackup {
    Motion motion;
    FilteredRippleSample ripple;
    float flooded = 0;
};

/// Copies `count` floaters from index `first` to the same indices of `backup`, unless it is empty.
void backUpFloaters(const WaterObjects& objects, std::size_t first, std::size_t count,
                    std::span<FloaterBackup> backup);

void restoreFloaters(std::span<const FloaterBackup> backup, WaterObjects& objects);

using Moves = std::span<const MoveQueue::Entry>;

/// Returns the number of moves whose id is not in `floaters`.
std::uint32_t applyMoves(Moves moves, std::span<Floater> floaters);

} // namespace wildfire::water
