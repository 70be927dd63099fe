#pragma once

#include "fire/state_reader.hpp"
#include "runtime/tile_history.hpp"

namespace wildfire::fire {

/// Lists the cells that a restore changes, by reading its tiles before and after. It reuses its
/// storage.
class RestoreDiff {
public:
    RestoreDiff(const Grid& grid, const Torus& torus, bool hasTransport)
        : grid_(grid), torus_(torus), hasTransport_(hasTransport) {}

    /// Before a restore that loads `tiles`, and that moves the grid from `state` to `placement`.
    void readBefore(StateReader& reader, const TickState& state, const Placement& placement,
                    std::span<const SavedTile> tiles);

    /// After it. Replaces the contents of `changedCells`, and returns the bytes that it compared.
    std::uint64_t listChanges(StateReader& reader, const TickState& state,
                              std::vector<RestoredCell>& changedCells);

    void release() { releaseStorage(gridTiles_, before_, after_); }
    std::uint64_t getHeapBytes() const {
        return getCapacityBytes(gridTiles_) + getValueBytes(before_) + getValueBytes(after_);
    }

private:
    /// For a tile that was entirely in the window before, and for any other.
    void compareWholeTile(const FireBox& before, const FireBox& after,
                          std::vector<RestoredCell>& changedCells) const;
    void compareClippedTile(const FireBox& before, const FireBox& after,
                            std::vector<RestoredCell>& changedCells) const;

    Grid grid_;
    Torus torus_;
    bool hasTransport_;
    Position offset_;             ///< From the restored window to the one before.
    std::vector<uint> gridTiles_; ///< Of the restored window, in ascending order.
    std::vector<FireBox> before_; ///< These two have at least a box for each of `gridTiles_`.
    std::vector<FireBox> after_;
};

} // namespace wildfire::fire
