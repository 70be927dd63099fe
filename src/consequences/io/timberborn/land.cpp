#include "consequences/io/timberborn/land.hpp"

#include "base/format.hpp"

#include <wildfire/shared/words.h>

#include <algorithm>
#include <cmath>

namespace wildfire::timberborn {
namespace {

using formats::Value;

// The game's maps are at most 256 cells a side; these leave room for mods.
constexpr int kMaxMapSide = 2048;
constexpr std::int64_t kMaxCells = std::int64_t{1} << 27;

/// Water shallower than this, in cells, is a film that fills no cell.
constexpr double kFilmDepth = 0.05;
/// Contamination up to this share counts as clean.
constexpr double kTraceContamination = 0.01;

/// One of the game's arrays: a string of tokens, in planes of one token for each column.
class TokenPlanes {
public:
    TokenPlanes(Value array, Size size)
        : array_(array), text_(array.string()), area_(std::size_t{1} * size.width * size.height) {
        std::size_t tokens = 0;
        forEach([&](std::size_t, std::string_view) { ++tokens; });
        if (tokens % area_ != 0 || tokens == 0 || tokens / area_ > kMaxLayers)
            array.fail(formatText("has {} values, but must have 1 to {} layers of {}x{}", tokens,
                                  kMaxLayers, size.width, size.height));
        count_ = static_cast<int>(tokens / area_);
        requireCellLimit({size.width, size.height, count_}, array);
    }

    int count() const { return count_; }
    std::size_t tokenCount() const { return area_ * count_; }

    template <typename Visit>
    void forEach(Visit visit) const {
        const auto isSpace = [](char letter) {
            return letter == ' ' || letter == '\n';
        };
        auto start = std::find_if_not(text_.begin(), text_.end(), isSpace);
        for (std::size_t index = 0; start != text_.end(); ++index) {
            const auto end = std::find_if(start, text_.end(), isSpace);
            visit(index, std::string_view(start, end));
            start = std::find_if_not(end, text_.end(), isSpace);
        }
    }

    double number(std::size_t index, std::string_view token) const {
        const std::optional<double> value = token == "0" ? 0.0 : formats::parseNumber(token);
        if (!value)
            fail(index, token, "a number");
        return *value;
    }

    int layer(std::size_t index, std::string_view token) const {
        const double value = number(index, token);
        if (value < 0 || value >= kMaxLayers || value != std::floor(value))
            fail(index, token, formatText("a height, 0 to {}", kMaxLayers - 1));
        return static_cast<int>(value);
    }

    [[noreturn]] void fail(std::size_t index, std::string_view token,
                           std::string_view expected) const {
        array_.fail(formatText("has \"{}\" at index {}, where it must have {}",
                               formats::abbreviate(token), index, expected));
    }

private:
    Value array_;
    std::string_view text_;
    std::size_t area_;
    int count_ = 0;
};

/// A number for each column, in one or more planes. Where the file has none, it is 0.
class NumberPlanes {
public:
    NumberPlanes(std::optional<Value> array, Size size) : size_(size) {
        if (!array)
            return;
        const TokenPlanes planes(*array, size);
        values_.reserve(planes.tokenCount());
        planes.forEach([&](std::size_t index, std::string_view token) {
            values_.push_back(planes.number(index, token));
        });
    }

    double at(int x, int y, int plane) const {
        const std::size_t index = x + size_.width * (y + std::size_t{1} * size_.height * plane);
        return index < values_.size() ? values_[index] : 0;
    }

private:
    Size size_;
    std::vector<double> values_;
};

/// From the game's share, 0 to 1, to the material word's 0 to 7.
int toContaminationLevel(double fraction) {
    if (fraction <= kTraceContamination)
        return 0;
    return static_cast<int>(std::ceil(std::min(fraction, 1.0) * shared::kContaminationMax));
}

void readVoxels(const TokenPlanes& planes, Size size, Land& land) {
    land.grid = Grid({size.width, size.height, planes.count()});
    land.voxels.resize(land.grid.cellCount());
    planes.forEach([&](std::size_t index, std::string_view token) {
        if (token != "0" && token != "1")
            planes.fail(index, token, "0 or 1");
        land.voxels[index] = token == "1" ? 1 : 0;
    });
}

/// Before version 0.7 the game had no caves, and stored a height for each column.
void readHeights(Value array, Size size, Land& land) {
    const TokenPlanes planes(array, size);
    if (planes.count() != 1)
        array.fail(formatText("has {} layers of heights, but must have 1", planes.count()));
    std::vector<int> heights;
    planes.forEach([&](std::size_t index, std::string_view token) {
        heights.push_back(planes.layer(index, token));
    });

    size.depth = std::max(1, std::ranges::max(heights));
    requireCellLimit(size, array);
    land.grid = Grid(size);
    land.voxels.resize(land.grid.cellCount());
    for (std::size_t index = 0; index < land.voxels.size(); ++index) {
        const auto z = static_cast<int>(index / heights.size());
        land.voxels[index] = z < heights[index % heights.size()] ? 1 : 0;
    }
}

/// The layers in a column on which something can stand, from the bottom up. The game's planes of
/// soil and water are numbered in the same way.
std::vector<int> listFloors(const Land& land, int x, int y) {
    std::vector<int> floors;
    for (int z = 0; z <= land.grid.depth(); ++z) {
        if (!land.isSolid(x, y, z) && (z == 0 || land.isSolid(x, y, z - 1)))
            floors.push_back(z);
    }
    return floors;
}

void readSurfaces(Value singletons, Land& land) {
    const Size size = land.grid.size();
    const NumberPlanes moisture(
        singletons.follow({"SoilMoistureSimulator", "MoistureLevels", "Array"}), size);
    const NumberPlanes contamination(
        singletons.follow({"SoilContaminationSimulator", "ContaminationLevels", "Array"}), size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            int plane = 0;
            for (const int floor : listFloors(land, x, y)) {
                if (floor > 0)
                    land.surfaces.push_back({{x, y, floor - 1},
                                             moisture.at(x, y, plane),
                                             toContaminationLevel(contamination.at(x, y, plane))});
                ++plane;
            }
        }
    }
}

/// A token is `depth:contamination:overflow:floor`. Old versions give fewer parts, new ones more.
/// `contamination` is for a token without that part.
void readPool(const TokenPlanes& planes, std::size_t index, std::string_view token,
              const NumberPlanes& contamination, Land& land) {
    constexpr std::size_t kContaminationPart = 1;
    constexpr std::size_t kFloorPart = 3;
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= token.size(); start += parts.back().size() + 1)
        parts.push_back(token.substr(start, token.find(':', start) - start));

    const double depth = planes.number(index, parts[0]);
    if (depth > kMaxLayers)
        planes.fail(index, token, formatText("a depth of at most {}", kMaxLayers));
    if (depth <= kFilmDepth)
        return;

    const Grid planeGrid({land.grid.width(), land.grid.height(), planes.count()});
    const Position position = planeGrid.position(static_cast<std::uint32_t>(index));
    Pool pool{.bottom = position, .depth = static_cast<int>(std::ceil(depth - kFilmDepth))};
    const double fraction = parts.size() > kContaminationPart
                                ? planes.number(index, parts[kContaminationPart])
                                : contamination.at(position.x, position.y, position.z);
    pool.contamination = toContaminationLevel(fraction);
    if (parts.size() > kFloorPart) {
        pool.bottom.z = planes.layer(index, parts[kFloorPart]);
    } else {
        const std::vector<int> floors = listFloors(land, position.x, position.y);
        pool.bottom.z = floors[std::min<std::size_t>(position.z, floors.size() - 1)];
    }
    land.pools.push_back(pool);
    land.exactPools.push_back({pool.bottom, static_cast<float>(depth),
                               static_cast<float>(std::clamp(fraction, 0.0, 1.0))});
}

/// Versions with a WaterMap store the water's contamination in a separate singleton.
std::optional<Value> findContaminationArray(Value singletons) {
    const auto array = singletons.follow({"ContaminationMap", "Contaminations", "Array"});
    return array ? array : singletons.follow({"PollutionMap", "Pollutions", "Array"});
}

void readPools(Value singletons, Land& land) {
    std::optional<Value> array = singletons.follow({"WaterMapNew", "WaterColumns", "Array"});
    if (!array)
        array = singletons.follow({"WaterMap", "WaterDepths", "Array"});
    if (!array)
        return;
    const TokenPlanes planes(*array, land.grid.size());
    const NumberPlanes contamination(findContaminationArray(singletons), land.grid.size());
    planes.forEach([&](std::size_t index, std::string_view token) {
        if (token != "0")
            readPool(planes, index, token, contamination, land);
    });
}

} // namespace

void requireCellLimit(Size size, Value location) {
    if (std::int64_t{size.width} * size.height * size.depth > kMaxCells)
        location.failHere(formatText("the world would be {} cells, and the limit is {} in all",
                                     toString(size), kMaxCells));
}

Land readLand(Value singletons, std::string_view gameVersion) {
    const std::optional<Value> voxels = singletons.follow({"TerrainMap", "Voxels", "Array"});
    const std::optional<Value> heights = singletons.follow({"TerrainMap", "Heights", "Array"});
    if (!voxels && !heights)
        singletons.fail(formatText("has neither TerrainMap.Voxels nor TerrainMap.Heights: the "
                                   "terrain of game version {} cannot be read",
                                   formats::abbreviate(gameVersion)));

    const Value mapSize = singletons.at("MapSize").at("Size");
    const Size size = {mapSize.at("X").smallInteger(1, kMaxMapSide),
                       mapSize.at("Y").smallInteger(1, kMaxMapSide)};
    Land land;
    if (voxels)
        readVoxels(TokenPlanes(*voxels, size), size, land);
    else if (heights)
        readHeights(*heights, size, land);
    readSurfaces(singletons, land);
    readPools(singletons, land);
    return land;
}

} // namespace wildfire::timberborn
