// Small landscapes, each about one kind of fuel or ground.
#include "fire/scenarios/builders.hpp"
#include "fire/scenarios/village.hpp"

namespace wildfire::scene {
namespace {

// Thresholds on noise values, which range from 0 to kPermilleOne.
constexpr int kLakeBelow = 330;
constexpr int kMarshBelow = 365;
constexpr int kRockAbove = 740;
constexpr int kScrubAbove = 640;
constexpr int kWoodsEdge = 480;
constexpr int kWoodsCore = 620;

constexpr int kHillWavelength = 48;  ///< Cells.
constexpr int kWoodsWavelength = 32; ///< Cells.
constexpr int kScrubWavelength = 12; ///< Cells.

constexpr int kSparseTrees = 220; ///< Thousandths of the candidate sites.
constexpr int kGardenTrees = 90;  ///< Likewise.

constexpr Wind kWesterly{0.5F, 0};

/// Rolling meadows that rise to `relief` layers, with patches of scrub.
Land makeRollingLand(const FireMap& map, int relief) {
    const Noise hills(map.seed, Stream::Hills, kHillWavelength);
    const Noise scrub(map.seed, Stream::Scrub, kScrubWavelength);
    Land land(map.grid);
    forEachColumn(land.area(), [&](int x, int y) {
        land.at(x, y) = {.top = scalePermille(relief, hills.at(x, y)),
                         .cover = scrub.at(x, y) > kScrubAbove ? Cover::Scrub : Cover::Meadow};
    });
    return land;
}

} // namespace

void buildSparseForest(FireMap& map) {
    const Land land = makeRollingLand(map, map.grid.depth() / 3);
    land.writeToMap(map);
    PropBuilder(map, land).plantWoods([](int, int) { return kSparseTrees; });
    ignitePatch(map, land, map.grid.width() / 2, map.grid.height() / 2);
}

void buildBuildingCluster(FireMap& map) {
    const int width = map.grid.width();
    const int height = map.grid.height();
    Land land = makeRollingLand(map, 0);
    const Village village(land, {width / 5, height / 10, width - 1, height - 1 - height / 10},
                          map.seed);
    land.writeToMap(map);
    PropBuilder props(map, land);
    village.build(props);
    props.plantWoods([](int, int) { return kGardenTrees; });
    map.wind = kWesterly;
    ignitePatch(map, land, width / 16, height / 2);
}

void buildMixedTerrain(FireMap& map) {
    const int relief = map.grid.depth() * 2 / 3;
    const int waterLevel = scalePermille(relief, kLakeBelow);
    const Noise hills(map.seed, Stream::Hills, kHillWavelength);
    Land land = makeRollingLand(map, relief);
    forEachColumn(land.area(), [&](int x, int y) {
        Plot& plot = land.at(x, y);
        const int rise = hills.at(x, y);
        if (rise < kLakeBelow)
            plot = {waterLevel, waterLevel - plot.top + 1, Cover::Water};
        else if (rise < kMarshBelow)
            plot.cover = Cover::Marsh;
        else if (rise > kRockAbove)
            plot.cover = Cover::Rock;
    });
    land.writeToMap(map);

    const Noise woods(map.seed, Stream::Woods, kWoodsWavelength);
    PropBuilder(map, land).plantWoods(
        [&](int x, int y) { return smoothstepPermille(kWoodsEdge, kWoodsCore, woods.at(x, y)); });
    ignitePatch(map, land, map.grid.width() / 2, map.grid.height() / 2);
}

} // namespace wildfire::scene
