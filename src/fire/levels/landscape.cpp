// Turns a raster of heights, and perhaps one of fuel codes, into terrain.
#include <wildfire/level.hpp>

#include "base/fields.hpp"
#include "base/paths.hpp"
#include "fire/levels/fuel_grid.hpp"
#include "fire/levels/fuel_materials.hpp"
#include "fire/levels/raster_resampling.hpp"
#include "fire/levels/square_size.hpp"
#include "fire/levels/wind_field_builder.hpp"
#include "fire/model/material_rules.hpp"
#include "fire/scenarios/props.hpp"

#include <cmath>
#include <filesystem>
#include <limits>
#include <utility>

namespace wildfire {
namespace scene {
namespace {

constexpr int kTreeHeadroom = 12;
constexpr int kMinDefaultRelief = 4;
constexpr int kMaxDefaultRelief = 48;
constexpr int kSideToDefaultRelief = 6;
constexpr int kStandsWavelength = 40; ///< Cells across a wood.
constexpr int kWoodsFringe = 40;      ///< In noise units: the half-width of a wood's edge.

struct HeightRange {
    double min = std::numeric_limits<double>::max();
    double max = std::numeric_limits<double>::lowest();

    double span() const { return max - min; }

    int toLayer(double height, int relief) const {
        return span() > 0 ? static_cast<int>(std::lround((height - min) * relief / span())) : 0;
    }
};

HeightRange findHeightRange(const Raster& elevation) {
    HeightRange range;
    for (const float height : elevation.values) {
        if (std::isfinite(height))
            range = {std::min<double>(range.min, height), std::max<double>(range.max, height)};
    }
    if (range.span() < 0)
        fail(ErrorCode::BadFile, "{}: none of its squares has data", elevation.name);
    return range;
}

void checkSettings(const LandscapeSettings& settings) {
    if (settings.relief && settings.verticalScale)
        fail(ErrorCode::InvalidArgument, "give either the relief or the vertical scale, not both");
    if (settings.windSpeed.has_value() != settings.windDirection.has_value())
        fail(ErrorCode::InvalidArgument,
             "give both the wind speed and the wind direction, or neither");
    validateFields(settings);
}

/// Layers from the lowest ground to the highest, with the map downsampled by `factor`.
int computeRelief(const Raster& elevation, const HeightRange& range,
                  const LandscapeSettings& settings, int factor) {
    constexpr double kMaxLayers = 1e9;
    if (range.span() == 0)
        return 0;
    if (settings.relief || settings.verticalScale) {
        const double layers =
            settings.relief ? *settings.relief : range.span() * settings.verticalScale.value_or(0);
        return static_cast<int>(std::lround(std::min(layers, kMaxLayers) / factor));
    }
    const int side = std::max(elevation.width, elevation.height) / factor;
    const int defaultRelief =
        std::clamp(side / kSideToDefaultRelief, kMinDefaultRelief, kMaxDefaultRelief);
    const std::optional<double> squareSide =
        settings.squareSize ? settings.squareSize : findSquareSide(elevation, range.span());
    if (!squareSide)
        return defaultRelief;
    const double trueScaleRelief = range.span() / (*squareSide * factor);
    return static_cast<int>(
        std::lround(std::clamp<double>(trueScaleRelief, 0.75 * defaultRelief, kMaxDefaultRelief)));
}

/// NaN if none of the squares under a column has data.
double getMeanHeight(const Raster& elevation, int x, int y, int factor) {
    double sum = 0;
    int count = 0;
    forEachSquare(elevation, x, y, factor, [&](std::size_t square) {
        if (std::isfinite(elevation.values[square])) {
            sum += elevation.values[square];
            ++count;
        }
    });
    return count > 0 ? sum / count : std::numeric_limits<double>::quiet_NaN();
}

Cover toCover(MaterialKind kind) {
    switch (kind) {
    case MaterialKind::Grass:
        return Cover::Meadow;
    case MaterialKind::Brush:
        return Cover::Scrub;
    case MaterialKind::Crop:
        return Cover::Crop;
    case MaterialKind::Soil:
        return Cover::Soil;
    case MaterialKind::Path:
        return Cover::Path;
    case MaterialKind::Water:
        return Cover::Water;
    default:
        return getDefaultCell(kind).canBurn() ? Cover::Lawn : Cover::Rock;
    }
}

void plantWoods(FireMap& map, const Land& land, int percent) {
    // The noise is not uniform, so the threshold is found by counting.
    const Noise woods(map.seed, Stream::Woods, kStandsWavelength);
    std::vector<std::int64_t> counts(kPermilleOne + 1);
    forEachColumn(land.area(), [&](int x, int y) { ++counts[woods.at(x, y)]; });
    std::int64_t remainingCount =
        std::int64_t{map.grid.width()} * map.grid.height() * percent / 100;
    int threshold = kPermilleOne;
    for (; threshold > 0 && remainingCount > 0; --threshold)
        remainingCount -= counts[threshold];
    PropBuilder(map, land).plantWoods([&](int x, int y) {
        return smoothstepPermille(threshold - kWoodsFringe, threshold + kWoodsFringe,
                                  woods.at(x, y));
    });
}

/// Trees keep their size when a map is resampled, so their crowns could span a narrowed river.
void trimCrownsOverBarriers(FireMap& map, const Land& land) {
    forEachColumn(land.area(), [&](int x, int y) {
        const int top = land.at(x, y).top;
        if (map.cells[map.grid.index(x, y, top)].canBurn())
            return;
        for (int z = top + 1; z < map.grid.depth(); ++z)
            map.set({x, y, z}, cells::kAir, {});
    });
}

/// Lowers dry land to at most one layer above the fuel in the eight columns around it. A taller
/// step would slow a front by an amount that depends on the drawn relief.
void limitSteps(Land& land) {
    const Area area = land.area();
    bool hasChanged = true;
    const auto lowerNeighbours = [&](int x, int y) {
        const Plot plot = land.at(x, y);
        if (!hasDryFuel(plot.cover))
            return;
        forEachColumn(land.clip(Area::around(x, y, 1)), [&](int otherX, int otherY) {
            Plot& other = land.at(otherX, otherY);
            if (other.cover != Cover::Water && other.top > plot.top + 1) {
                other.top = plot.top + 1;
                hasChanged = true;
            }
        });
    };
    while (std::exchange(hasChanged, false)) {
        forEachColumn(area, lowerNeighbours);
        forEachColumn(area, [&](int x, int y) { lowerNeighbours(area.east - x, area.north - y); });
    }
}

/// Turns the burnable cells from `top` down into the fire material `index`.
void replaceCover(FireMap& map, Position top, int index) {
    for (; top.z >= 0 && map.cells[map.grid.index(top)].canBurn(); --top.z) {
        map.cells[map.grid.index(top)] = map.fireMaterials.getCell(index);
        map.materials[map.grid.index(top)] = map.fireMaterials.getMaterial(index);
    }
}

/// Two significant digits, or the nearest integer from 10 up.
std::string formatRatio(double ratio) {
    return ratio < 10 ? formatText("{:.2g}", ratio) : formatText("{:.0f}", ratio);
}

class LandscapeBuilder {
public:
    LandscapeBuilder(const Raster& elevation, const LandscapeSettings& settings)
        : elevation_(elevation),
          settings_(settings),
          range_(findHeightRange(elevation)),
          hasTrees_(
              !settings.fuels && settings.woodsPercent > 0 &&
              (settings.cover == MaterialKind::Grass || settings.cover == MaterialKind::Brush)),
          factor_(levels::findDownsampleFactor(
              settings.maxCells, [this](int candidate) { return getSides(candidate); })),
          relief_(computeRelief(elevation, range_, settings, factor_)) {}

    Level build() const {
        const auto [width, height, depth] = getSides(factor_);
        Level level = {
            FireMap({static_cast<int>(width), static_cast<int>(height), static_cast<int>(depth)})};
        level.map.name = pathFromUtf8(elevation_.name).stem().string();
        level.map.seed = settings_.seed;
        level.map.fireMaterials = settings_.fireMaterials;
        addNotices(level);
        addWindField(level);

        GroundCover cover = classifySquares(level);
        if (factor_ > 1)
            cover = resampleCover(cover, elevation_, factor_,
                                  Grid({level.map.grid.width(), level.map.grid.height(), 1}));
        const std::vector<MaterialKind>& kinds = cover.kinds;
        Land land(level.map.grid);
        forEachColumn(land.area(), [&](int x, int y) {
            land.at(x, y) = computePlot(x, y, kinds[level.map.grid.index(x, y, 0)]);
        });
        if (!cover.fuelModels.empty() && findColumnSides())
            limitSteps(land);
        land.writeToMap(level.map);

        // A square of a fuel grid is far wider than a tree, so what stands on it is one cell.
        forEachColumn(land.area(), [&](int x, int y) {
            const std::uint32_t column = level.map.grid.index(x, y, 0);
            const MaterialKind kind = kinds[column];
            if (!cover.fuelModels.empty() && cover.fuelModels[column] != 0)
                replaceCover(level.map, {x, y, land.at(x, y).top}, cover.fuelModels[column]);
            else if (land.at(x, y).cover == Cover::Lawn)
                level.map.set({x, y, land.at(x, y).top + 1}, getDefaultCell(kind), {.kind = kind});
        });
        if (hasTrees_)
            plantWoods(level.map, land, settings_.woodsPercent);
        if (hasTrees_ && factor_ > 1)
            trimCrownsOverBarriers(level.map, land);
        return level;
    }

private:
    levels::Sides getSides(int factor) const {
        return {levels::downsampleSide(elevation_.width, factor),
                levels::downsampleSide(elevation_.height, factor),
                computeRelief(elevation_, range_, settings_, factor) + 1 +
                    (hasTrees_ ? kTreeHeadroom : levels::kHeadroom)};
    }

    /// In the heights' unit. Nothing if that is unknown, or if the ground is level.
    std::optional<SquareSides> findColumnSides() const {
        const std::optional<SquareSides> sides =
            settings_.squareSize ? SquareSides{*settings_.squareSize, *settings_.squareSize}
                                 : findTrueSquareSides(elevation_, range_.span());
        if (!sides || range_.span() == 0)
            return std::nullopt;
        return SquareSides{sides->width * factor_, sides->height * factor_};
    }

    void addWindField(Level& level) const {
        WindFieldBuilder builder(level);
        if (settings_.windSpeed && settings_.windDirection)
            builder.addWindRasters(*settings_.windSpeed, *settings_.windDirection);
        level.rules = settings_.rules;
        const int effect = settings_.rules.slopeEffect;
        if (const std::optional<SquareSides> sides = findColumnSides(); sides && effect > 0) {
            builder.addSlopes(elevation_, *sides, [&](double tangent) {
                return settings_.fuels ? convertSlopeToWind(tangent, effect)
                                       : tangent * effect / 100;
            });
            level.rules.slopeEffect = 0;
        }
        level.map.windField = builder.build();
    }

    /// With a water level, a square without data is sea.
    bool isFlooded(float height) const {
        return settings_.waterLevel && !(height >= *settings_.waterLevel);
    }

    /// The cover of each square of the elevation. Lists any fuel codes in `level`.
    GroundCover classifySquares(Level& level) const {
        GroundCover cover =
            settings_.fuels ? readFuels(*settings_.fuels, settings_, level)
                            : GroundCover{std::vector(elevation_.values.size(), settings_.cover)};
        std::vector<MaterialKind>& kinds = cover.kinds;
        for (std::size_t square = 0; square < kinds.size(); ++square) {
            if (isFlooded(elevation_.values[square]))
                kinds[square] = MaterialKind::Water;
            else if (!std::isfinite(elevation_.values[square]))
                kinds[square] = MaterialKind::Rock;
        }
        return cover;
    }

    Plot computePlot(int x, int y, MaterialKind kind) const {
        const double height = getMeanHeight(elevation_, x, y, factor_);
        const int top = std::isnan(height) ? 0 : range_.toLayer(height, relief_);
        if (!settings_.waterLevel)
            return {.top = top, .cover = toCover(kind)};

        const int surface =
            range_.toLayer(std::clamp(*settings_.waterLevel, range_.min, range_.max), relief_);
        bool hasFloodedSquare = false;
        forEachSquare(elevation_, x, y, factor_, [&](std::size_t square) {
            hasFloodedSquare = hasFloodedSquare || isFlooded(elevation_.values[square]);
        });
        if (kind == MaterialKind::Water && hasFloodedSquare)
            return {surface, std::max(surface - top, 1), Cover::Water};
        return {.top = std::max(top, surface), .cover = toCover(kind)};
    }

    void addNotices(Level& level) const {
        level.notices = elevation_.notices;
        if (factor_ > 1)
            level.notices.push_back(
                levels::formatResamplingNotice(getSides(1), factor_, settings_.maxCells));
        std::string heights = formatText("its heights, {:g} to {:g}, rise by {} layers", range_.min,
                                         range_.max, relief_);
        if (elevation_.georeference) {
            Georeference& georeference = level.georeference.emplace(*elevation_.georeference);
            georeference.cellWidth *= factor_;
            georeference.cellHeight *= factor_;
            if (georeference.wkt.empty() && settings_.fuels && settings_.fuels->georeference) {
                georeference.wkt = settings_.fuels->georeference->wkt;
                georeference.geoKeys = settings_.fuels->georeference->geoKeys;
            }
            const double side = findSquareSide(elevation_, range_.span()).value_or(0);
            if (isGeographic(elevation_, *elevation_.georeference, range_.span()))
                level.notices.push_back(formatText(
                    "its coordinates are degrees, so a square is {:.1f} m across", side));
        }
        if (const std::optional<SquareSides> sides = findColumnSides())
            heights += formatText(
                ", which is {} times the true slope",
                formatRatio(relief_ * std::sqrt(sides->width * sides->height) / range_.span()));
        if (level.georeference && level.georeference->wkt.contains("Foot") && !settings_.squareSize)
            level.notices.emplace_back(
                "its coordinates are feet, so its heights are taken as feet; "
                "if they are metres, give --square-size in metres");
        level.notices.push_back(range_.span() > 0 ? heights : "its ground is level");
        if (settings_.waterLevel && *settings_.waterLevel <= range_.min)
            level.notices.push_back(formatText("the water level, {:g}, is under all of the ground",
                                               *settings_.waterLevel));
    }

    const Raster& elevation_;
    const LandscapeSettings& settings_;
    HeightRange range_;
    bool hasTrees_;
    int factor_;
    int relief_;
};

} // namespace
} // namespace scene

Level makeLandscape(const Raster& elevation, const LandscapeSettings& settings) {
    validate(elevation);
    scene::checkSettings(settings);
    if (settings.fuels)
        scene::requireSameExtent(*settings.fuels, elevation);
    return scene::LandscapeBuilder(elevation, settings).build();
}

Level makeFlatLandscape(const LandscapeSettings& settings) {
    if (!settings.fuels)
        fail(ErrorCode::InvalidArgument, "makeFlatLandscape needs LandscapeSettings::fuels");
    const Raster& fuels = *settings.fuels;
    return makeLandscape({fuels.name, fuels.width, fuels.height,
                          std::vector<float>(fuels.values.size()), fuels.georeference},
                         settings);
}

} // namespace wildfire
