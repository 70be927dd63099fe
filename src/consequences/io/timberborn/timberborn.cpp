#include <wildfire/timberborn.hpp>

#include "base/checks.hpp"
#include "consequences/io/timberborn/rasterize.hpp"
#include "formats/zip.hpp"

#include <algorithm>
#include <cmath>

namespace wildfire {
namespace {

using namespace timberborn;
using formats::Value;

constexpr int kGameDepth = 32;
constexpr int kNeverMoist = 17;

// Limits on world.json, which bound the memory that a small archive can claim.
constexpr std::size_t kMaxBytes = 256 * kMebibyte;
constexpr std::size_t kMaxValues = std::size_t{1} << 25U;

void validate(const TimberbornSettings& settings) {
    if (!settings.groundCover.terrain())
        fail(ErrorCode::InvalidArgument, "groundCover must be solid; for none, use cells::kBare");
    requireRange("dampMoisture", settings.dampMoisture, 1, kNeverMoist);
    requireRange("wetMoisture", settings.wetMoisture, 1, kNeverMoist);
    requireRange("tallestCoveredStep", settings.tallestCoveredStep, 0, kMaxLayers);
}

formats::Document parseWorld(const Source& source) {
    if (isTimberbornJson(source)) {
        checkFileSize(source.name, source.bytes.size(), kMaxBytes);
        return formats::parseJson(source, {.maxValues = kMaxValues});
    }
    const std::vector<std::byte> bytes = formats::unzip(source, "world.json", kMaxBytes);
    return formats::parseJson({bytes, source.name + ": world.json"}, {.maxValues = kMaxValues});
}

/// The game's direction is not of length 1, and its strength is 0 to 1.
Wind readWind(Value singletons) {
    const std::optional<Value> strength = singletons.follow({"WindService", "WindStrength"});
    const std::optional<Value> direction = singletons.follow({"WindService", "WindDirection"});
    if (!strength || !direction)
        return {};
    const double x = direction->at("X").number();
    const double y = direction->at("Y").number();
    const double length = std::sqrt(x * x + y * y);
    if (!std::isnormal(length))
        return {};
    const double speed = std::clamp(strength->number(), 0.0, 1.0);
    return {static_cast<float>(x / length * speed), static_cast<float>(y / length * speed)};
}

int computeDepth(const Land& land, std::span<const timberborn::Entity> entities) {
    int depth = std::max(kGameDepth, land.grid.depth());
    for (const timberborn::Pool& pool : land.pools)
        depth = std::max(depth, pool.bottom.z + pool.depth);
    for (const timberborn::Entity& entity : entities)
        depth = std::max(depth, entity.origin.z + getHeight(entity));
    return depth;
}

} // namespace

bool isTimberbornJson(const Source& source) {
    constexpr std::size_t kPrefixSize = 4096;
    // Dropping zero bytes along with whitespace makes the keys match in UTF-16 and UTF-32 too.
    std::string prefix;
    for (const std::byte byte : source.bytes.first(std::min(source.bytes.size(), kPrefixSize))) {
        if (byte > std::byte{' '})
            prefix += static_cast<char>(byte);
    }
    return !prefix.starts_with("PK") && !prefix.contains(R"("formatVersion":)") &&
           (prefix.contains(R"("Singletons":)") || prefix.contains(R"("Entities":)"));
}

TimberbornWorld readTimberborn(const Source& source, const TimberbornSettings& settings) {
    validate(settings);
    const Catalogue catalogue(settings.catalogues);
    const formats::Document document = parseWorld(source);
    const Value root = document.root();
    const Value singletons = root.at("Singletons");

    TimberbornReport report;
    const std::optional<Value> version = root.find("GameVersion");
    report.gameVersion = version ? version->string() : "unknown";

    const Land land = readLand(singletons, report.gameVersion);
    report.solidVoxels = static_cast<std::uint32_t>(std::ranges::count(land.voxels, 1));

    Size size = {land.grid.width(), land.grid.height(), kMaxLayers};
    Population population;
    if (const std::optional<Value> list = root.find("Entities"))
        population = readEntities(*list, catalogue, size, report);
    const std::vector<timberborn::Entity>& entities = population.entities;
    size.depth = computeDepth(land, entities);
    requireCellLimit(size, singletons.at("MapSize"));

    FireMap map(size);
    map.name = formats::getFileStem(source.name);
    map.wind = readWind(singletons);
    rasterizeLand(land, map);
    rasterizePaths(entities, map);
    rasterizeCover(land, settings, map);
    rasterizeEntities(entities, map);

    report.hydrology = {listWaterSources(population), land.exactPools, listWeirs(entities), true};
    Settlement settlement = makeSettlement(std::move(population), map);
    if (const std::optional<Value> faction = singletons.follow({"FactionService", "Id"}))
        settlement.faction = faction->string();
    return {std::move(map), std::move(report), std::move(settlement)};
}

} // namespace wildfire
