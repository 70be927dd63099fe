// What stands on the ground: trees, houses and the like.
#pragma once

#include "base/random.hpp"
#include "fire/scenarios/land.hpp"

#include <functional>

namespace wildfire::scene {

struct House {
    Area walls;
    int storeyHeight = 3; ///< Layers of wall under the eaves.
};

/// Adds props to a map whose ground has been written, each with its own owner id. Cells above the
/// grid are clamped to its top layer, so even a single layer has trees and houses.
class PropBuilder {
public:
    PropBuilder(FireMap& map, const Land& land) : map_(map), land_(land) {}

    /// `density(x, y)` is the probability, in thousandths, that a candidate site gets a tree.
    void plantWoods(const std::function<int(int x, int y)>& density);

    void buildHouse(const House& house);

    /// A deck of planks on the water in an area.
    void buildBridge(Area area);

    void stackGoods(Area area);

private:
    void plantBroadleaf(Position base, SeededRandom& random);
    void plantConifer(Position base, SeededRandom& random);
    void growTrunk(Position base, int height);

    void startProp();
    void setPropCell(Position position, MaterialKind kind);

    FireMap& map_;
    const Land& land_;
    int owner_ = 0;
};

} // namespace wildfire::scene
