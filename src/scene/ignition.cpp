#include "scene/ignition.hpp"

#include "base/error_context.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "fire/levels/raster_overlay.hpp"
#include "fire/model/ignition.hpp"
#include "formats/text.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire::scenefile {
namespace {

std::optional<std::uint32_t> findTopBurnableCell(const FireMap& map, std::size_t column) {
    const Position ground = map.grid.position(static_cast<std::uint32_t>(column));
    const std::optional<int> z = map.findTopBurnableLayer(ground.x, ground.y);
    return z ? std::optional(map.grid.index(ground.x, ground.y, *z)) : std::nullopt;
}

Ignition weighColumns(const Raster& probability, const FireMap& map,
                      const std::optional<Georeference>& georeference) {
    constexpr double kMaxWeight = 1U << 31U;
    for (const float value : probability.values) {
        if (value < 0)
            fail(ErrorCode::BadFile, "{}: it has the negative ignition probability {}",
                 probability.name, value);
    }
    const std::vector<float> means = scene::overlayRaster(probability, map.grid, georeference);
    Ignition ignition;
    std::vector<float> chances;
    for (std::size_t column = 0; column < means.size(); ++column) {
        if (const auto cell = means[column] > 0 ? findTopBurnableCell(map, column) : std::nullopt) {
            ignition.cells.push_back(*cell);
            chances.push_back(means[column]);
        }
    }
    if (chances.empty())
        fail(ErrorCode::BadFile, "{}: no square above 0 lies on anything burnable",
             probability.name);
    const double maxChance = std::ranges::max(chances);
    for (const float chance : chances)
        ignition.weights.push_back(
            static_cast<std::uint32_t>(std::ceil(chance / maxChance * kMaxWeight)));
    return ignition;
}

bool isGeoJsonExtension(std::string_view extension) {
    return extension == ".geojson" || extension == ".json";
}

} // namespace

bool isIgnitionFile(std::string_view text) {
    const std::string extension = getLowerCaseExtension(pathFromUtf8(text));
    return isGeoJsonExtension(extension) || isGridExtension(extension);
}

Shape parseShape(std::string_view text) {
    constexpr std::string_view kMapPrefix = "map:";
    constexpr double kMaxMagnitude = 1e9;
    const bool isOnMap = text.starts_with(kMapPrefix);
    text.remove_prefix(isOnMap ? kMapPrefix.size() : 0);

    std::vector<double> numbers;
    bool isValid = true;
    for (std::size_t start = 0; start <= text.size() && isValid;) {
        const std::string_view token = text.substr(start, text.find(',', start) - start);
        numbers.push_back(formats::parseNumber(token).value_or(kMaxMagnitude));
        isValid = std::abs(numbers.back()) < kMaxMagnitude;
        start += token.size() + 1;
    }
    if (!isValid || numbers.size() % 2 != 0 || numbers.size() == 4)
        fail(ErrorCode::InvalidArgument,
             "expected a cell X,Y or X,Y,Z, map coordinates X,Y, a polygon X1,Y1,X2,Y2,X3,Y3..., "
             "or a .geojson, .tif or .asc file");
    std::vector<MapPoint> path;
    for (std::size_t index = 0; index < numbers.size(); index += 2)
        path.push_back({numbers[index], numbers[index + 1]});
    return {{{{path}, path.size() > 1}}, isOnMap};
}

Ignition locateIgnition(const Shape& shape, const FireMap& map,
                        const std::optional<Georeference>& georeference) {
    const std::vector<std::uint32_t> columns = findCoveredColumns(shape, map.grid, georeference);
    Ignition ignition;
    for (const std::uint32_t column : columns) {
        if (const std::optional<std::uint32_t> cell = findTopBurnableCell(map, column))
            ignition.cells.push_back(*cell);
    }
    if (ignition.cells.empty())
        fail(ErrorCode::InvalidArgument, "it covers nothing burnable");
    return ignition;
}

Ignition readIgnition(const InputFile& file, const FireMap& map,
                      const std::optional<Georeference>& georeference) {
    if (!isGeoJsonExtension(file.extension))
        return weighColumns(readGrid(file), map, georeference);
    const Shape shape = readGeoJson(file.source());
    return callWithContext(file.name, [&] { return locateIgnition(shape, map, georeference); });
}

std::vector<std::uint32_t> selectIgnitedCells(const Ignition& ignition, const FireMap& map,
                                              std::uint32_t seed) {
    if (ignition.weights.empty())
        return fire::widenIgnition(ignition.cells, map.grid, map.cells);
    const std::size_t index = fire::WeightedChoice(ignition.weights)
                                  .selectIndex(cellHash(0, 0, seed), cellHash(1, 0, seed));
    return fire::widenIgnition({&ignition.cells[index], 1}, map.grid, map.cells);
}

} // namespace wildfire::scenefile
