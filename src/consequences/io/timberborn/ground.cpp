// Writes terrain, water and ground cover into a map.
#include "consequences/io/timberborn/rasterize.hpp"

#include <algorithm>
#include <array>

namespace wildfire::timberborn {
namespace {

constexpr std::array<Position, 4> kSides = {{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}};

Cell makeCoverCell(const Surface& surface, const TimberbornSettings& settings) {
    int water = surface.moisture >= settings.dampMoisture ? 1 : 0;
    if (surface.moisture >= settings.wetMoisture)
        water = 2;
    return settings.groundCover.withWater(std::max(water, settings.groundCover.water()));
}

MaterialKind getMaterialKind(const FireMap& map, int x, int y, int z) {
    return map.materials[map.grid.index(x, y, z)].kind();
}

bool isFlooded(const FireMap& map, Position ground) {
    const auto [x, y, z] = ground;
    return map.grid.contains(x, y, z + 1) &&
           getMaterialKind(map, x, y, z + 1) == MaterialKind::Water;
}

/// The layer of the covered ground at the foot of the step on one side of `top`. Nothing where
/// there is no step, or it overhangs, is too tall, or ends in water or on a path.
std::optional<int> findStepBase(const Land& land, const FireMap& map, Position top, Position side,
                                int maxHeight) {
    const int x = top.x + side.x;
    const int y = top.y + side.y;
    if (!map.grid.contains(x, y, top.z) || land.isSolid(x, y, top.z))
        return std::nullopt;
    for (int z = top.z - 1; z >= top.z - maxHeight && land.isSolid(top.x, top.y, z); --z) {
        if (land.isSolid(x, y, z))
            return getMaterialKind(map, x, y, z) == MaterialKind::Grass ? std::optional(z)
                                                                        : std::nullopt;
    }
    return std::nullopt;
}

} // namespace

void rasterizeLand(const Land& land, FireMap& map) {
    // The two grids differ only in depth, so their indices agree.
    for (std::size_t index = 0; index < land.voxels.size(); ++index) {
        if (land.voxels[index] != 0) {
            map.cells[index] = cells::kBare;
            map.materials[index] = Material({.kind = MaterialKind::Soil});
        }
    }
    for (const Surface& surface : land.surfaces)
        map.set(surface.position, cells::kBare,
                {.kind = MaterialKind::Soil, .soilContamination = surface.contamination});

    for (const Pool& pool : land.pools) {
        const auto [x, y, bottom] = pool.bottom;
        for (int z = bottom; z < bottom + pool.depth && !land.isSolid(x, y, z); ++z)
            map.set({x, y, z}, cells::kWater,
                    {.kind = MaterialKind::Water, .sourceContamination = pool.contamination});
    }
}

void rasterizeCover(const Land& land, const TimberbornSettings& settings, FireMap& map) {
    if (!settings.groundCover.canBurn())
        return;
    const auto cover = [&](Position position, const Surface& surface) {
        map.set(position, makeCoverCell(surface, settings),
                {.kind = MaterialKind::Grass, .soilContamination = surface.contamination});
    };

    std::vector<Surface> covered;
    for (const Surface& surface : land.surfaces) {
        const auto [x, y, z] = surface.position;
        if (getMaterialKind(map, x, y, z) == MaterialKind::Soil &&
            !isFlooded(map, surface.position)) {
            cover(surface.position, surface);
            covered.push_back(surface);
        }
    }

    // The lowest cell of a step's face touches the ground at its foot only by an edge. So the
    // cover goes one cell further down, into the buried corner, which shares a face with both.
    for (const Surface& surface : covered) {
        const Position top = surface.position;
        for (const Position side : kSides) {
            const int foot =
                findStepBase(land, map, top, side, settings.tallestCoveredStep).value_or(top.z);
            for (int z = foot; z < top.z; ++z)
                cover({top.x, top.y, z}, surface);
        }
    }
}

} // namespace wildfire::timberborn
