#include "water/flow/undo_log.hpp"

#include "runtime/capacity.hpp"

namespace wildfire::flow {

void UndoLog::copyTile(const HostTiles& tiles, std::uint32_t tile) {
    editedTiles_.push_back(
        {tile, states_[tile].isStepped, {tiles.cells[tile], tiles.ground[tile]}});
    states_[tile].isEdited = true;
}

void UndoLog::findUnsteppedTiles(std::span<const std::uint32_t> awakeTiles,
                                 std::vector<std::uint32_t>& tiles) const {
    tiles.clear();
    std::ranges::copy_if(awakeTiles, std::back_inserter(tiles),
                         [&](std::uint32_t tile) { return !states_[tile].isStepped; });
}

void UndoLog::recordStep(std::span<const std::uint32_t> tiles) {
    steppedTiles_.reserve(states_.size());
    for (const std::uint32_t tile : tiles) {
        states_[tile].isStepped = true;
        steppedTiles_.push_back(tile);
    }
}

void UndoLog::clear() {
    constexpr std::size_t kMaxRetainedTileCount = 512;
    for (const EditedTile& edited : editedTiles_)
        states_[edited.tile] = {};
    for (const std::uint32_t tile : steppedTiles_)
        states_[tile] = {};
    editedTiles_.clear();
    steppedTiles_.clear();
    if (editedTiles_.capacity() > kMaxRetainedTileCount)
        releaseStorage(editedTiles_);
}

std::uint64_t UndoLog::getMemoryBytes() const {
    return getCapacityBytes(states_, editedTiles_, steppedTiles_);
}

} // namespace wildfire::flow
