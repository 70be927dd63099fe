// The links between a grid and the flowing water on it. They compute in integers.
#pragma once

#include "water/flow_reader.hpp"
#include "world/flow_state.hpp"
#include "world/link_context.hpp"

namespace wildfire::world {

/// In the units of a FlowCell.
std::int64_t getCellHeight(const GridPlacement& placement);

WetLayers findWetLayers(const FlowCell& cell, std::int64_t cellHeight, int layerCount);

/// The state for a new world, whose water has not been sampled yet. `flow` must be on the grid.
FlowState makeFlowState(const FlowingWater& flow, Size size);

/// Every change follows from a delta of the fire or from a difference between two samples of a
/// column, so the results do not depend on which unchanged tiles the water also reports.
class FlowLinks {
public:
    /// What a checkpoint holds besides a version of the arrays.
    struct SavedState {
        int rain = 0;
        std::uint64_t revision = 0; ///< Of the water, at the last sample.
    };

    FlowLinks(WaterSim& water, const FlowState& state);

    /// For a new world: wets what the water covers, and gives it the fire's rain.
    void begin(const LinkContext& context);

    /// Wets and washes all that the water covers, for links that have just been switched on.
    void wetAll(const LinkContext& context);

    /// Takes a tick before the mirror, which still knows which cells were barriers.
    void findBuriedBarriers(const LinkContext& context, const FireTick& tick);

    /// Takes every tick of the fire, after the mirror. It waits for the water.
    void applyFireTick(const LinkContext& context, const FireTick& tick);

    FlowState getState() const;
    FlowId id() const { return id_; }

    SavedState saveState() const { return {rain_, reader_.revision}; }
    void restoreState(const SavedState& saved);

    /// Copies the columns of `other`, and keeps its own versions.
    void assignColumns(const FlowLinks& other) { columns_.assign(other.columns_); }

    template <typename Visit>
    void forEachArray(const Visit& visit) {
        visit(columns_);
    }

private:
    /// Why a cell is examined. A cell may have several.
    enum Cause : std::uint8_t {
        Changed = 0,
        Drained = 1, ///< It may be air that the water has left.
        Reached = 2, ///< Rising water has reached its side.
    };

    struct Candidate {
        std::uint32_t cell = 0;
        std::uint8_t causes = Changed;
    };

    /// Null once the host has removed the water, or replaced it with one that is off the grid.
    const FlowingWater* findFlow(const LinkContext& context) const;

    void sampleWater(const LinkContext& context, bool wetsWalls);
    void setLayers(const LinkContext& context, std::uint32_t column, WetLayers layers,
                   bool wetsWalls);
    void addCandidates(const Ground& ground, std::uint32_t column, int begin, int end, Cause cause);
    void addWallCandidates(const LinkContext& context, std::uint32_t column, int begin, int end,
                           Cause cause);
    bool isSprayed(const Ground& ground, std::uint32_t column, int layer) const;
    void applyCandidate(const LinkContext& context, Candidate candidate) const;
    void applyCandidates(const LinkContext& context);

    void updateFloors(const LinkContext& context, const FireTick& tick);
    void setFloor(const LinkContext& context, std::uint32_t column, int startLayer);
    void sendRain(const LinkContext& context, const FlowingWater& flow);

    WaterSim& water_;
    FlowId id_;
    int rain_;
    VersionedArray<FlowColumn, 32> columns_;
    water::FlowReader reader_;

    // These last for one tick, and keep their storage.
    std::vector<Candidate> candidates_;
    std::vector<std::uint32_t> buriedBarriers_;
};

} // namespace wildfire::world
