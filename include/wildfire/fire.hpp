#pragma once

#include <wildfire/checkpoint.hpp>
#include <wildfire/device.hpp>
#include <wildfire/digest.hpp>
#include <wildfire/fire/change.hpp>
#include <wildfire/fire/settings.hpp>
#include <wildfire/fire/snapshot.hpp>
#include <wildfire/subscription.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace wildfire {

/// Every field of one cell.
struct FireSample {
    Cell cell;
    Transport transport;
    Material material;

    bool operator==(const FireSample&) const = default;
};

/// The result of one tick. Its spans are valid until the next tick(), poll() or wait().
struct FireTick {
    std::uint64_t tick = 0; ///< The first is 1.

    /// One delta for each cell that changed. The order is the same on every device and in both
    /// dispatch modes, but it is not the order of the indices.
    std::span<const CellDelta> cells = {};

    /// One delta for each cell whose ash changed, holding the ash alone. With
    /// FireSettings::allTransportDeltas, one for each word that changed, holding all of it.
    std::span<const TransportDelta> transport = {};

    /// The cells given to FireSim::watch, after the tick.
    std::span<const FireSample> watched = {};

    /// The tick's inputs: its changes in the order applied, the wind and the rules.
    std::span<const FireChange> changes = {};
    Wind wind = {};
    FireRules rules = {};

    std::uint32_t burningCells = 0; ///< After the tick.
    std::uint32_t awakeTiles = 0;   ///< 0 once nothing can happen until a change is queued.
    std::optional<Digest> digest = {};
    std::optional<double> gpuMicroseconds = {}; ///< The mean over the ticks of its submission.

    /// The box writes in the order applied. To keep a copy of the grid, apply the window move, then
    /// those with BoxDeltas::Omit, and then the deltas.
    std::span<const FireBoxWrite> boxes = {};

    /// FireSettings::worldOrigin before the tick and after it. Every index and box above refers to
    /// the window after it, and the inputs to cells that departed are not listed.
    std::optional<Position> previousWorldOrigin = {};
    std::optional<Position> worldOrigin = {};

    /// What a window move left behind, in disjoint boxes in world coordinates. That includes the
    /// cells that a box write covered between two moves of the tick.
    std::span<const FireBox> departed = {};

    Size size = {}; ///< Of the grid.
    WindField windField = {};
};

/// The indices, ascending, of the cells whose last fuel the fire consumed in this tick. A cell that
/// a change emptied, removed or replaced is not among them, although its delta can look the same.
/// It needs FireSettings::cellDeltas.
std::vector<std::uint32_t> findBurntOutCells(const FireTick& tick);

/// The same, but replaces the contents of `indices` and reuses its capacity.
void findBurntOutCells(const FireTick& tick, std::vector<std::uint32_t>& indices);

/// Totals over the whole grid.
struct FireCounts {
    std::uint64_t burningCells = 0;
    std::uint64_t hotCells = 0; ///< Those with any heat.
    std::uint64_t wetCells = 0;
    std::uint64_t fuel = 0; ///< This and the rest are sums over the cells.
    std::uint64_t smoke = 0;
    std::uint64_t steam = 0;
    std::uint64_t ash = 0;
    std::uint64_t taintedAsh = 0; ///< The part of `ash` that is contaminated.

    bool operator==(const FireCounts&) const = default;
};

/// Memory in use on the device and the host, in bytes. After a burst, `deltas` and `changes` shrink
/// again; see docs/concepts.md.
struct FireMemory {
    std::uint64_t state = 0;       ///< The grid and its bookkeeping; fixed at creation.
    std::uint64_t deltas = 0;      ///< The buffers of deltas.
    std::uint64_t changes = 0;     ///< The queue, and all other buffers of ticks and reads.
    std::uint64_t checkpoints = 0; ///< Copies of tiles; the peak stays allocated while one lives.
};

class FireSim;
using FireCheckpoint = Checkpoint<FireSim>;

/// A cell that a restore changed.
struct RestoredCell {
    std::uint32_t index = 0; ///< In the restored window.
    FireSample before;       ///< All zero if the cell was outside the window.
    FireSample after;

    bool operator==(const RestoredCell&) const = default;
};

/// The digest of one tile of a grid.
struct TileDigest {
    Box box;
    Digest digest;

    bool operator==(const TileDigest&) const = default;
};

using FireListener = std::function<void(const FireTick&)>;

/// Fire, smoke, steam and ash on a 3D grid. A host queues changes, ticks, and reads what changed.
///
/// The `queue` calls and `subscribe` are safe from any thread at any time, and from a listener.
/// Make the other calls from one thread at a time. A call that throws has changed nothing, but for
/// two cases: a lost device takes the state with it, and a tick whose deltas find no memory stays
/// in flight, so that repeating the call tries again.
class FireSim {
public:
    /// `cells` holds one cell for each of the grid's, or none for a grid of air.
    FireSim(const Device& device, const FireSettings& settings, std::span<const Cell> cells = {});
    FireSim(const Device& device, const FireSettings& settings, const FireContent& content);
    FireSim(const Device& device, const FireMap& map);
    FireSim(const Device& device, const FireSnapshot& snapshot);

    ~FireSim();
    FireSim(FireSim&&) noexcept;
    FireSim& operator=(FireSim&&) noexcept;

    /// Each throws if a value is out of range, or if the target tick has already started.
    void queue(const FireChange& change, Schedule when = {});
    void queueWind(Wind wind, Schedule when = {});
    void queueWindField(const WindField& windField, Schedule when = {});
    void queueRules(const FireRules& rules, Schedule when = {});

    /// Queues all of the changes contiguously, or none of them.
    void queueAll(std::span<const FireChange> changes, Schedule when = {});

    /// Queues a write to a box that lies in the grid, in order with the changes. It copies
    /// `content`.
    void queueBox(const Box& box, const FireContent& content, Schedule when = {},
                  BoxDeltas deltas = BoxDeltas::Omit);

    /// Queues a new FireSettings::worldOrigin, in order with the changes: those before it refer to
    /// the old window, and those after it to the new. Cells keep their world positions, and those
    /// that enter are air. The moves of one tick apply as one. It costs only what enters and
    /// departs, but on Vulkan one that is not by whole tiles of 16x8x4 cells copies the grid.
    void queueWindowMove(Position worldOrigin, Schedule when = {});

    /// Applies the changes that are due, steps the fire, waits, and calls the listeners. Throws if
    /// submitted ticks are still to be collected.
    FireTick tick();

    static constexpr int kMaxTicksInSubmission = 4096;

    /// Starts ticks, in one submission, and returns at once. More may follow before they finish.
    void submit(int ticks = 1);

    /// Collects the oldest tick in flight and calls the listeners, if it has finished. Never waits.
    std::optional<FireTick> poll();

    /// The same, but waits for it. Throws if there is none in flight.
    FireTick wait();

    /// Submitted and not yet collected.
    int ticksInFlight() const;

    /// Listeners run as each tick is collected, on that thread, in the order subscribed. They may
    /// read and queue, but not tick. If one throws, the rest still run, and then the call throws.
    Subscription subscribe(FireListener listener);

    /// Keeps the state after the last tick submitted: the grid, tick, rules, wind, world origin and
    /// queue. It does not wait, and copies a tile only once that changes.
    FireCheckpoint createCheckpoint();

    /// Returns to a checkpoint of this solver, which stays valid, as all others do. Listeners,
    /// watched cells, visual fields and region trackers stay attached. Throws if ticks are in
    /// flight.
    void restoreCheckpoint(const FireCheckpoint& checkpoint);

    /// The same, and replaces the contents of `changedCells`, for which it waits for the device.
    void restoreCheckpoint(const FireCheckpoint& checkpoint,
                           std::vector<RestoredCell>& changedCells);

    /// Loads a snapshot in place. Its size, its `transport` and whether it has a world origin must
    /// be this solver's. The settings that affect only cost and reporting stay as they are.
    void restoreSnapshot(const FireSnapshot& snapshot);

    /// The listener runs after each restore. It may read and queue.
    Subscription subscribeToRestores(RestoreListener listener);

    /// Every tick submitted from now on reports these cells in FireTick::watched, without blocking.
    /// They keep their world positions, and read as zero while outside the window.
    void watch(std::span<const std::uint32_t> indices);

    const Grid& grid() const;

    /// These are as of the last tick submitted.
    std::uint64_t tickCount() const;
    const FireSettings& settings() const;
    const FireRules& rules() const { return settings().rules; }
    Wind wind() const { return settings().wind; }

    /// These wait for every submitted tick, and read the device. A box's values are in the order of
    /// a grid of its size. To follow a fire without waiting, use the deltas and watch().
    Cell cell(std::uint32_t index) const;
    std::vector<FireSample> query(std::span<const std::uint32_t> indices) const;
    std::vector<Cell> cells(const Box& box) const;
    std::vector<Cell> cells() const;
    std::vector<Transport> transport(const Box& box) const;
    std::vector<Transport> transport() const;
    std::vector<Material> materials(const Box& box) const;
    std::vector<Material> materials() const;
    std::vector<FireBox> readBoxes(std::span<const Box> boxes) const; ///< In one readback.
    FireCounts counts() const;
    FireSnapshot snapshot() const;

    /// Covers the grid's size and every cell, transport word and material, at their world
    /// positions. The tick, seed, rules, wind and queue are inputs: they show in the digest once
    /// they have changed a word.
    Digest digest() const;

    /// One for each tile of 16x8x4 cells, to find where two solvers with unequal digests differ.
    std::vector<TileDigest> computeTileDigests() const;

    FireMemory memory() const;

    struct Impl; ///< Opaque; no public header defines it.

private:
    std::unique_ptr<Impl> solver_;
};

} // namespace wildfire
