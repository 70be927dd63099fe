#include <wildfire/fire/material.hpp>

#include "base/fields.hpp"

namespace wildfire {

const char* toString(MaterialKind kind) {
    const auto& names = kEnumNames<MaterialKind>;
    const auto index = static_cast<std::size_t>(kind);
    return index < names.size() ? names[index].data() : "unknown";
}

Cell getDefaultCell(MaterialKind kind) {
    using namespace cells;
    static constexpr std::array kCellsByKind = {kAir,
                                                kBare,
                                                kBare,
                                                kWater,
                                                kGrass,
                                                kBrush,
                                                kGrass.withFuel(8),
                                                kTimber,
                                                kTimber.withFuel(10),
                                                kBuilding,
                                                kTimber,
                                                kBare};
    static_assert(kCellsByKind.size() == kEnumNames<MaterialKind>.size());
    const auto index = static_cast<std::size_t>(kind);
    return index < kCellsByKind.size() ? kCellsByKind[index] : kBare;
}

MaterialKind guessKind(Cell cell) {
    if (!cell.terrain())
        return cell.water() > 0 ? MaterialKind::Water : MaterialKind::Air;
    // Some files mark open water as solid; what sets it apart from wet soil is its heat loss.
    if (cell.fuel() == 0 && cell.water() > 0 && cell.heatLoss() >= cells::kWater.heatLoss())
        return MaterialKind::Water;
    if (cell.fuel() == 0 && cell.flammability() == 0)
        return MaterialKind::Soil;
    if (cell.flammability() <= cells::kBuilding.flammability())
        return MaterialKind::Building;
    if (cell.flammability() == cells::kGrass.flammability())
        return MaterialKind::Grass;
    return cell.fuel() > cells::kBrush.fuel() ? MaterialKind::Trunk : MaterialKind::Brush;
}

} // namespace wildfire
