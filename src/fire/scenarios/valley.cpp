// The showpiece. A river crosses the north; the fire starts in the south-western hills, and the
// wind takes it through a wood to the village. The layout scales with the map, while trees,
// houses and hills keep their size in cells.
#include "fire/scenarios/builders.hpp"
#include "fire/scenarios/village.hpp"

#include <cstdlib>

namespace wildfire::scene {
namespace {

/// A position, in thousandths of the map's width and height.
struct MapPoint {
    int x;
    int y;
};

constexpr MapPoint kFire{130, 290};
constexpr MapPoint kWood{360, 350};
constexpr MapPoint kVillage{700, 440};
constexpr Wind kWind{0.625F, 0.1875F};

// In thousandths of the map's height.
constexpr int kRiverWest = 640;
constexpr int kRiverEast = 760;
constexpr int kMeander = 260;

// In thousandths of the map's depth.
constexpr int kWaterLevel = 100;
constexpr int kRelief = 600;

// In cells.
constexpr int kRiverHalfWidth = 5;
constexpr int kMarshWidth = 4;
constexpr int kValleySide = 70; ///< From the bank to where the hills have their full height.
constexpr int kVillageHalfWidth = 38;
constexpr int kVillageHalfHeight = 25;
constexpr int kFarmland = 62; ///< From the middle of the village to the last field.
constexpr int kWoodRadius = 60;
constexpr int kClearingRadius = 20; ///< Around the first flames.
constexpr int kFieldWidth = 19;
constexpr int kFieldHeight = 14;

// Thresholds on noise values, which range from 0 to kPermilleOne.
constexpr int kCragAbove = 770;
constexpr int kValleyScrubAbove = 650;
constexpr int kValleyWoodsEdge = 480;
constexpr int kValleyWoodsCore = 580;

constexpr int kLoneTrees = 35;   ///< Thousandths of the candidate sites.
constexpr int kSownFields = 700; ///< Thousandths of the candidate sites.

/// Within 4% of the true length.
int approximateLength(int east, int north) {
    const int longer = std::max(std::abs(east), std::abs(north));
    const int shorter = std::min(std::abs(east), std::abs(north));
    return scalePermille(longer, 960) + scalePermille(shorter, 398);
}

class Valley {
public:
    explicit Valley(FireMap& map) : map_(map), land_(map.grid) {}

    void build() {
        traceRiver();
        forEachColumn(land_.area(), [&](int x, int y) { land_.at(x, y) = computePlot(x, y); });
        const Area bridge = layRoad();
        const Village village(land_, getVillageArea(), map_.seed);
        sowFields();
        land_.writeToMap(map_);

        PropBuilder props(map_, land_);
        village.build(props);
        props.buildBridge(bridge);
        props.plantWoods([&](int x, int y) { return getTreeDensity(x, y); });
        map_.wind = kWind;
        ignitePatch(map_, land_, getX(kFire), getY(kFire));
    }

private:
    int getX(MapPoint point) const { return scalePermille(map_.grid.width(), point.x); }
    int getY(MapPoint point) const { return scalePermille(map_.grid.height(), point.y); }

    int getDistance(MapPoint point, int x, int y) const {
        return approximateLength(x - getX(point), y - getY(point));
    }

    Area getVillageArea() const {
        const int halfWidth = std::min(kVillageHalfWidth, map_.grid.width() / 4);
        const int halfHeight = std::min(kVillageHalfHeight, map_.grid.height() / 6);
        return {getX(kVillage) - halfWidth, getY(kVillage) - halfHeight, getX(kVillage) + halfWidth,
                getY(kVillage) + halfHeight};
    }

    void traceRiver() {
        const int width = map_.grid.width();
        const Noise bends(map_.seed, Stream::River, std::max(2, width / 5), 1);
        for (int x = 0; x < width; ++x) {
            const int course = kRiverWest + (kRiverEast - kRiverWest) * x / width;
            const int bend = scalePermille(kMeander, bends.at(x, 0) - kPermilleOne / 2);
            riverY_.push_back(scalePermille(map_.grid.height(), course + bend));
        }
    }

    /// Cells from the nearer bank; negative in the river.
    int getBankDistance(int x, int y) const {
        // Searching upstream and downstream keeps the width constant through bends.
        constexpr int kSearchRadius = 12;
        const int last = std::min(x + kSearchRadius, map_.grid.width() - 1);
        int nearest = std::abs(y - riverY_[x]);
        for (int along = std::max(x - kSearchRadius, 0); along <= last; ++along)
            nearest = std::min(nearest, approximateLength(x - along, y - riverY_[along]));
        return nearest - std::min(kRiverHalfWidth, map_.grid.height() / 16);
    }

    Plot computePlot(int x, int y) const {
        const int waterLevel = scalePermille(map_.grid.depth(), kWaterLevel);
        const int inland = getBankDistance(x, y);
        if (inland < 0)
            return {waterLevel, std::clamp(-inland * 2 / 3, 1, std::max(waterLevel, 1)),
                    Cover::Water};

        const int slope = smoothstepPermille(0, kValleySide, inland);
        const int wilderness =
            smoothstepPermille(kFarmland / 2, 2 * kFarmland, getDistance(kVillage, x, y));
        const int rise = scalePermille(
            scalePermille(smoothstepPermille(0, 850, hills_.at(x, y)), slope), wilderness);
        const int roughness = scrub_.at(x, y);
        const int bank = inland > 1 ? 1 : 0;
        const int top =
            waterLevel + bank + scalePermille(scalePermille(map_.grid.depth(), kRelief), rise);

        Plot plot{.top = std::min(top, map_.grid.depth() - 1)};
        if (inland == 0)
            plot.cover = Cover::Soil;
        else if (inland <= scalePermille(2 * kMarshWidth, roughness))
            plot.cover = Cover::Marsh;
        else if (rise + (roughness - kPermilleOne / 2) / 2 > kCragAbove &&
                 getDistance(kFire, x, y) > kWoodRadius)
            plot.cover = Cover::Rock;
        else if (roughness > kValleyScrubAbove && wilderness > 0)
            plot.cover = Cover::Scrub;
        return plot;
    }

    /// From the east end of the street to the north edge. Returns where it crosses the river.
    Area layRoad() {
        const int start = std::min(getVillageArea().east + 1, map_.grid.width() - 1);
        const int crossing = riverY_[start];
        const int farBank = crossing + 3 * kRiverHalfWidth;
        int x = start;
        for (int y = getY(kVillage); y < map_.grid.height(); ++y) {
            const int drift = scalePermille(
                kValleySide, smoothstepPermille(farBank, farBank + 2 * kValleySide, y));
            const int next = start - drift;
            land_.cover({next, y, x + 1, y}, Cover::Path);
            x = next;
        }
        return {start - 1, getY(kVillage), start + 2, farBank};
    }

    void sowFields() {
        const Area farms = Area::around(getX(kVillage), getY(kVillage), kFarmland);
        SeededRandom random(map_.seed, Stream::Fields);
        for (int south = farms.south; south < farms.north; south += kFieldHeight) {
            int west = farms.west + random.between(0, kFieldWidth / 2);
            while (west < farms.east) {
                const int width = random.between(kFieldWidth * 2 / 3, kFieldWidth);
                const Area field{west, south, west + width - 3, south + kFieldHeight - 3};
                const int distance =
                    getDistance(kVillage, west + width / 2, south + kFieldHeight / 2);
                if (distance < kFarmland && land_.isWild(field) && random.chance(kSownFields))
                    land_.cover(field, Cover::Crop);
                west += width;
            }
        }
    }

    int getTreeDensity(int x, int y) const {
        const int inWood =
            kPermilleOne - smoothstepPermille(0, kWoodRadius, getDistance(kWood, x, y));
        const int wild =
            smoothstepPermille(kValleyWoodsEdge, kValleyWoodsCore, woods_.at(x, y) + inWood / 3);
        const int uncleared = std::min(
            smoothstepPermille(kFarmland / 2, kFarmland, getDistance(kVillage, x, y)),
            smoothstepPermille(kClearingRadius / 2, kClearingRadius, getDistance(kFire, x, y)));
        return std::max(kLoneTrees, scalePermille(wild, uncleared));
    }

    FireMap& map_;
    Land land_;
    Noise hills_{map_.seed, Stream::Hills, 64, 4};
    Noise woods_{map_.seed, Stream::Woods, 48};
    Noise scrub_{map_.seed, Stream::Scrub, 14};
    std::vector<int> riverY_; ///< Midstream, for each x.
};

} // namespace

void buildValley(FireMap& map) {
    Valley(map).build();
}

} // namespace wildfire::scene
