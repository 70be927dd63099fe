// A gale drives a grass fire up a wooded hillside. A river stops its flames, but embers light the
// far bank. Rain then puts it out. The layout scales with the map, while trees keep their size.
#include "fire/scenarios/props.hpp"
#include "world/scenarios/builders.hpp"
#include "world/scenarios/grid_plan_builder.hpp"

#include <cstdlib>

namespace wildfire::scene {
namespace {

constexpr Size kMinFirestormSize = {64, 24, 24};

// In thousandths of the map's width, from the west.
constexpr int kStormIgnition = 50;
constexpr int kHillFoot = 120;
constexpr int kHillTop = 520;
constexpr int kRiverCentre = 580;

// In cells.
constexpr int kTreeHeadroom = 22;
constexpr int kIgnitionSpacing = 12;
constexpr int kRiverRadius = 2;
constexpr int kMeanderWidth = 14;
constexpr int kTreelessRadius = 6; ///< From the river's centre, so that no crown bridges it.

constexpr WorldWind kGale = {11, 0};
constexpr double kRainSeconds = 30;
constexpr double kFirestormSeconds = 90;

int getRiverDistance(const FireMap& map, int x, int y) {
    const Noise meander(map.seed, Stream::River, 48, 2);
    return std::abs(x - scalePermille(map.grid.width(), kRiverCentre) -
                    scalePermille(kMeanderWidth, meander.at(0, y) - kPermilleOne / 2));
}

/// A slope that rises to a plateau, which the river crosses.
Land makeHillside(const FireMap& map) {
    constexpr int kScrubThreshold = 560;
    const int relief = map.grid.depth() - kTreeHeadroom;
    const Noise hills(map.seed, Stream::Hills, 32);
    const Noise scrub(map.seed, Stream::Scrub, 12);
    Land land(map.grid);
    forEachColumn(land.area(), [&](int x, int y) {
        const int distance = getRiverDistance(map, x, y);
        const int rise = smoothstepPermille(scalePermille(map.grid.width(), kHillFoot),
                                            scalePermille(map.grid.width(), kHillTop), x);
        const int roughness =
            scalePermille(hills.at(x, y), smoothstepPermille(kRiverRadius, 20, distance));
        const int top = 2 + scalePermille(relief, rise) + scalePermille(7, roughness);
        if (distance <= kRiverRadius)
            land.at(x, y) = {relief + 1, 2, Cover::Water};
        else
            land.at(x, y) = {top, 1,
                             scrub.at(x, y) > kScrubThreshold ? Cover::Scrub : Cover::Meadow};
    });
    return land;
}

/// Dense woods on the slope, and scattered trees beyond the river, between which rain stops fire.
void plantHillsideTrees(FireMap& map, const Land& land) {
    constexpr int kWoodsDensity = 750;
    constexpr int kParklandDensity = 220;
    const int width = map.grid.width();
    PropBuilder(map, land).plantWoods([&](int x, int y) {
        if (getRiverDistance(map, x, y) < kTreelessRadius)
            return 0;
        if (x > scalePermille(width, kRiverCentre))
            return kParklandDensity;
        return scalePermille(kWoodsDensity,
                             smoothstepPermille(scalePermille(width, kHillFoot),
                                                scalePermille(width, kHillTop * 2 / 3), x));
    });
    // An owner's cells burn through only with a fire material. Burnt crowns would keep off the
    // rain.
    const int leaves = map.fireMaterials.getIndex("leaves");
    for (Material& material : map.materials) {
        if (material.kind() == MaterialKind::Foliage)
            material = Material(
                {.kind = MaterialKind::Foliage, .owner = material.owner(), .fireMaterial = leaves});
    }
}

} // namespace

WorldPlan buildFirestorm(Size size, std::uint32_t seed) {
    GridPlanBuilder builder("firestorm", size, kMinFirestormSize, seed, {});
    FireMap& map = builder.fire().map;
    const Land land = makeHillside(map);
    land.writeToMap(map);
    plantHillsideTrees(map, land);
    for (int y = kIgnitionSpacing / 2; y < size.height; y += kIgnitionSpacing)
        ignitePatch(map, land, scalePermille(size.width, kStormIgnition), y);

    WorldPlan& plan = builder.plan();
    plan.settings.wind = kGale;
    plan.events = {{tickAt(plan, kRainSeconds), FireConditions{.rain = 40}},
                   {tickAt(plan, kRainSeconds + 1), FireConditions{.rain = 100}},
                   {tickAt(plan, kRainSeconds + 1), WorldWind{2, 0}}};
    builder.setPresentation(kFirestormSeconds, {.azimuth = 200, .elevation = 28, .zoom = 1.1F},
                            {{0, 0, 0}, {size.width - 1, size.height - 1, size.depth - 1}});
    return std::move(builder).finish();
}

} // namespace wildfire::scene
