#pragma once

#include "fire/scenarios/props.hpp"

#include <vector>

namespace wildfire::scene {

/// Houses along a street that runs east, and along the lanes that leave it. The lanes are dead
/// ends, so that a fire from the west can work its way round them.
class Village {
public:
    /// Marks the paths and yards on the land, in as much of `area` as is wild.
    Village(Land& land, Area area, std::uint32_t seed);

    /// Call after the land has been written to the map.
    void build(PropBuilder& props) const;

private:
    void planLot(Land& land, Area lot, SeededRandom& random);

    std::vector<House> houses_;
    std::vector<Area> woodpiles_;
};

} // namespace wildfire::scene
