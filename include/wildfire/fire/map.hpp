#pragma once

#include <wildfire/fire/cell.hpp>
#include <wildfire/fire/materials.hpp>
#include <wildfire/fire/transport.hpp>
#include <wildfire/fire/wind.hpp>
#include <wildfire/grid.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wildfire {

/// A world before it burns, as importers and scenarios make it. Plain data; it needs no GPU.
struct FireMap {
    FireMap() : FireMap(Size{}) {}

    /// A map of air. Throws if `size` is not a valid Grid size.
    explicit FireMap(Size size)
        : grid(size), cells(grid.cellCount()), materials(grid.cellCount()) {}

    /// Sets a cell and its material. Throws if `position` is outside the grid.
    void set(Position position, Cell cell, const MaterialFields& material);

    /// The layer of the highest cell in a column that can burn, if there is one.
    std::optional<int> findTopBurnableLayer(int x, int y) const;

    std::string name;
    std::uint32_t seed = 1;
    Wind wind;
    Grid grid;
    std::vector<Cell> cells;          ///< One a cell, in the grid's order.
    std::vector<Material> materials;  ///< Likewise.
    std::vector<Transport> transport; ///< Likewise, or empty for clear air and no ash.
    FireMaterials fireMaterials;      ///< These two matter to FireRules::natural() alone.
    WindField windField;
};

} // namespace wildfire
