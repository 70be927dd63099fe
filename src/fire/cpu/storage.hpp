#pragma once

#include "cpu/thread_pool.hpp"
#include "fire/cpu/axis_offsets.hpp"
#include "fire/cpu/frontier.hpp"

#include <wildfire/fire.hpp>

#include <array>

namespace wildfire::fire {

/// What one stream of a tile changed in the last tick that visited it.
struct StreamChanges {
    RowSet rows = 0;      ///< Includes every row in which the stream's two planes differ.
    RowSet deltaRows = 0; ///< Includes every row that has a delta.
};

/// What a tile holds that may keep it awake, in ascending order.
enum class TileActivity : std::uint8_t { Unknown, None, Wet, Active };

struct TileState {
    RowSet getChangedRows() const {
        return changes[kCellStream].rows | changes[kTransportStream].rows;
    }

    std::array<StreamChanges, 2> changes = {}; ///< By stream.
    RowSet openAirRows = 0; ///< Rows that are known to touch no solid, and not the lowest layer.
    RowSet burntThroughRows = 0; ///< Whose materials the current tick has yet to replace.
    bool isOverwritten = false;  ///< Its words may differ from those that the digest has.
    TileActivity activity = {};  ///< skipRestingTiles finds it, and a change resets it.
    uint chunk = 0;              ///< The part of the last visit's work list that held the tile.

    /// The last step that changed any word of the tile, or the initial one.
    uint changedAt = 0;
};

/// A solver's state in host memory, as tile_layout.hpp describes it. Cells and transport have two
/// planes each, for the states after the last tick and after the one before it.
class CpuStorage {
public:
    /// The tiles in each entry of `groupChangedAt`.
    static constexpr uint kTilesInGroup = 64;

    /// `content` is the state after `step`.
    CpuStorage(cpu::ThreadPool& threadPool, const FireSettings& settings,
               const FireContent& content, std::uint64_t step);
    CpuStorage(const CpuStorage&) = delete;
    CpuStorage& operator=(const CpuStorage&) = delete;

    /// The plane of a stream that holds the state after `step`. Without transport, that stream's
    /// planes and the materials' are null.
    std::uint8_t* getPlane(uint stream, std::uint64_t step) const {
        return planes_[std::size_t{2} * stream + step % 2];
    }
    std::uint8_t* materialLowPlane() const { return planes_[4]; }
    std::uint8_t* materialHighPlane() const { return planes_[5]; }

    /// `cellOffset` is added to the cell's position. A cell outside the grid reads as zero.
    FireSample getSample(std::uint64_t step, uint cellIndex, Position cellOffset = {}) const;

    TileState& getState(Coordinates tile) const { return tiles[layout.getStoredIndex(tile)]; }

    /// For a window move at `step`. It renumbers the awake tiles.
    void setPlacement(const Placement& placement, uint step);

    /// For a tile whose two planes have been written directly. Thread-safe for distinct tiles.
    void markOverwritten(uint storedIndex, uint step) const {
        markChanged(storedIndex, step);
        tiles[storedIndex].isOverwritten = true;
    }

    /// The same for the tiles of `box`. It also wakes them and their neighbours.
    void markOverwritten(const Box& box, uint step) const;

    /// Thread-safe.
    void markChanged(uint storedIndex, uint step) const {
        storeShared(tiles[storedIndex].changedAt, step);
        storeShared(tiles[storedIndex].activity, TileActivity::Unknown);
        storeShared(groupChangedAt[storedIndex / kTilesInGroup], step);
    }

    /// Calls `visit(storedIndex)` for each tile that the last `stepCount` ticks up to `step`
    /// changed. The initial tick counts as changing every tile.
    template <typename Visit>
    void forEachChangedTile(std::uint64_t step, std::uint64_t stepCount, const Visit& visit) const {
        const auto isRecent = [&](uint changedAt) {
            return static_cast<uint>(step - changedAt) < stepCount;
        };
        for (uint group = 0; group < groupChangedAt.size(); ++group) {
            if (!isRecent(groupChangedAt[group]))
                continue;
            const uint end = std::min((group + 1) * kTilesInGroup, layout.getTileCount());
            for (uint index = group * kTilesInGroup; index < end; ++index) {
                if (isRecent(tiles[index].changedAt))
                    visit(index);
            }
        }
    }

    std::uint64_t getBytes() const;

    TileLayout layout;
    AxisOffsets axisOffsets;
    bool hasTransport;
    Frontier frontier;
    cpu::ZeroedArray<TileState> tiles;     ///< As they are stored.
    cpu::ZeroedArray<uint> groupChangedAt; ///< The latest `changedAt` of consecutive `tiles`.
    uint movedAt;                          ///< The step of the last window move, or the initial.

    /// By tile index: the last step in which skipRestingTiles found activity in or next to it.
    cpu::ZeroedArray<uint> nearActivityAt;

private:
    /// Loads the tiles along x from `firstTile`, row by row, which reads `content` sequentially.
    void loadTiles(Coordinates firstTile, const FireContent& content) const;
    void wakeLoadedTile(Coordinates tile) const;

    cpu::ZeroedArray<std::uint8_t> bytes_;
    std::array<std::uint8_t*, 6> planes_ = {};
};

} // namespace wildfire::fire
