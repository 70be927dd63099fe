// What snapshots and checkpoints hold of a solver's bodies.
#pragma once

#include "sand/bodies/terrain.hpp"

namespace wildfire {
class Archive;
}

namespace wildfire::sand {

struct BodyState {
    SandBodySettings settings = {};
    std::vector<Body> bodies = {}; ///< By ascending id.
    SandBodyId nextId = 1;

    bool isAwaitingTick = false; ///< No tick has started since the last update.
    WordWrites writes = {};      ///< For that tick.

    bool hasTerrain = false; ///< An update has scanned the grid with these settings.
    std::vector<TerrainBaseline> baselines = {}; ///< Only in a copy of the state.
};

void writeBodyState(Archive& archive, const BodyState& state);

/// Throws for a state that no solver with `sandSettings` can have.
BodyState readBodyState(Archive& archive, const SandSettings& sandSettings);

} // namespace wildfire::sand
