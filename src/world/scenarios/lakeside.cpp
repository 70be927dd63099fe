// A scenario that exercises every link. A grass fire in the west runs into a wood and climbs its
// trees. A road stops the grass fire, but the trees throw embers over it. The village on the shore
// burns and drops its planks in the lake, until the powder on the jetty goes off among the boats.
//
// The layout scales with the map, while trees, houses and boats keep their size.
#include "world/scenarios/builders.hpp"

#include "base/checks.hpp"
#include "fire/scenarios/props.hpp"
#include "water/scenarios/scene_builder.hpp"

#include <wildfire/consequences/files.hpp>
#include <wildfire/fire/scenarios.hpp>
#include <wildfire/forest/growth.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace wildfire::scene {
namespace {

constexpr Size kMinLakesideSize = {64, 48, 16};
constexpr Size kMaxLakesideSize = {512, 512, 128};

// In thousandths of the map's width, from the west.
constexpr int kFirstFlames = 50;
constexpr int kWoodBegins = 130;
constexpr int kHeadland = 270;
constexpr int kRoad = 470;
constexpr int kJetty = 660;

// In thousandths of its height, from the south.
constexpr int kBayShore = 400;
constexpr int kHeadlandReach = 190;

// In cells.
constexpr int kLakeLevel = 4;
constexpr int kRoadWidth = 3;
constexpr int kJettyLength = 10;
constexpr int kHouseSpacing = 11;
constexpr int kVillageDepth = 23; ///< From the shore to the edge of the trees.

constexpr float kOpenLake = 30; ///< Metres of water south of the grid.
/// The usual building catches so slowly that the fire would pass the houses by.
constexpr Cell kTarredWood = cells::kTimber.withFuel(15);
constexpr std::size_t kVillagers = 5;
constexpr int kPowderKegs = 20;
constexpr WorldWind kFirstWind = {7, 0};
constexpr WorldWind kVeeredWind = {7, -4};
constexpr double kVeerSeconds = 11;
constexpr double kSparkSeconds = 22; ///< One lands on the powder, should spray have saved the deck.
constexpr double kDurationSeconds = 35;

class Lakeside {
public:
    Lakeside(Size size, std::uint32_t seed)
        : plan_{.name = "lakeside", .fire = WorldFire{FireMap(size)}},
          fire_(*plan_.fire),
          map_(fire_.map),
          land_(map_.grid),
          hills_(seed, Stream::Hills, 36),
          roughness_(seed, Stream::Scrub, 9) {
        map_.name = plan_.name;
        map_.seed = seed;
        plan_.settings = {.placement = GridPlacement::centred(size),
                          .fireRate = 5,
                          .forestSpeed = 2,
                          .wind = kFirstWind,
                          .tuning = {.shoreWidth = 8, .runUp = 4, .blastReach = 8},
                          .maxDebris = 80,
                          .seed = seed};
        // The forest's plot is centred on the origin, so that lies in the middle of the dry land.
        plan_.settings.placement.origin.z +=
            static_cast<float>(getShoreRow(scaleToWidth(kHeadland))) / 2;
    }

    WorldPlan build() && {
        forEachColumn(land_.area(), [&](int x, int y) { land_.at(x, y) = makePlot(x, y); });
        const int road = scaleToWidth(kRoad);
        land_.cover({road, 0, road + kRoadWidth - 1, map_.grid.height()}, Cover::Path);
        const std::vector<House> houses = plotHouses();
        land_.writeToMap(map_);
        buildVillage(houses);
        const int flames = scaleToWidth(kFirstFlames);
        ignitePatch(map_, land_, flames, getShoreRow(flames) + 10);
        fillLake();
        growWood();

        plan_.events = {
            {tickAt(plan_, kVeerSeconds), kVeeredWind},
            {tickAt(plan_, kSparkSeconds), WorldIgnition{{getJettyEnd().x, getJettyEnd().z, 1}}}};
        plan_.show.ticks = static_cast<std::uint32_t>(kDurationSeconds * tickRate(plan_));
        plan_.show.viewpoint = {.azimuth = 188, .elevation = 8};
        plan_.show.subject = waterfront();
        return std::move(plan_);
    }

private:
    int scaleToWidth(int thousandths) const {
        return scalePermille(map_.grid.width(), thousandths);
    }

    Vector3 getJettyEnd() const {
        const int jetty = scaleToWidth(kJetty);
        return plan_.settings.placement.getCellCentre(
            {jetty, getShoreRow(jetty) - kJettyLength, 0});
    }

    /// From the headland to the last house, with room for the flames above.
    Bounds waterfront() const {
        constexpr int kFlamesOverLake = 18;
        const GridPlacement& placement = plan_.settings.placement;
        const int shore = getShoreRow(scaleToWidth(kJetty));
        return {
            placement.getCellCentre({scaleToWidth(kHeadland), shore + kJettyLength, kLakeLevel}),
            placement.getCellCentre(
                {scaleToWidth(900), shore - kJettyLength, kLakeLevel + kFlamesOverLake})};
    }

    /// The first row of dry land.
    int getShoreRow(int x) const {
        const int headland =
            kPermilleOne -
            smoothstepPermille(0, scaleToWidth(260), std::abs(x - scaleToWidth(kHeadland)));
        const int eastCape = smoothstepPermille(scaleToWidth(860), scaleToWidth(1100), x);
        const int reach = scalePermille(kHeadlandReach, headland + eastCape);
        return scalePermille(map_.grid.height(), kBayShore - reach);
    }

    Plot makePlot(int x, int y) const {
        const int inland = y - getShoreRow(x);
        if (inland < 0)
            return {kLakeLevel, std::min(1 - inland / 3, kLakeLevel), Cover::Water};

        const int flat = x > scaleToWidth(kRoad) ? kVillageDepth / 2 : 2;
        const int slope = smoothstepPermille(flat, flat + map_.grid.height() / 2, inland);
        const int rise =
            scalePermille(scalePermille(map_.grid.depth() * 3 / 5, slope), hills_.at(x, y));
        const bool isWooded = x > scaleToWidth(kWoodBegins) && x < scaleToWidth(kRoad);
        const bool isScrub = roughness_.at(x, y) > (isWooded ? 520 : 680) && inland > 2;
        return {.top = kLakeLevel + (inland > 3 ? 1 : 0) + rise,
                .cover = isScrub ? Cover::Scrub : Cover::Meadow};
    }

    /// One row on the water's edge, and another behind it.
    std::vector<House> plotHouses() {
        SeededRandom random(map_.seed, Stream::Village);
        std::vector<House> houses;
        for (const int row : {0, 1}) {
            const int first = scaleToWidth(kRoad) + kRoadWidth + 4 + row * kHouseSpacing / 2;
            for (int west = first; west + kHouseSpacing < map_.grid.width();
                 west += kHouseSpacing) {
                const int width = random.between(5, 7);
                const int length = random.between(4, 5);
                const int shore = std::max(getShoreRow(west), getShoreRow(west + width));
                const int south = shore + 2 + row * (kHouseSpacing - 1);
                const Area walls = {west, south, west + width - 1, south + length - 1};
                houses.push_back({walls, random.between(3, 4)});
                land_.cover(walls.grown(2), Cover::Lawn);
            }
        }
        return houses;
    }

    void buildVillage(const std::vector<House>& houses) {
        PropBuilder props(map_, land_);
        for (const House& house : houses)
            props.buildHouse(house);
        const int x = scaleToWidth(kJetty);
        const int end = getShoreRow(x) - kJettyLength;
        props.buildBridge({x - 1, end, x + 1, getShoreRow(x)});
        // Its first planks lie on the grass, which lights them.
        forEachColumn({x - 1, getShoreRow(x), x + 1, getShoreRow(x)}, [&](int east, int north) {
            map_.set({east, north, kLakeLevel + 1}, cells::kTimber, {MaterialKind::Goods});
        });
        std::ranges::replace(map_.cells, cells::kBuilding, kTarredWood);

        Settlement settlement = settlementOf(map_).value_or(Settlement());
        limitCreatures(settlement.creatures);
        Settlement::Entity powder = {.name = "SmallPile",
                                     .position = {x, end, kLakeLevel + 2},
                                     .goods = Goods{{"Log", 2}},
                                     .stored = {{"Explosives", kPowderKegs}}};
        forEachColumn({x - 1, end, x + 1, end + 1}, [&](int east, int north) {
            map_.set({east, north, kLakeLevel + 2}, cells::kTimber, {MaterialKind::Goods});
            powder.cells.push_back(map_.grid.index(east, north, kLakeLevel + 2));
        });
        settlement.entities.push_back(std::move(powder));
        fire_.settlement = std::move(settlement);
        fire_.consequences = defaultConsequences();
    }

    /// A full village would raise crews enough to stop the fire at the road.
    static void limitCreatures(std::vector<Settlement::Creature>& creatures) {
        const std::size_t kept = std::min(creatures.size(), kVillagers);
        for (std::size_t number = 1; number < kept; ++number)
            creatures[number] = creatures[number * creatures.size() / kept];
        creatures.resize(kept);
    }

    void fillLake() {
        addLake(plan_, {.name = "Lake",
                        .quality = WaterQuality::High,
                        .flow = {},
                        .waveSpeed = 0.7F,
                        .waveScale = 0.3F,
                        .waveLength = 12,
                        .look = {.deepColour = {0.02F, 0.12F, 0.18F, 0.96F},
                                 .shallowColour = {0.08F, 0.38F, 0.44F, 0.74F},
                                 .shallowDepth = 4,
                                 .reflectivity = 0.8F,
                                 .fresnelPower = 3.2F,
                                 .normalStrength = 0.5F,
                                 .causticStrength = 0.6F}});
        if (!plan_.water)
            return;
        WaterScene& scene = plan_.water->scene;
        WaterBody& lake = scene.content.bodies.front();
        lake.size.y += kOpenLake;
        lake.transform.position.z += kOpenLake / 2;
        moorBoats(scene, lake.transform.position.y);
        addShore(plan_);
    }

    void moorBoats(WaterScene& scene, float level) const {
        const Vector3 end = getJettyEnd();
        const auto offEnd = [&](float east, float south) {
            return Vector3{end.x + east, level, end.z + south};
        };
        WaterSceneBuilder harbour(plan_.name, map_.grid.size(), map_.seed, false);
        harbour.addBoat(offEnd(-5.5F, -1), 5, WaterSceneBuilder::kRed);
        harbour.addBoat(offEnd(5.5F, -2), 4.5F, WaterSceneBuilder::kWhite);
        harbour.addBoat(offEnd(-15, 5), 6, WaterSceneBuilder::kBlue);
        harbour.addRaft(offEnd(9, 7));
        harbour.addCrate(offEnd(-2, 3), 1);
        harbour.addCrate(offEnd(2.5F, 3.5F), 1.2F);
        harbour.addBarrel(offEnd(0.3F, 4.5F));
        harbour.addBuoy(offEnd(-6, 8), WaterSceneBuilder::kYellow);
        WaterScene moored = std::move(harbour).finish();
        scene.content.floaters = std::move(moored.content.floaters);
        scene.rigidBodies = std::move(moored.rigidBodies);
    }

    /// A clearing along a line of cells.
    ForestArea clearing(Position from, Position to, int radius) const {
        const Vector3 start = plan_.settings.placement.getCellCentre(from);
        const Vector3 end = plan_.settings.placement.getCellCentre(to);
        return {start.x, start.z, static_cast<float>(radius), end.x - start.x, end.z - start.z};
    }

    void growWood() {
        const int north = map_.grid.height();
        const int street = getShoreRow(scaleToWidth(kJetty)) + 2;
        const StandSettings stand = {
            .width = static_cast<float>(map_.grid.width()),
            .length = static_cast<float>(north - getShoreRow(scaleToWidth(kHeadland))),
            .cover = 0.7F,
            .height = 14,
            .undergrowth = 0.03F,
            .moisture = 0.06F,
            .clearings = {clearing({0, 0}, {0, north}, scaleToWidth(kWoodBegins)),
                          clearing({scaleToWidth(kRoad) + kVillageDepth, street},
                                   {map_.grid.width(), street}, kVillageDepth - 3)},
            .seed = map_.seed};
        plan_.forest =
            WorldForest{Forest(standOnGrid(growStand(stand), plan_)), {.seed = map_.seed}};
    }

    WorldPlan plan_;
    WorldFire& fire_;
    FireMap& map_;
    Land land_;
    Noise hills_;
    Noise roughness_;
};

} // namespace

WorldPlan buildLakeside(Size size, std::uint32_t seed) {
    const Size min = kMinLakesideSize;
    const Size max = kMaxLakesideSize;
    requireRange("the width of lakeside", size.width, min.width, max.width);
    requireRange("the height of lakeside", size.height, min.height, max.height);
    requireRange("the depth of lakeside", size.depth, min.depth, max.depth);
    return Lakeside(size, seed).build();
}

} // namespace wildfire::scene
