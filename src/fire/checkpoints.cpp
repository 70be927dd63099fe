#include "fire/checkpoints.hpp"

namespace wildfire::fire {

FireCheckpoint Checkpoints::create(const TickState& state, const InputQueues& inputs) {
    return add(state.tick, [&](CheckpointState& saved) {
        saved.tickState = state;
        inputs.copyTo(saved.queue);
    });
}

RestoreEvent Checkpoints::restore(List::Entry& checkpoint, const TickState& state, bool hasMoved) {
    return restoreTiles(checkpoint, [&](std::span<const SavedTile> savedTiles) {
        backend().restore({.state = state,
                           .hasMoved = hasMoved,
                           .savedTiles = savedTiles,
                           .loadedTiles = checkpoint.state.tiles.tiles()});
    });
}

RestoreEvent Checkpoints::load(const FireContent& content, const TickState& state) {
    return replaceTiles(state.tick, [&](std::span<const SavedTile> savedTiles) {
        backend().restore(
            {.state = state, .hasMoved = true, .savedTiles = savedTiles, .content = content});
    });
}

} // namespace wildfire::fire
