// The implementation of SandBodies.
//
// An update reads the tiles around the bodies and those that have changed, and edits that copy on
// the host. The next tick writes the edits back as rectangles of words. So the back ends know
// nothing of bodies, and a replay log needs only those writes. The browser page compiles this class
// to WebAssembly.
#pragma once

#include "sand/bodies/displacer.hpp"
#include "sand/bodies/forces.hpp"
#include "sand/bodies/state.hpp"

namespace wildfire::sand {

class RuleTable;
class WordConverter;
struct TickInputs;

class BodyWorld {
public:
    /// `set` is the solver's current one. Both must outlive this.
    BodyWorld(CellReader& reader, const SandMaterials& set) : reader_(reader), set_(set) {}

    const SandBodySettings& settings() const { return state_.settings; }
    void configure(const SandBodySettings& settings);

    /// `table` is the compiled set, of rule/table.h.
    SandBodyId add(std::span<const SandShape> shapes, std::span<const std::uint32_t> table);
    void remove(SandBodyId id, bool keepsCells);

    /// Every submitted tick must have been recorded, as for copyState.
    SandBodyUpdate update(std::span<const SandBodyMotion> motions);

    /// Inserts the last update's writes before the paints of the next tick, which follows `rules`.
    /// Returns their number.
    std::size_t prependWrites(TickInputs& inputs, const RuleTable& rules);

    /// The same writes, until finishSubmission.
    const WordWrites& writes() const { return state_.writes; }

    /// Call it once those ticks have started. `converter` is null unless they changed the set.
    void finishSubmission(const WordConverter* converter);

    /// Whether recordTick needs the ticks.
    bool hasTerrain() const { return terrain_.has_value(); }

    /// Ignores a tick that it has been given before.
    void recordTick(const SandTick& tick);

    void copyState(BodyState& state) const;

    /// For a tile that has changed other than in a recorded tick.
    void markStale(std::uint32_t storedTile);

    /// Follows the restore of the grid to `tick`. That replaced all tiles, or else the stale ones.
    void restore(const BodyState& state, std::uint64_t tick, bool replacesAllTiles);

    void shrinkToFit();
    std::uint64_t getLoadBytes() const { return cache_.getLoadBytes(); }
    std::uint64_t getHeapBytes() const;

private:
    /// A body's inputs in one update.
    struct Move {
        const SandBodyMotion* motion = nullptr;
        FixedMotion fixed = {};
    };

    /// Throws if there is no such body.
    std::size_t findBody(SandBodyId id) const;

    /// Sets `moves_`, which parallels the bodies.
    void convertMotions(std::span<const SandBodyMotion> motions);

    /// Reads the stale terrain, and what the bodies need at their poses and those of `moves_`.
    void fetchTiles();

    /// Copies the body's words from the grid, and drops the cells that are no longer solid. With
    /// `lifts`, it also takes the others out of the grid.
    void collectCells(Body& body, bool lifts);

    void moveBodies();
    void fillEmptyCells(Body& body, const BodyPose& pose);
    void markOwnedCells();
    void markBodyTilesStale();
    void updateTerrain();

    CellReader& reader_;
    const SandMaterials& set_;
    BodyState state_;
    std::optional<Terrain> terrain_;
    bool replacesAllOutlines_ = true;
    std::uint64_t recordedTick_ = 0;

    TileCache cache_;
    Displacer displacer_;
    ForceSolver forceSolver_;
    std::vector<Move> moves_;
    std::vector<SandBodyReport> reports_;

    /// The words of the writes that submissions hold. One that is not shared is free.
    std::vector<std::shared_ptr<std::vector<SandWord>>> writeBuffers_;
};

} // namespace wildfire::sand
