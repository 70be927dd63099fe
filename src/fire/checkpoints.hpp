#pragma once

#include "fire/solver_backend.hpp"
#include "runtime/tile_checkpoints.hpp"

namespace wildfire::fire {

struct CheckpointState {
    TickState tickState;
    InputQueues::Contents queue;
    SavedTileSet tiles;

    void releaseInputs() { queue.bulkInputs.clear(); }
};

/// A fire solver's checkpoints. Tiles are numbered by where they are stored, so window moves do not
/// affect them.
class Checkpoints : public TileCheckpoints<FireSim, CheckpointState, SolverBackend> {
public:
    explicit Checkpoints(SolverBackend& solverBackend)
        : TileCheckpoints(solverBackend, solverBackend.torus().getTileCount()) {}

    FireCheckpoint create(const TickState& state, const InputQueues& inputs);

    /// Each replaces the back end's grid. `state.step` is the new step.
    RestoreEvent restore(List::Entry& checkpoint, const TickState& state, bool hasMoved);
    RestoreEvent load(const FireContent& content, const TickState& state);
};

} // namespace wildfire::fire
