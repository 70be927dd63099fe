// The links between the grid and the water.
#pragma once

#include "world/coast.hpp"
#include "world/flood.hpp"
#include "world/link_context.hpp"
#include "world/occlusion.hpp"

#include <map>
#include <memory_resource>

namespace wildfire::world {

class ShoreLinks {
    struct Exposure;
    struct Shoreline;

public:
    /// What a checkpoint holds besides a version of the arrays.
    struct SavedState {
        std::shared_ptr<const Shoreline> shoreline;
        std::vector<std::pair<std::uint32_t, Exposure>> exposed;
    };

    ShoreLinks(const LinkContext& context, WaterSim& water);

    /// Wets every cell that water covers.
    void wetAll(const LinkContext& context) const;

    /// Wets again what a tick has dried under water.
    void keepWet(const LinkContext& context, const FireTick& tick) const;

    /// If a body has moved, risen or sunk, wets what it now covers and drains what it has left.
    void syncBodies(const LinkContext& context);

    /// Takes every tick of the fire, after the mirror. Water enters where a wall was removed.
    void applyFireTick(const LinkContext& context, const FireTick& tick);

    /// Samples the water off each hot or ashy cell of the shore, and wets what its spray reaches.
    void applySpray(const LinkContext& context);

    void applyBlast(const LinkContext& context, const Blast& blast);

    /// Takes a tick before the mirror, which still knows what a razed cell was made of.
    void spawnDebris(const LinkContext& context, const FireTick& tick,
                     std::vector<Debris>& debris) const;

    void saveState(SavedState& saved) const;
    void restoreState(const SavedState& saved);

    /// Copies the arrays of `other`, and keeps their own versions.
    void assignFlood(const ShoreLinks& other) {
        Flood::forEachArray([](auto& array, const auto& source) { array.assign(source); }, flood_,
                            other.flood_);
    }

    template <typename Visit>
    void forEachArray(const Visit& visit) {
        Flood::forEachArray(visit, flood_);
    }

private:
    struct Shoreline {
        Shoreline(const LinkContext& context, const WaterSim& water);

        WaterLayout layout; ///< What `coast` and the flood were computed from.
        Coast coast;
    };

    /// A cell that is hot or holds ash, and that spray can reach.
    struct Exposure {
        float height = 0;           ///< That spray must fly to, in metres.
        float level = 0;            ///< Of the water at rest.
        std::uint32_t offshore = 0; ///< The column whose waves break on it.
    };

    void findExposedCells(const LinkContext& context);
    void updateExposure(const LinkContext& context, std::uint32_t cell);
    void sampleWaves(const Ground& ground);
    bool isSprayed(const LinkContext& context, std::uint32_t cell, const Exposure& exposure) const;
    std::optional<Vector3> findPointOverWater(const LinkContext& context, std::uint32_t column,
                                              float height) const;
    bool reachesWater(const LinkContext& context, const Blast& blast, float radius) const;
    std::uint32_t findOffshoreColumn(const Ground& ground, std::uint32_t column,
                                     const Coast::Shore& shore) const;

    WaterSim& water_;
    /// Of the water's content, when the layout was last compared with it.
    std::optional<std::uint64_t> revision_;
    std::shared_ptr<const Shoreline> shoreline_;
    Flood flood_;
    std::pmr::unsynchronized_pool_resource nodes_;
    std::pmr::map<std::uint32_t, Exposure> exposed_{&nodes_};

    // These last for one tick, and keep their storage.
    std::pmr::map<std::uint32_t, std::size_t> probeOfColumn_{&nodes_};
    std::vector<std::uint32_t> newlyCovered_;
    std::vector<WaterProbe> probes_;
    std::vector<WaterSample> samples_;
};

} // namespace wildfire::world
