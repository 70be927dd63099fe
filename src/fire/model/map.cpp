#include <wildfire/fire/map.hpp>

namespace wildfire {

void FireMap::set(Position position, Cell cell, const MaterialFields& material) {
    const std::uint32_t index = grid.index(position);
    materials[index] = Material(material);
    cells[index] = cell;
}

std::optional<int> FireMap::findTopBurnableLayer(int x, int y) const {
    for (int z = grid.depth() - 1; z >= 0; --z) {
        if (cells[grid.index(x, y, z)].canBurn())
            return z;
    }
    return std::nullopt;
}

} // namespace wildfire
