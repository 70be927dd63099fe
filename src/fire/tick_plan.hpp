// Resolves a tick's queued inputs into the operations that a back end executes.
#pragma once

#include "fire/inputs.hpp"
#include "fire/packed_rules.hpp"
#include "fire/placement.hpp"

namespace wildfire::fire {

/// A restore adds this to TickState::step, which keeps its position in every ring of buffers.
inline constexpr std::uint64_t kStepsInRestore = 4;

/// Everything but the grid and the queue that a tick hands to the next.
struct TickState {
    std::uint64_t tick = 0;

    /// Equals `tick` until the first restore, but never goes back. It selects the planes, and dates
    /// the changes of tiles.
    std::uint64_t step = 0;

    /// The step that produced this state. A restore keeps it, so it tells branches apart.
    std::uint64_t id = 0;

    std::uint32_t seed = 0;
    Wind wind = {};
    WindField windField = {};
    FireMaterials fireMaterials = {};
    FireRules rules = {};
    PackedRules packedRules = {};
    Placement placement = {};
    bool isInitial = false; ///< No tick has looked for the cells that the weather can change.
};

/// The state of a solver that starts with `settings` after `tick`. Throws if one is invalid.
TickState makeInitialState(const FireSettings& settings, std::uint64_t tick);

/// Up to three disjoint boxes.
using Slabs = std::vector<Box>;

/// A move for which the Torus lacks the phase copies the cells that it keeps.
struct KeptCells {
    Box before;
    Box after;
};

/// A back end reads `departedBoxes`, and then clears `clearedBoxes` but for `kept`, which it moves.
struct MovePlan {
    Slabs departedBoxes = {}; ///< These two are in the previous window.
    Slabs clearedBoxes = {};
    Slabs enteredBoxes = {};
    std::optional<KeptCells> kept = {};

    /// For each of `departedBoxes`. resolveInputs sizes them for the back end to fill.
    std::vector<FireBox> departed = {};
};

/// What a tick hands back to the host, in world coordinates.
struct Departures {
    /// The cells that were written in a window between the tick's first and last, and lie in
    /// neither. finishDepartures() adds those that MovePlan::departed holds.
    std::vector<FireBox> boxes = {};

    /// The inputs that cover cells outside the last window.
    std::vector<std::variant<std::pair<Position, FireChange>, FireBoxWrite>> inputs = {};
};

/// One tick. A back end applies its move, its boxes with BoxDeltas::Omit, and then an EditList.
struct TickPlan : TickState {
    Size size = {};
    Placement previousPlacement = {};
    std::optional<MovePlan> move = {};
    ChangeRuns queuedChanges = {};
    decltype(TickInputs::bulkInputs) bulkInputs = {};
    std::vector<FireChange> requestedChanges = {}; ///< Of ChangeRequest; they follow the others.

    // resolveInputs fills these, in the window after the tick.
    std::span<const FireChange> changes = {}; ///< `queuedChanges` or `convertedChanges`.
    std::vector<FireBoxWrite> boxes = {};
    Departures departures = {};
    std::vector<FireChange> convertedChanges = {};
    std::vector<std::shared_ptr<const BulkInput>> clippedBoxes = {}; ///< Values of `boxes`.
    std::vector<FireBox> spareBoxes = {}; ///< Earlier departures, whose storage is reused.

    bool wakesEveryTile = false;  ///< Rain or drying has begun.
    bool visitsEveryTile = false; ///< GpuBackend sets it.
    std::uint64_t inputBytes = 0; ///< Of the queue entries that the tick consumed.

    std::size_t getChangeCount() const {
        return queuedChanges.changes().size() + requestedChanges.size();
    }

    /// A move or a box write has a marker among the changes.
    bool hasWrites() const { return wakesEveryTile || getChangeCount() > 0; }
};

/// Overwrites the state, the move and the bulk inputs of `plan`, and reuses its storage. Its cost
/// does not depend on the number of changes, which the caller then moves to `queuedChanges`.
void planTick(TickPlan& plan, const TickState& previous, const TickInputs& inputs,
              const FireSettings& settings, const Torus& torus);

/// Does the rest, on any thread. It may be repeated after an exception.
void resolveInputs(TickPlan& plan, bool hasTransport);

/// Completes `plan.departures`, once the back end has filled `move.departed`.
void finishDepartures(TickPlan& plan);

/// An upper bound on the tiles that the plan's inputs wake.
std::uint64_t countWokenTiles(const TickPlan& plan, Shape shape);

std::uint64_t getPlanBytes(const std::vector<TickPlan>& plans);

} // namespace wildfire::fire
