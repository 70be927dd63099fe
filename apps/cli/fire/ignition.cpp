#include "cli/fire/ignition.hpp"

#include "base/error_context.hpp"
#include "base/paths.hpp"

#include <algorithm>
#include <limits>
#include <variant>

namespace wildfire::cli {
namespace {

std::string formatIgniteOption(IgnitionPoint point) {
    const std::string column = formatText("--ignite {},{}", point.x, point.y);
    return point.z ? formatText("{},{}", column, *point.z) : column;
}

void requireInGrid(const Grid& grid, IgnitionPoint point) {
    if (!grid.contains(point.x, point.y, point.z.value_or(0)))
        fail(ErrorCode::InvalidArgument,
             "{} is outside the {} grid: x must be 0 to {}, y 0 to {} and z 0 to {}. The unit is "
             "cells from the south-west corner, after any resampling",
             formatIgniteOption(point), toString(grid.size()), grid.width() - 1, grid.height() - 1,
             grid.depth() - 1);
}

/// Describes a cell that cannot burn.
const char* describeUnburnableCell(const FireMap& map, std::uint32_t index) {
    switch (map.materials[index].kind()) {
    case MaterialKind::Air:
        return "air";
    case MaterialKind::Water:
        return "water";
    case MaterialKind::Soil:
        return "bare soil";
    case MaterialKind::Rock:
        return "rock";
    case MaterialKind::Path:
        return "a path";
    default:
        return map.cells[index].flammability() > 0 ? "burnt out" : "without fuel";
    }
}

/// The highest layer of a column that is not air, or 0.
int findSurfaceLayer(const FireMap& map, int x, int y) {
    int z = map.grid.depth() - 1;
    while (z > 0 && map.materials[map.grid.index(x, y, z)].kind() == MaterialKind::Air)
        --z;
    return z;
}

enum class Fuel { Any, Dry };

std::optional<IgnitionPoint> findNearestColumn(const FireMap& map, IgnitionPoint from, Fuel fuel) {
    std::optional<IgnitionPoint> nearest;
    std::int64_t nearestSquared = std::numeric_limits<std::int64_t>::max();
    for (int y = 0; y < map.grid.height(); ++y) {
        for (int x = 0; x < map.grid.width(); ++x) {
            const std::int64_t east = x - from.x;
            const std::int64_t north = y - from.y;
            const std::int64_t squared = east * east + north * north;
            if (squared >= nearestSquared)
                continue;
            const std::optional<int> z = map.findTopBurnableLayer(x, y);
            if (!z || (fuel == Fuel::Dry && map.cells[map.grid.index(x, y, *z)].water() > 0))
                continue;
            nearest = {x, y};
            nearestSquared = squared;
        }
    }
    return nearest;
}

/// Suggests the nearest burnable column, and the nearest dry one.
std::string suggestColumn(const FireMap& map, IgnitionPoint from) {
    const std::optional<IgnitionPoint> nearest = findNearestColumn(map, from, Fuel::Any);
    if (!nearest)
        return "nothing in this grid can burn";

    std::string text = formatText("the nearest burnable column is {},{}", nearest->x, nearest->y);
    const std::optional<IgnitionPoint> dry = findNearestColumn(map, from, Fuel::Dry);
    if (dry && (dry->x != nearest->x || dry->y != nearest->y))
        text += formatText(", and the nearest dry one {},{}", dry->x, dry->y);
    return text;
}

bool addsHeat(const FireChange& change) {
    return change.addHeat > 0 || change.setHeat.value_or(0) > 0 ||
           change.setCell.value_or(Cell()).heat() > 0;
}

/// A point with a z selects its cell whatever that holds.
std::optional<std::uint32_t> findIgnitionCell(const FireMap& map, IgnitionPoint point) {
    const std::optional<int> z = point.z ? point.z : map.findTopBurnableLayer(point.x, point.y);
    return z ? std::optional(map.grid.index(point.x, point.y, *z)) : std::nullopt;
}

void warnOfMiss(const FireMap& map, IgnitionPoint point, Console& console) {
    const int z = point.z.value_or(findSurfaceLayer(map, point.x, point.y));
    const char* found = describeUnburnableCell(map, map.grid.index(point.x, point.y, z));
    const std::optional<int> top = map.findTopBurnableLayer(point.x, point.y);
    const std::string suggestion =
        top ? formatText("the column's top burnable cell is {},{},{}", point.x, point.y, *top)
            : suggestColumn(map, point);
    console.warn(formatText("{} hits nothing burnable: the {} is {}; {}", formatIgniteOption(point),
                            point.z ? "cell" : "top of that column", found, suggestion));
}

/// For an --ignite that is not a cell. Returns the column of a point, or else the area.
std::variant<IgnitionPoint, scenefile::Ignition> resolveShape(const std::string& text,
                                                              const SceneDescription& scene) {
    if (!scene.plan.fire)
        fail(ErrorCode::InvalidArgument, "a world with no grid takes X,Y in whole metres");
    const FireMap& map = scene.fire().map;
    const scenefile::Shape shape = scenefile::parseShape(text);
    if (!scene.georeference && (shape.isOnMap || !shape.parts.front().isPolygon))
        fail(ErrorCode::InvalidArgument,
             "the input has no map coordinates; give a cell as whole numbers, such as 60,60");
    if (shape.parts.front().isPolygon)
        return locateIgnition(shape, map, scene.georeference);
    const std::vector columns = findCoveredColumns(shape, map.grid, scene.georeference);
    const Position column = map.grid.position(columns.front());
    return IgnitionPoint{column.x, column.y};
}

} // namespace

std::vector<scenefile::Ignition> resolveIgnitions(Input& input, const SceneDescription& scene) {
    std::vector<IgnitionPoint>& points = input.options.fire.ignitions;
    std::vector<scenefile::Ignition> areas;
    for (const std::string& text : input.options.fire.ignitionTexts) {
        const std::optional<IgnitionPoint> cell = tryParseIgnitionPoint(text);
        if (cell && (cell->z || !scene.georeference ||
                     scene.fire().map.grid.contains(cell->x, cell->y, 0))) {
            points.push_back(*cell);
        } else if (scenefile::isIgnitionFile(text)) {
            const Path path = pathFromUtf8(text);
            areas.push_back(scenefile::readIgnition(
                {input.files.read("--ignite", path), text, getLowerCaseExtension(path)},
                scene.fire().map, scene.georeference));
        } else {
            auto resolved = callWithContext(formatText("--ignite \"{}\"", text),
                                            [&] { return resolveShape(text, scene); });
            if (const auto* point = std::get_if<IgnitionPoint>(&resolved)) {
                points.push_back(*point);
                input.console.note(
                    formatText("--ignite {} is the column {},{}", text, point->x, point->y));
            } else {
                areas.push_back(std::get<scenefile::Ignition>(std::move(resolved)));
            }
        }
    }
    return areas;
}

void setSweepIgnitions(Input& input, const SceneDescription& scene, SweepSettings& settings) {
    std::vector<scenefile::Ignition> areas = resolveIgnitions(input, scene);
    const FireOptions& options = input.options.fire;
    if (options.ignitesAll && options.ignitionTexts.empty())
        fail(ErrorCode::InvalidArgument, "--ignite-all needs --ignite");
    std::vector<std::uint32_t> cells =
        findIgnitionCells(scene.fire().map, options.ignitions, input.console);
    if (cells.size() < options.ignitions.size())
        fail(ErrorCode::InvalidArgument, "each --ignite of a sweep must hit something that burns");
    std::vector<std::uint32_t>& common = settings.commonIgnitions;
    (options.ignitesAll ? common : settings.ignitions) = std::move(cells);

    for (scenefile::Ignition& area : areas) {
        if (area.weights.empty()) {
            common.insert(common.end(), area.cells.begin(), area.cells.end());
            continue;
        }
        if (!settings.ignitions.empty())
            fail(ErrorCode::InvalidArgument,
                 "--ignite: a run draws its start from one raster or from the points; give "
                 "--ignite-all to light the points in every run");
        settings.ignitions = std::move(area.cells);
        settings.ignitionWeights = std::move(area.weights);
    }
}

std::vector<std::uint32_t>
findIgnitionCells(const FireMap& map, std::span<const IgnitionPoint> points, Console& console) {
    for (const IgnitionPoint& point : points)
        requireInGrid(map.grid, point);
    std::vector<std::uint32_t> cells;
    for (const IgnitionPoint& point : points) {
        const std::optional<std::uint32_t> cell = findIgnitionCell(map, point);
        if (cell)
            cells.push_back(*cell);
        if (!cell || !map.cells[*cell].canBurn())
            warnOfMiss(map, point, console);
    }
    return cells;
}

std::vector<IgnitionPoint> chooseDefaultIgnitions(const FireMap& map, Console& console) {
    std::vector<IgnitionPoint> points;
    for (const std::uint32_t cell : findKindling(map)) {
        const auto [x, y, z] = map.grid.position(cell);
        if (points.empty())
            console.note(formatText(
                "the fire starts at {},{},{}; choose a position with --ignite X,Y", x, y, z));
        points.push_back({x, y, z});
    }
    return points;
}

bool hasBurningCells(const WorldFire& fire) {
    return std::ranges::any_of(fire.map.cells,
                               [&](Cell cell) { return fire.rules.isBurning(cell); });
}

void warnIfGridIsUnlit(const SceneDescription& scene, Console& console) {
    const FireMap& map = scene.fire().map;
    // A change from --changes has a tick, by which its cell may have fuel; one from --ignite has
    // none.
    const auto mayIgnite = [&](const ScheduledFireChange& scheduled) {
        return addsHeat(scheduled.change) &&
               (scheduled.when.tick > 0 || map.cells[scheduled.change.cell].canBurn());
    };
    if (std::ranges::any_of(scene.fireChanges, mayIgnite) || hasBurningCells(scene.fire()))
        return;

    const IgnitionPoint centre{map.grid.width() / 2, map.grid.height() / 2};
    const std::optional<IgnitionPoint> dry = findNearestColumn(map, centre, Fuel::Dry);
    console.warn(dry ? formatText("nothing is lit; try {}", formatIgniteOption(*dry))
                     : "nothing is lit, and there is no dry fuel in the open to light");
}

void warnIfTooWet(const FireMap& map, std::span<const IgnitionPoint> points, const FireSim& fire,
                  Console& console) {
    for (const IgnitionPoint& point : points) {
        const std::optional<std::uint32_t> cell = findIgnitionCell(map, point);
        if (!cell)
            continue;
        const Cell before = map.cells[*cell];
        if (!before.canBurn() || before.water() == 0 || fire.rules().isBurning(fire.cell(*cell)))
            continue;
        const std::optional<IgnitionPoint> dry = findNearestColumn(map, point, Fuel::Dry);
        const std::string suggestion =
            dry ? formatText("; the nearest dry column is {},{}", dry->x, dry->y) : "";
        console.warn(formatText("{} is too wet to catch (water {} of {}){}",
                                formatIgniteOption(point), before.water(), shared::kWaterMax,
                                suggestion));
    }
}

} // namespace wildfire::cli
