// A sweep's result as plain data: merging it, its rasters and its file.
#include <wildfire/fire/sweep.hpp>

#include "runtime/archive.hpp"
#include "runtime/container.hpp"

#include <algorithm>
#include <limits>

namespace wildfire {

// The order of these fields is the file format.
// clang-format off
WILDFIRE_FIELDS(Georeference, WILDFIRE_FIELD(west), WILDFIRE_FIELD(south),
    WILDFIRE_FIELD(cellWidth), WILDFIRE_FIELD(cellHeight))
WILDFIRE_FIELDS(GeoKeys, WILDFIRE_FIELD(directory), WILDFIRE_FIELD(doubles), WILDFIRE_FIELD(text))
WILDFIRE_FIELDS(SweepFuel, WILDFIRE_FIELD(name), WILDFIRE_FIELD(kind))
WILDFIRE_FIELDS(SweepRun, WILDFIRE_FIELD(number), WILDFIRE_FIELD(seed), WILDFIRE_FIELD(wind),
    WILDFIRE_FIELD(ignition), WILDFIRE_FIELD(fuelLost), WILDFIRE_FIELD(lastBurningTick))
WILDFIRE_FIELDS(SweepColumn, WILDFIRE_FIELD(burns), WILDFIRE_FIELD(arrivalSum), WILDFIRE_FIELD(top),
    WILDFIRE_FIELD(hasFuel), WILDFIRE_FIELD(isWater))
// clang-format on

/// The columns have no stored count, as the size gives it.
void serialize(Archive& archive, SweepResult& result) {
    archive(result.name, result.study, result.width, result.height, result.fuelStart,
            result.georeference, result.runs);
    if (!archive.isReading()) {
        for (const SweepColumn& column : result.columns)
            archive.write(column);
        return;
    }
    const Grid ground({result.width, result.height, 1});
    while (result.columns.size() < ground.cellCount())
        result.columns.push_back(archive.read<SweepColumn>());
}

namespace {

using namespace binary;

constexpr SectionType kSweepSection = {"sweep"};
constexpr SectionType kCoordinateSystemSection = {.tag = "crs", .isEssential = false};
constexpr SectionType kFuelSection = {.tag = "fuels", .isEssential = false};
constexpr ArchiveEncoding kSweepEncoding = {IntEncoding::NonNegative};

template <typename Measure>
Raster makeRaster(const SweepResult& result, const Measure& measure) {
    Raster raster = {result.name, result.width, result.height, {}, result.georeference};
    raster.values.reserve(result.columns.size());
    for (const SweepColumn& column : result.columns)
        raster.values.push_back(static_cast<float>(measure(column)));
    return raster;
}

bool hasCoordinateSystem(const std::optional<Georeference>& georeference) {
    return georeference && (!georeference->wkt.empty() || georeference->geoKeys != GeoKeys());
}

/// A part may lack the coordinate system, if its job had no .prj file.
std::optional<Georeference> mergeGeoreferences(std::optional<Georeference> first,
                                               std::optional<Georeference> second) {
    if (!hasCoordinateSystem(first))
        std::swap(first, second);
    if (first && second) {
        if (second->wkt.empty())
            second->wkt = first->wkt;
        // Equal keys can give different text with another version of PROJ.
        if (first->geoKeys != GeoKeys() && first->geoKeys == second->geoKeys)
            first->wkt = second->wkt = std::max(first->wkt, second->wkt);
        if (first->geoKeys == GeoKeys())
            first->geoKeys = second->geoKeys;
        second->geoKeys = first->geoKeys;
    }
    if (first != second)
        fail(ErrorCode::InvalidArgument, "they are of different sweeps: the coordinates differ");
    return first;
}

void validateResult(const SweepResult& result) {
    if (result.columnFuels.size() != (result.fuels.empty() ? 0 : result.columns.size()) ||
        (!result.fuels.empty() && std::ranges::max(result.columnFuels) >= result.fuels.size()))
        failDamaged("its fuels do not match its columns");
    if (std::ranges::adjacent_find(result.runs, std::greater_equal(), &SweepRun::number) !=
        result.runs.end())
        failDamaged("its runs are out of order");
    for (const SweepColumn& column : result.columns) {
        if (column.burns > result.runs.size())
            failDamaged("a column burns more often than there are runs");
    }
}

} // namespace

SweepResult merge(const SweepResult& first, const SweepResult& second) {
    if (first.study != second.study || first.columns.size() != second.columns.size())
        fail(ErrorCode::InvalidArgument,
             "they are of different sweeps: the map, seed, wind, rules, ticks or ignitions differ");
    SweepResult merged = first;
    merged.georeference = mergeGeoreferences(first.georeference, second.georeference);
    merged.name = std::min(first.name, second.name); // A job may rename its copy of the map.
    merged.runs.insert(merged.runs.end(), second.runs.begin(), second.runs.end());
    std::ranges::sort(merged.runs, {}, &SweepRun::number);
    const auto duplicate = std::ranges::adjacent_find(merged.runs, {}, &SweepRun::number);
    if (duplicate != merged.runs.end())
        fail(ErrorCode::InvalidArgument, "both hold run {}, which would count twice",
             duplicate->number);
    for (std::size_t index = 0; index < merged.columns.size(); ++index) {
        merged.columns[index].burns += second.columns[index].burns;
        merged.columns[index].arrivalSum += second.columns[index].arrivalSum;
    }
    return merged;
}

Raster burnProbability(const SweepResult& result) {
    const auto runs = static_cast<double>(std::max<std::size_t>(result.runs.size(), 1));
    return makeRaster(result, [&](const SweepColumn& column) { return column.burns / runs; });
}

Raster meanArrival(const SweepResult& result) {
    return makeRaster(result, [](const SweepColumn& column) {
        return column.burns > 0 ? static_cast<double>(column.arrivalSum) / column.burns
                                : std::numeric_limits<double>::quiet_NaN();
    });
}

std::vector<std::byte> encodeSweep(const SweepResult& result) {
    ContainerWriter container(FileKind::Sweep);
    container.add(kSweepSection, encodeValues(kSweepEncoding, result));
    if (const auto& georeference = result.georeference;
        georeference && hasCoordinateSystem(georeference))
        container.add(kCoordinateSystemSection,
                      encodeValues(kSweepEncoding, georeference->wkt, georeference->geoKeys));
    if (!result.columnFuels.empty())
        container.add(kFuelSection, encodeValues(kSweepEncoding, result.fuels, result.columnFuels));
    return container.finish();
}

SweepResult decodeSweep(const Source& source) {
    try {
        ContainerReader container(FileKind::Sweep, source.bytes);
        const Bytes content = container.take(kSweepSection).value_or(Bytes());
        container.requireEssentialsTaken();
        SweepResult result;
        decodeValues(kSweepEncoding, content, result);
        const std::optional<Bytes> system = container.take(kCoordinateSystemSection);
        if (auto& georeference = result.georeference; system && georeference)
            decodeValues(kSweepEncoding, *system, georeference->wkt, georeference->geoKeys);
        if (const std::optional<Bytes> fuels = container.take(kFuelSection))
            decodeValues(kSweepEncoding, *fuels, result.fuels, result.columnFuels);
        validateResult(result);
        return result;
    } catch (const Error& error) {
        fail(ErrorCode::BadFile, "{}: {}", source.name, error.what());
    }
}

} // namespace wildfire
