#include "fire/levels/raster_resampling.hpp"

#include "fire/scenarios/land.hpp"

#include <array>

namespace wildfire::scene {
namespace {

std::vector<MaterialKind> resampleKinds(std::span<const MaterialKind> kinds, const Raster& raster,
                                        int factor, const Grid& columns) {
    std::array<bool, shared::kKindMax + 1> canBurn = {};
    for (std::size_t kind = 0; kind < canBurn.size(); ++kind)
        canBurn[kind] = getDefaultCell(static_cast<MaterialKind>(kind)).canBurn();
    const auto isFuelSquare = [&](std::size_t square) {
        return canBurn.at(static_cast<std::size_t>(kinds[square]));
    };

    std::vector<levels::FuelCoverage> coverage;
    std::vector<MaterialKind> fuelKinds;
    std::vector<MaterialKind> result;
    levels::Histogram<MaterialKind> fuel;
    levels::Histogram<MaterialKind> nonFuel;
    forEachColumn({0, 0, columns.width() - 1, columns.height() - 1}, [&](int x, int y) {
        fuel.clear();
        nonFuel.clear();
        forEachSquare(raster, x, y, factor, [&](std::size_t square) {
            (isFuelSquare(square) ? fuel : nonFuel).add(kinds[square], 1);
        });
        coverage.push_back(levels::classifyCoverage(fuel.totalWeight(), nonFuel.totalWeight()));
        fuelKinds.push_back(fuel.findMode());
        result.push_back(nonFuel.findMode());
    });

    const levels::FuelMask mask = {
        {raster.width, raster.height, 1}, [&](Position square) {
            return isFuelSquare(square.x + static_cast<std::size_t>(square.y) * raster.width);
        }};
    const std::vector<bool> isFuel =
        levels::resampleFuel(mask, factor, columns, std::move(coverage));
    for (std::size_t column = 0; column < result.size(); ++column) {
        if (isFuel[column])
            result[column] = fuelKinds[column];
    }
    return result;
}

} // namespace

GroundCover resampleCover(const GroundCover& cover, const Raster& raster, int factor,
                          const Grid& columns) {
    GroundCover result = {resampleKinds(cover.kinds, raster, factor, columns)};
    if (cover.fuelModels.empty())
        return result;
    levels::Histogram<std::uint8_t> models;
    forEachColumn({0, 0, columns.width() - 1, columns.height() - 1}, [&](int x, int y) {
        models.clear();
        forEachSquare(raster, x, y, factor, [&](std::size_t square) {
            if (cover.kinds[square] == result.kinds[columns.index(x, y, 0)])
                models.add(cover.fuelModels[square], 1);
        });
        result.fuelModels.push_back(models.findMode());
    });
    return result;
}

} // namespace wildfire::scene
