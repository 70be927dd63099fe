#include "fire/scenarios/land.hpp"

#include <array>
#include <cstdlib>
#include <limits>

namespace wildfire::scene {
namespace {

constexpr int kSoilLayers = 3;  ///< Under the cover; rock lies deeper.
constexpr int kPatchRadius = 1; ///< Cells from the middle of a lit patch to its edge.

struct CellAndMaterial {
    Cell cell;
    Material material;
};

CellAndMaterial getCoverContents(Cover cover) {
    // In the order of Cover.
    static constexpr auto kContents = std::to_array<CellAndMaterial>({
        {cells::kGrass, Material({.kind = MaterialKind::Grass})},
        {cells::kGrass, Material({.kind = MaterialKind::Grass})},
        {cells::kGrass.withWater(1), Material({.kind = MaterialKind::Grass})},
        {cells::kBrush, Material({.kind = MaterialKind::Brush})},
        {cells::kGrass.withFuel(8), Material({.kind = MaterialKind::Crop})},
        {cells::kBare, Material({.kind = MaterialKind::Soil})},
        {cells::kBare, Material({.kind = MaterialKind::Rock})},
        {cells::kBare, Material({.kind = MaterialKind::Path})},
        {cells::kWater, Material({.kind = MaterialKind::Water})},
    });
    return kContents[static_cast<std::size_t>(cover)];
}

Cover getCoverAtLayer(const Plot& plot, int coverBottom, int z) {
    if (z >= coverBottom)
        return plot.cover;
    const bool isSoil = plot.cover != Cover::Rock && z >= coverBottom - kSoilLayers;
    return isSoil ? Cover::Soil : Cover::Rock;
}

} // namespace

bool hasDryFuel(Cover cover) {
    const Cell cell = getCoverContents(cover).cell;
    return cell.canBurn() && cell.water() == 0;
}

Land::Land(const Grid& grid)
    : grid_(grid), plots_(static_cast<std::size_t>(grid.width()) * grid.height()) {}

Area Land::clip(Area area) const {
    return {std::max(area.west, 0), std::max(area.south, 0), std::min(area.east, grid_.width() - 1),
            std::min(area.north, grid_.height() - 1)};
}

bool Land::isWild(Area area) const {
    if (!contains(area.west, area.south) || !contains(area.east, area.north))
        return false;
    bool wild = true;
    forEachColumn(area, [&](int x, int y) {
        wild = wild && (at(x, y).cover == Cover::Meadow || at(x, y).cover == Cover::Scrub);
    });
    return wild;
}

void Land::cover(Area area, Cover cover) {
    forEachColumn(clip(area), [&](int x, int y) {
        if (at(x, y).cover != Cover::Water)
            at(x, y).cover = cover;
    });
}

int Land::findCoverBottom(int x, int y) const {
    const Plot& plot = at(x, y);
    if (plot.cover == Cover::Water)
        return plot.top - plot.waterDepth + 1;
    // Fire passes only between faces, so the cover runs down each riser to meet the step below.
    const Area beside = clip(Area::around(x, y, 1));
    return std::min({plot.top, at(beside.west, y).top, at(beside.east, y).top,
                     at(x, beside.south).top, at(x, beside.north).top});
}

void Land::writeToMap(FireMap& map) const {
    // A row at a time, layer by layer, so that the writes run in the order of memory.
    std::vector<int> bottoms(grid_.width());
    for (int y = 0; y < grid_.height(); ++y) {
        int maxTop = 0;
        for (int x = 0; x < grid_.width(); ++x) {
            bottoms[x] = findCoverBottom(x, y);
            maxTop = std::max(maxTop, at(x, y).top);
        }
        for (int z = 0; z <= maxTop; ++z) {
            const std::uint32_t rowStart = grid_.index(0, y, z);
            for (int x = 0; x < grid_.width(); ++x) {
                const Plot& plot = at(x, y);
                if (z > plot.top)
                    continue;
                const CellAndMaterial contents =
                    getCoverContents(getCoverAtLayer(plot, bottoms[x], z));
                map.cells[rowStart + x] = contents.cell;
                map.materials[rowStart + x] = contents.material;
            }
        }
    }
}

void ignitePatch(FireMap& map, const Land& land, int x, int y) {
    std::optional<Area> patch;
    int nearest = std::numeric_limits<int>::max();
    forEachColumn(land.area(), [&](int plotX, int plotY) {
        const int distance = std::abs(plotX - x) + std::abs(plotY - y);
        if (distance < nearest && hasDryFuel(land.at(plotX, plotY).cover)) {
            nearest = distance;
            patch = land.clip(Area::around(plotX, plotY, kPatchRadius));
        }
    });
    if (!patch) {
        map.set({x, y, land.at(x, y).top}, cells::kGrass.withHeat(shared::kHeatMax),
                {MaterialKind::Grass});
        return;
    }
    forEachColumn(*patch, [&](int plotX, int plotY) {
        const Plot& plot = land.at(plotX, plotY);
        Cell& cell = map.cells[map.grid.index(plotX, plotY, plot.top)];
        if (hasDryFuel(plot.cover))
            cell = cell.withHeat(shared::kHeatMax);
    });
}

} // namespace wildfire::scene
