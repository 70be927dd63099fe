#include "fire/scenarios/village.hpp"

namespace wildfire::scene {
namespace {

constexpr int kLotSide = 12;         ///< Cells; a lot holds a house, its eaves and a strip of yard.
constexpr int kLotsPerBlock = 2;     ///< Between one lane and the next.
constexpr int kPathWidth = 2;        ///< Cells.
constexpr int kEmptyPerRow = 220;    ///< Thousandths of lots left empty, per row from the street.
constexpr int kWoodpileChance = 500; ///< Thousandths of houses.

} // namespace

Village::Village(Land& land, Area area, std::uint32_t seed) {
    SeededRandom random(seed, Stream::Village);
    const int streetY = (area.south + area.north) / 2;
    const int rows = std::max(1, (area.north - streetY) / kLotSide);
    land.cover({area.west, streetY, area.east, streetY + kPathWidth - 1}, Cover::Path);

    int west = area.west;
    for (int lot = 1; west + kLotSide - 1 <= area.east; ++lot) {
        const int east = west + kLotSide - 1;
        for (int row = 0; row < rows; ++row) {
            const int above = streetY + kPathWidth + row * kLotSide;
            const int below = streetY - (row + 1) * kLotSide;
            for (const int south : {above, below}) {
                if (!random.chance(row * kEmptyPerRow))
                    planLot(land, {west, south, east, south + kLotSide - 1}, random);
            }
        }
        west += kLotSide;
        if (lot % kLotsPerBlock == 0 && west + kLotSide <= area.east) {
            const int length = rows * kLotSide - kLotSide / 2;
            land.cover({west, streetY - length, west + kPathWidth - 1, streetY + length},
                       Cover::Path);
            west += kPathWidth;
        }
    }
}

void Village::planLot(Land& land, Area lot, SeededRandom& random) {

    const int across = random.between(4, 5);
    const int along = random.between(6, 8);
    const bool facesStreet = random.chance(kPermilleOne / 2);
    const int width = facesStreet ? along : across;
    const int length = facesStreet ? across : along;
    const int west = lot.west + random.between(2, kLotSide - 2 - width);
    const int south = lot.south + random.between(2, kLotSide - 2 - length);
    const Area walls{west, south, west + width - 1, south + length - 1};
    if (!land.isWild(walls.grown(1)))
        return;
    houses_.push_back({walls, random.between(3, 4)});

    const Area woodpile{lot.west, lot.south, lot.west + 1, lot.south};
    if (random.chance(kWoodpileChance) && land.isWild(woodpile))
        woodpiles_.push_back(woodpile);
    land.cover(walls.grown(2), Cover::Lawn);
}

void Village::build(PropBuilder& props) const {
    for (const House& house : houses_)
        props.buildHouse(house);
    for (const Area woodpile : woodpiles_)
        props.stackGoods(woodpile);
}

} // namespace wildfire::scene
