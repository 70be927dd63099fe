#include "fire/levels/fuel_grid.hpp"

#include "base/checks.hpp"
#include "base/format.hpp"
#include "fire/levels/fuel_materials.hpp"
#include "fire/model/material_rules.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace wildfire::scene {
namespace {

/// The background value, and the no-data value of 8-bit rasters. Any table may redefine them.
constexpr std::array kImplicitRules = {
    MaterialRule{.first = 0, .last = 0, .kind = MaterialKind::Soil},
    MaterialRule{.first = 255, .last = 255, .kind = MaterialKind::Rock}};

constexpr const char* kFuelTableUsage =
    "--fuel-table anderson, scott-burgan, fbp, kitral or FILE.csv";

FuelTable getPreset(std::string_view name) {
    return FuelTable::findPreset(name).value_or(FuelTable());
}

std::vector<int> findUnlistedCodes(const CodeCounts& codes, const FuelTable& table,
                                   std::span<const MaterialRule> rules) {
    std::vector<int> unlisted;
    for (const auto& [code, count] : codes) {
        if (!resolveFuelCode(code, table, rules))
            unlisted.push_back(code);
    }
    return unlisted;
}

template <typename Codes>
std::string formatCodes(const Codes& codes) {
    constexpr int kMaxListedCount = 12;
    return formatJoined(codes | std::views::take(kMaxListedCount), ", ") +
           (std::ranges::ssize(codes) > kMaxListedCount ? ", ..." : "");
}

FuelTable selectTable(const Raster& fuels, const CodeCounts& codes,
                      std::span<const MaterialRule> rules) {
    std::vector<FuelTable> tables = findMatchingTables(codes, rules);
    if (tables.size() == 1)
        return std::move(tables.front());
    if (tables.empty())
        fail(ErrorCode::BadFile,
             "{}: no built-in table lists all of its fuel codes ({}); give {}, and --material "
             "CODE=KIND for codes that the table lacks",
             fuels.name, formatCodes(std::views::keys(codes)), kFuelTableUsage);
    fail(ErrorCode::BadFile, "{}: its fuel codes ({}) match several tables ({}); give {}",
         fuels.name, formatCodes(std::views::keys(codes)),
         formatJoined(std::views::transform(tables, &FuelTable::name), ", "), kFuelTableUsage);
}

/// Gives a fire material to each of the level's codes that has a model, unless a rule changed its
/// kind or named its material. Returns the materials' indices by code.
std::map<int, int> addFuelMaterials(const FuelTable& table, Level& level) {
    std::vector<FireMaterial> models;
    for (MaterialUse& use : level.materials) {
        const auto model = table.models.find(use.number);
        if (model == table.models.end() || !use.fireMaterial.empty() ||
            !getDefaultCell(use.kind).canBurn() ||
            use.kind != levels::findKindOfCode(table.rules, use.number))
            continue;
        use.fuelModel = model->second.name;
        if (!std::ranges::contains(models, use.fuelModel, &FireMaterial::name))
            models.push_back(makeFuelMaterial(model->second, use.kind));
    }
    const std::span<const FireMaterial> initial = level.map.fireMaterials.entries();
    std::vector materials(initial.begin(), initial.end());
    for (FireMaterial& model : models) {
        if (const std::optional<int> index = level.map.fireMaterials.findIndex(model.name))
            materials[*index] = std::move(model);
        else
            materials.push_back(std::move(model));
    }
    level.map.fireMaterials = FireMaterials(materials);
    std::map<int, int> indices;
    for (const MaterialUse& use : level.materials)
        indices[use.number] =
            level.map.fireMaterials
                .findIndex(use.fireMaterial.empty() ? use.fuelModel : use.fireMaterial)
                .value_or(0);
    return indices;
}

} // namespace

bool isMissingCode(float value) {
    return std::isnan(value) || value == -1 || value == -127 || value == -128;
}

CodeCounts countFuelCodes(const Raster& fuels) {
    CodeCounts counts;
    for (std::size_t square = 0; square < fuels.values.size(); ++square) {
        const float code = fuels.values[square];
        if (isMissingCode(code))
            continue;
        if (code != std::floor(code) || code < 0 || code > levels::kMaxFuelCode)
            fail(ErrorCode::BadFile,
                 "{}: row {}, column {}: {} is no fuel code, which is a whole number from 0 to {}; "
                 "is this the elevation?",
                 fuels.name, fuels.height - square / fuels.width, square % fuels.width + 1, code,
                 levels::kMaxFuelCode);
        ++counts[static_cast<int>(code)];
        if (counts.size() > levels::kMaxFuelCodeCount)
            fail(ErrorCode::BadFile, "{}: it has more than the limit of {} fuel codes", fuels.name,
                 levels::kMaxFuelCodeCount);
    }
    return counts;
}

FuelTable makeCombinedUsTable() {
    FuelTable table = getPreset("anderson");
    FuelTable other = getPreset("scott-burgan");
    table.name += " with " + other.name;
    std::ranges::copy(other.rules, std::back_inserter(table.rules));
    table.models.merge(other.models);
    return table;
}

std::optional<MaterialKind> resolveFuelCode(int code, const FuelTable& table,
                                            std::span<const MaterialRule> rules) {
    return levels::findKindOfCode(rules, code)
        .or_else([&] { return levels::findKindOfCode(table.rules, code); })
        .or_else([&] { return levels::findKindOfCode(kImplicitRules, code); });
}

std::vector<FuelTable> findMatchingTables(const CodeCounts& codes,
                                          std::span<const MaterialRule> rules) {
    const auto lacksCodes = [&](const FuelTable& table) {
        return !findUnlistedCodes(codes, table, rules).empty();
    };
    for (const char* name : {"anderson", "scott-burgan"}) {
        if (!lacksCodes(getPreset(name)))
            return {getPreset(name)};
    }
    std::vector tables = {getPreset("fbp"), getPreset("kitral"), makeCombinedUsTable()};
    std::erase_if(tables, lacksCodes);
    return tables;
}

void requireSameExtent(const Raster& fuels, const Raster& elevation) {
    validate(fuels);
    if (fuels.width != elevation.width || fuels.height != elevation.height)
        fail(ErrorCode::BadFile, "{}: it has {}x{} squares, and {} has {}x{}", fuels.name,
             fuels.width, fuels.height, elevation.name, elevation.width, elevation.height);
    if (!fuels.georeference || !elevation.georeference)
        return;
    const Georeference& own = *fuels.georeference;
    const Georeference& other = *elevation.georeference;
    const double east =
        std::abs(own.west - other.west) + fuels.width * std::abs(own.cellWidth - other.cellWidth);
    const double north = std::abs(own.south - other.south) +
                         fuels.height * std::abs(own.cellHeight - other.cellHeight);
    if (east > other.cellWidth || north > other.cellHeight)
        fail(ErrorCode::BadFile,
             "{}: it starts at {}, {} with squares of {}, and {} at {}, {} with squares of {}; "
             "they must cover the same ground",
             fuels.name, own.west, own.south, own.cellWidth, elevation.name, other.west,
             other.south, other.cellWidth);
}

GroundCover readFuels(const Raster& fuels, const LandscapeSettings& settings, Level& level) {
    const CodeCounts codes = countFuelCodes(fuels);
    const FuelTable table =
        settings.fuelTable ? *settings.fuelTable : selectTable(fuels, codes, settings.materials);
    if (const std::vector unlisted = findUnlistedCodes(codes, table, settings.materials);
        !unlisted.empty())
        fail(ErrorCode::BadFile,
             "{}: the fuel table {} lacks some of its codes ({}); give another --fuel-table, or "
             "--material {}=KIND",
             fuels.name, table.name, formatCodes(unlisted), unlisted.front());
    if (!settings.fuelTable)
        level.notices.push_back(
            formatText("{}{} match the table {}", kFuelTableNoticePrefix, fuels.name, table.name));

    std::map<int, MaterialKind> kindOfCode;
    for (const auto& [code, count] : codes) {
        const MaterialKind kind =
            resolveFuelCode(code, table, settings.materials).value_or(MaterialKind::Rock);
        requireRange("a fuel code's kind", static_cast<int>(kind), 0,
                     static_cast<int>(MaterialKind::Path));
        kindOfCode[code] = kind;
        level.materials.push_back({.number = code, .count = count, .kind = kind});
    }
    levels::applyRules(settings.materials, "fuel code", level);
    // A named material replaces a cover of grass, since its own kind may be one that does not burn.
    for (const MaterialUse& use : level.materials) {
        if (settings.rules.materialSpread && !use.fireMaterial.empty())
            kindOfCode[use.number] = MaterialKind::Grass;
    }

    GroundCover cover;
    cover.kinds.reserve(fuels.values.size());
    for (const float code : fuels.values)
        cover.kinds.push_back(isMissingCode(code) ? MaterialKind::Rock
                                                  : kindOfCode.at(static_cast<int>(code)));
    if (settings.rules.materialSpread) {
        const std::map<int, int> indices = addFuelMaterials(table, level);
        cover.fuelModels.reserve(fuels.values.size());
        for (const float code : fuels.values)
            cover.fuelModels.push_back(static_cast<std::uint8_t>(
                isMissingCode(code) ? 0 : indices.at(static_cast<int>(code))));
    }
    return cover;
}

} // namespace wildfire::scene
