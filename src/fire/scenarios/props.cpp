#include "fire/scenarios/props.hpp"

#include <cstdlib>

namespace wildfire::scene {
namespace {

constexpr int kTreeSpacing = 5;      ///< Cells; each square of this side holds at most one tree.
constexpr int kStandWavelength = 48; ///< Cells across a stand of one species.
constexpr int kPureBroadleaf = 350;  ///< Species noise below which no conifer grows.
constexpr int kPureConifer = 650;    ///< Species noise above which nothing else does.

int squared(int value) {
    return value * value;
}

} // namespace

void PropBuilder::plantWoods(const std::function<int(int x, int y)>& density) {
    const Noise species(map_.seed, Stream::Species, kStandWavelength, 2);
    const Area squares{0, 0, land_.area().east / kTreeSpacing, land_.area().north / kTreeSpacing};
    forEachColumn(squares, [&](int column, int row) {
        SeededRandom random(map_.seed, Stream::Trees, column, row);
        const int x = column * kTreeSpacing + random.between(0, kTreeSpacing - 2);
        const int y = row * kTreeSpacing + random.between(0, kTreeSpacing - 2);
        if (!land_.isWild(Area::around(x, y, 1)) || !random.chance(density(x, y)))
            return;
        startProp();
        const Position base{x, y, land_.at(x, y).top + 1};
        if (random.chance(smoothstepPermille(kPureBroadleaf, kPureConifer, species.at(x, y))))
            plantConifer(base, random);
        else
            plantBroadleaf(base, random);
    });
}

void PropBuilder::plantBroadleaf(Position base, SeededRandom& random) {
    // The crown is a squat ball; its radius is in quarters of a cell.
    const int radius = random.between(9, 15);
    const int extent = radius / 4;
    const int height = extent + random.between(2, 4);
    growTrunk(base, height + 1);
    forEachColumn(Area::around(0, 0, extent), [&](int east, int north) {
        const int outline = squared(radius + random.between(-1, 1));
        for (int up = -extent; up <= extent; ++up) {
            if (squared(4 * east) + squared(4 * north) + squared(5 * up) <= outline)
                setPropCell({base.x + east, base.y + north, base.z + height + up},
                            MaterialKind::Foliage);
        }
    });
}

void PropBuilder::plantConifer(Position base, SeededRandom& random) {
    // The crown is a cone; its radius is in quarters of a cell.
    const int radius = random.between(9, 13);
    const int bareHeight = random.between(1, 2);
    const int crownHeight = random.between(6, 9);
    growTrunk(base, bareHeight + crownHeight - 2);
    for (int up = 0; up < crownHeight; ++up) {
        const int tier = radius * (crownHeight - up) / crownHeight;
        forEachColumn(Area::around(0, 0, tier / 4), [&](int east, int north) {
            if (squared(4 * east) + squared(4 * north) <= squared(tier))
                setPropCell({base.x + east, base.y + north, base.z + bareHeight + up},
                            MaterialKind::Foliage);
        });
    }
}

void PropBuilder::growTrunk(Position base, int height) {
    for (int up = 0; up < height; ++up)
        setPropCell({base.x, base.y, base.z + up}, MaterialKind::Trunk);
}

void PropBuilder::buildHouse(const House& house) {
    startProp();
    const Area& walls = house.walls;
    int eaves = 0;
    forEachColumn(walls, [&](int x, int y) {
        eaves = std::max(eaves, land_.at(x, y).top + house.storeyHeight);
    });
    const bool ridgeRunsEast = walls.east - walls.west >= walls.north - walls.south;
    const Area roof = walls.grown(1);
    forEachColumn(land_.clip(roof), [&](int x, int y) {
        const int fromSide = std::min(x - roof.west, roof.east - x);
        const int fromEnd = std::min(y - roof.south, roof.north - y);
        const int tiles = eaves + (ridgeRunsEast ? fromEnd : fromSide);
        const int fromEdge = std::min(fromSide, fromEnd);
        // The roof is two cells thick, so that its steps share faces.
        const int minZ = fromEdge == 1 ? land_.at(x, y).top + 1 : std::max(tiles - 1, eaves);
        for (int z = minZ; z <= tiles; ++z)
            setPropCell({x, y, z}, MaterialKind::Building);
    });
}

void PropBuilder::buildBridge(Area area) {
    startProp();
    forEachColumn(land_.clip(area), [&](int x, int y) {
        if (land_.at(x, y).cover == Cover::Water)
            setPropCell({x, y, land_.at(x, y).top + 1}, MaterialKind::Building);
    });
}

void PropBuilder::stackGoods(Area area) {
    startProp();
    forEachColumn(area, [&](int x, int y) {
        setPropCell({x, y, land_.at(x, y).top + 1}, MaterialKind::Goods);
    });
}

void PropBuilder::startProp() {
    owner_ = owner_ % static_cast<int>(shared::kOwnerMax) + 1;
}

void PropBuilder::setPropCell(Position position, MaterialKind kind) {
    if (!land_.contains(position.x, position.y))
        return;
    const bool isClamped = position.z >= map_.grid.depth();
    position.z = std::min(position.z, map_.grid.depth() - 1);
    const std::uint32_t index = map_.grid.index(position);
    const bool isGroundFuel = map_.materials[index].owner() == 0 && map_.cells[index].canBurn();
    if (map_.cells[index] == cells::kAir || (isClamped && isGroundFuel))
        map_.set(position, getDefaultCell(kind), {.kind = kind, .owner = owner_});
}

} // namespace wildfire::scene
