// What one call of Simulation::startTicks has overwritten in a FlowGrid on Vulkan.
#pragma once

#include "water/flow/tiles.hpp"

#include <span>

namespace wildfire::flow {

/// The host keeps a tile before its first edit, and the device before its first step. Its storage
/// is reused.
class UndoLog {
public:
    explicit UndoLog(const HostTiles& tiles) : states_(tiles.size()) {}

    /// Call it before each write to `tile`.
    void recordEdit(const HostTiles& tiles, std::uint32_t tile) {
        if (!states_[tile].isEdited)
            copyTile(tiles, tile);
    }

    /// Overwrites `tiles` with the members of `awakeTiles` that no recorded step has woken.
    void findUnsteppedTiles(std::span<const std::uint32_t> awakeTiles,
                            std::vector<std::uint32_t>& tiles) const;

    /// `tiles` is the result of findUnsteppedTiles, which the device has backed up.
    void recordStep(std::span<const std::uint32_t> tiles);

    std::span<const std::uint32_t> getSteppedTiles() const { return steppedTiles_; }

    /// Undoes the edits, once `tiles` holds the device's backup of the stepped tiles. Calls
    /// `visit(tile)` for each tile that was edited or stepped.
    template <typename Visit>
    void restoreTiles(HostTiles& tiles, const Visit& visit) const {
        for (const EditedTile& edited : editedTiles_) {
            tiles.ground[edited.tile] = edited.copy.ground;
            if (!edited.wasStepped)
                tiles.cells[edited.tile] = edited.copy.cells;
            visit(edited.tile);
        }
        std::ranges::for_each(steppedTiles_, visit);
    }

    void clear();
    std::uint64_t getMemoryBytes() const;

private:
    struct TileState {
        bool isEdited = false;
        bool isStepped = false;
    };

    struct EditedTile {
        std::uint32_t tile = 0;
        bool wasStepped = false; ///< Before the copy, whose cells are then not the initial ones.
        TileCopy copy;
    };

    void copyTile(const HostTiles& tiles, std::uint32_t tile);

    std::vector<TileState> states_; ///< For each tile.
    std::vector<EditedTile> editedTiles_;
    std::vector<std::uint32_t> steppedTiles_;
};

} // namespace wildfire::flow
