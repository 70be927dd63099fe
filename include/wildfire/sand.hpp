// Falling sand. Link wildfire::sand.
//
//     SandSim sand(device, {.width = 320, .height = 180});
//     sand.queue({.material = sand.materials().id("water"), .from = {160, 20}, .radius = 8});
//     for (const SandRectCells& tile : sand.readTiles(sand.tick().changed))
//         redraw(tile.rect, tile.cells);
#pragma once

#include <wildfire/checkpoint.hpp>
#include <wildfire/device.hpp>
#include <wildfire/digest.hpp>
#include <wildfire/sand/effects.hpp>
#include <wildfire/sand/map.hpp>
#include <wildfire/schedule.hpp>
#include <wildfire/snapshots.hpp>
#include <wildfire/subscription.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace wildfire {

/// A set of the square tiles that cover a grid from its top left corner.
struct SandTiles {
    static constexpr int kSide = 32;

    int width = 0; ///< Of the grid, in cells.
    int height = 0;
    std::span<const std::uint32_t> bits = {}; ///< One bit per tile, row by row, LSB first.

    int columns() const { return (width + kSide - 1) / kSide; }
    int rows() const { return (height + kSide - 1) / kSide; }
    bool contains(int column, int row) const;
    int count() const;

    /// The rectangle of each tile in the set, row by row, clipped to the grid.
    std::vector<SandRect> rects() const;
};

/// A rectangle, and the material of each of its cells, row by row.
struct SandRectCells {
    SandRect rect = {};
    std::span<const SandId> cells = {};
};

/// A rectangle, and the word of each of its cells, row by row.
struct SandRectWords {
    SandRect rect = {};
    std::span<const SandWord> words = {};
};

/// A call of SandSim::queueRect or queueWords, as a tick applied it. The other's span is empty.
struct SandRectWrite {
    SandRect rect = {};
    std::span<const SandId> cells = {};
    std::size_t precedingStrokeCount = 0; ///< The elements of SandTick::strokes applied before it.
    std::span<const SandWord> words = {};
};

/// A call of SandSim::queueWindowMove, with the number of the tick's other inputs before it.
struct SandWindowMove {
    SandPoint worldOrigin = {};
    std::size_t precedingStrokeCount = 0;
    std::size_t precedingRectWriteCount = 0;
};

/// The result of one tick. Its spans are valid until the next tick(), poll() or wait().
struct SandTick {
    std::uint64_t tick = 0; ///< Counted from 1.

    /// The tiles in which an input or a rule changed any part of a cell's SandWord.
    /// After a window move, also those that entered and those along the window's edges.
    SandTiles changed = {};

    /// The tick's inputs: the material set that it switched to, or null, and then its strokes.
    const SandMaterials* newMaterials = nullptr;
    std::span<const SandStroke> strokes = {};

    std::uint32_t awakeTiles = 0; ///< 0 once nothing can happen until a change is queued.
    std::optional<Digest> digest = {};
    std::optional<double> gpuMicroseconds = {};     ///< The mean over the ticks of its submission.
    std::span<const SandRectWrite> rectWrites = {}; ///< In the order applied.

    /// Each stroke and write refers to the window at its point in this order.
    std::span<const SandWindowMove> windowMoves = {};
    std::optional<SandPoint> previousWorldOrigin = {}; ///< Both are empty without a window.
    std::optional<SandPoint> worldOrigin = {};

    /// The tiles that left the window, in world coordinates, with the tick's inputs applied.
    std::span<const SandRectWords> departed = {};

    std::span<const SandEffect> effects = {}; ///< Applied after the strokes, writes and moves.
};

/// Memory in use, in bytes. `transfers` includes host memory, and shrinks again after a burst.
struct SandMemory {
    std::uint64_t state = 0;       ///< The grid and its bookkeeping; fixed at creation.
    std::uint64_t tables = 0;      ///< The compiled materials.
    std::uint64_t transfers = 0;   ///< The queue, and the strokes and reports of submitted ticks.
    std::uint64_t checkpoints = 0; ///< Copies of tiles; the peak stays allocated while one lives.
};

/// Overrides for a solver that starts from a snapshot. An empty field keeps the saved value.
struct SandLoadSettings {
    std::optional<bool> sleep = {};
    std::optional<bool> digests = {};
};

/// The digest of one tile of a grid.
struct SandTileDigest {
    SandRect rect = {};
    Digest digest = {};

    bool operator==(const SandTileDigest&) const = default;
};

class SandSim;
using SandCheckpoint = Checkpoint<SandSim>;

using SandListener = std::function<void(const SandTick&)>;

/// Powders, liquids and gases on a 2D grid. A host queues strokes, ticks, and reads what changed.
///
/// The `queue` calls and `subscribe` are safe from any thread at any time, and from a listener.
/// Make the other calls from one thread at a time.
class SandSim {
public:
    /// `cells` holds one material per cell, row by row from the top, or is empty for an empty grid.
    SandSim(const Device& device, const SandSettings& settings, std::span<const SandId> cells = {});
    SandSim(const Device& device, const SandMap& map);
    SandSim(const Device& device, const SandSnapshot& snapshot, const SandLoadSettings& load = {});

    ~SandSim();
    SandSim(SandSim&&) noexcept;
    SandSim& operator=(SandSim&&) noexcept;

    /// Each throws if a value is out of range, or if the target tick has already started.
    void queue(const SandStroke& stroke, Schedule when = {});

    /// Queues all of `strokes` contiguously, or none of them if one is invalid.
    void queueAll(std::span<const SandStroke> strokes, Schedule when = {});

    /// Writes a material to each cell of `rect`, which must lie inside the grid, in Schedule order
    /// with the strokes. `cells` is row by row, and is copied. As with a stroke, a cell that
    /// already holds its material stays as it is.
    void queueRect(const SandRect& rect, std::span<const SandId> cells, Schedule when = {});

    /// Like queueRect, but it writes whole words, such as those of SandTick::departed.
    void queueWords(const SandRect& rect, std::span<const SandWord> words, Schedule when = {});

    /// Sets temperatures or velocities, or throws cells. A tick applies its effects in Schedule
    /// order, after all of its strokes, writes and window moves.
    void queueEffect(const SandEffect& effect, Schedule when = {});

    /// Moves the window, in Schedule order with the strokes. The cells that enter are empty.
    /// Several moves in one tick apply as one. It needs SandSettings::worldOrigin.
    void queueWindowMove(SandPoint worldOrigin, Schedule when = {});

    /// Replaces the material set before that tick's strokes. Cells keep their material by name, or
    /// become empty. A stroke's id refers to the set of its tick, and paints nothing if out of
    /// range.
    void queueMaterials(const SandMaterials& materials, Schedule when = {});

    /// Paints the strokes that are due, steps one block phase, waits, and calls the listeners.
    /// Throws if submitted ticks are still to be collected.
    SandTick tick();

    static constexpr int kMaxTicksInSubmission = 4096;

    /// Submits `ticks` ticks in one command buffer without waiting. Several may be in flight.
    void submit(int ticks = 1);

    /// Collects the oldest tick in flight and calls the listeners, if it has finished. Never waits.
    std::optional<SandTick> poll();

    /// Like poll(), but blocks. Throws if no tick is in flight.
    SandTick wait();

    /// Submitted and not yet collected.
    int ticksInFlight() const;

    /// Listeners run as each tick is collected, on that thread, in the order subscribed. They may
    /// read and queue, but not tick. If one throws, the rest still run, and then the call throws.
    Subscription subscribe(SandListener listener);

    /// Keeps the state after the last tick submitted: the grid, tick, seed, material set, world
    /// origin and queue. It does not wait, and copies a tile only once that may change.
    SandCheckpoint createCheckpoint();

    /// Returns to a checkpoint of this solver, which stays valid, as all others do. Listeners stay
    /// attached. Throws if ticks are in flight.
    void restoreCheckpoint(const SandCheckpoint& checkpoint);

    /// The same, and replaces the contents of `changedTiles` with the tiles that it changed, row by
    /// row, for which it waits for the device. If it changes the material set or the world origin,
    /// that is every tile.
    void restoreCheckpoint(const SandCheckpoint& checkpoint, std::vector<SandRect>& changedTiles);

    /// Loads a snapshot in place. Its size, and whether it has a world origin, must be this
    /// solver's. `sleep` and `digests` stay as they are.
    void restoreSnapshot(const SandSnapshot& snapshot);

    /// The listener runs after each restore. It may read and queue.
    Subscription subscribeToRestores(RestoreListener listener);

    /// As of the last tick submitted.
    std::uint64_t tickCount() const;
    const SandSettings& settings() const;
    const SandMaterials& materials() const { return settings().materials; }
    int width() const { return settings().width; }
    int height() const { return settings().height; }

    /// These wait for every submitted tick, and read the device. Cells come row by row, and those
    /// outside the grid are kSandWall.
    SandId cell(int x, int y) const;
    std::vector<SandId> cells(const SandRect& rect) const;
    std::vector<SandId> cells() const;
    std::vector<SandWord> words(const SandRect& rect) const;
    std::vector<float> temperatures(const SandRect& rect) const; ///< In Celsius.
    std::vector<SandVelocity> velocities(const SandRect& rect) const;
    std::vector<std::uint64_t> counts() const; ///< How many cells hold each material.
    SandSnapshot snapshot() const;

    /// Each waits as cells() does, and reads all of its rectangles in one readback. The result is
    /// valid until the next call of either, or of tick() or submit().
    std::span<const SandRectCells> readRects(std::span<const SandRect> rects);
    std::span<const SandRectCells> readTiles(const SandTiles& tiles);

    /// A hash of the grid's size and of every cell's SandWord.
    Digest digest() const;

    /// One for each tile, row by row, to find where two solvers with unequal digests differ.
    std::vector<SandTileDigest> computeTileDigests() const;

    SandMemory memory() const;

    struct Impl; ///< Opaque; no public header defines it.

private:
    std::unique_ptr<Impl> solver_;
};

/// The grid and the tick count of a snapshot.
struct SavedSand {
    SandMap map = {};
    std::uint64_t tick = 0;
};

/// Needs no GPU. Throws BadFile for any snapshot that SandSim's constructor would reject.
SavedSand inspect(const SandSnapshot& snapshot);

} // namespace wildfire
