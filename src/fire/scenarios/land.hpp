// The ground of a scenario, planned from above and then turned into cells.
#pragma once

#include <wildfire/fire/map.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace wildfire::scene {

enum class Cover : std::uint8_t { Meadow, Lawn, Marsh, Scrub, Crop, Soil, Rock, Path, Water };

bool hasDryFuel(Cover cover);

/// One column of ground.
struct Plot {
    int top = 0;        ///< The layer of its cover.
    int waterDepth = 1; ///< Layers of water, from the top down, if that is the cover.
    Cover cover = Cover::Meadow;
};

/// Columns, with both ends included.
struct Area {
    int west = 0;
    int south = 0;
    int east = 0;
    int north = 0;

    static Area around(int x, int y, int radius) { return Area{x, y, x, y}.grown(radius); }
    Area grown(int margin) const {
        return {west - margin, south - margin, east + margin, north + margin};
    }
};

/// Calls `visit(x, y)` for each column of an area.
template <typename Visit>
void forEachColumn(Area area, const Visit& visit) {
    for (int y = area.south; y <= area.north; ++y) {
        for (int x = area.west; x <= area.east; ++x)
            visit(x, y);
    }
}

class Land {
public:
    /// A meadow on the lowest layer.
    explicit Land(const Grid& grid);

    Area area() const { return {0, 0, grid_.width() - 1, grid_.height() - 1}; }
    bool contains(int x, int y) const { return grid_.contains(x, y, 0); }

    /// The part of an area that is on the map.
    Area clip(Area area) const;

    const Plot& at(int x, int y) const { return plots_[grid_.index(x, y, 0)]; }
    Plot& at(int x, int y) { return plots_[grid_.index(x, y, 0)]; }

    /// Whether the whole area is on the map and is meadow or scrub.
    bool isWild(Area area) const;

    /// Changes the cover of whatever in the area is on the map and not water.
    void cover(Area area, Cover cover);

    /// Writes the ground into a map of the same size.
    void writeToMap(FireMap& map) const;

private:
    /// The lowest layer that has the plot's cover.
    int findCoverBottom(int x, int y) const;

    Grid grid_;
    std::vector<Plot> plots_;
};

/// Ignites a patch of the dry fuel nearest to `x`, `y`, because a single cell may fail to catch. On
/// a map with no dry fuel it sets one burning grass cell there.
void ignitePatch(FireMap& map, const Land& land, int x, int y);

} // namespace wildfire::scene
