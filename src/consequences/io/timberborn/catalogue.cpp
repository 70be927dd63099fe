#include "consequences/io/timberborn/catalogue.hpp"

#include "formats/fields.hpp"

#include <algorithm>
#include <array>

namespace wildfire::timberborn {
namespace {

using formats::Value;
using formats::ValueKind;

constexpr unsigned char kBuiltIn[] = {
#include "catalogue.toml.inc"
};

constexpr int kMaxFootprintSide = 32; ///< Of a footprint, in cells.

constexpr std::array<std::string_view, 8> kKeys = {
    "class", "footprint", "heights", "mastHeight", "crown", "fuel", "flammability", "heatLoss"};

constexpr Cell kCrop = cells::kBrush.withFuel(6);
constexpr Size kGrownTree = {3, 3, 5};

void readHeights(Value rows, Template& entry) {
    std::vector<int> heights;
    std::size_t width = 0;
    rows.forEachItem([&](Value row) {
        width = heights.empty() ? row.size() : width;
        row.requireSize(width, "as many as the first row");
        if (width < 1 || width > kMaxFootprintSide || rows.size() > kMaxFootprintSide)
            rows.fail("must have 1 to " + std::to_string(kMaxFootprintSide) + " rows and columns");
        row.forEachItem(
            [&](Value height) { heights.push_back(height.smallInteger(0, kMaxFootprintSide)); });
    });
    if (heights.empty())
        rows.fail("has no rows");
    entry.footprint = {static_cast<int>(width), static_cast<int>(rows.size()),
                       std::ranges::max(heights)};
    entry.heights = std::move(heights);
}

void readShape(Value table, Template& entry) {
    const std::optional<Value> footprint = table.find("footprint");
    if (footprint) {
        formats::readValue(*footprint, entry.footprint, {1, kMaxFootprintSide});
        entry.heights.clear();
        entry.mastHeight = 0;
    }
    if (const std::optional<Value> heights = table.find("heights")) {
        if (footprint || entry.entityClass == EntityClass::Tree)
            heights->fail("replaces a footprint, and is not for trees");
        readHeights(*heights, entry);
        entry.mastHeight = 0;
    }
    if (const std::optional<Value> mastHeight = table.find("mastHeight"))
        entry.mastHeight = mastHeight->smallInteger(0, entry.footprint.depth);
    if (const std::optional<Value> crown = table.find("crown"))
        formats::readValue(*crown, entry.crown);
}

Cell readFuel(Value table, Cell cell) {
    CellFields fields = cell.fields();
    const auto read = [&](std::string_view key, int& field, int max) {
        if (const std::optional<Value> value = table.find(key))
            field = value->smallInteger(0, max);
    };
    read("fuel", fields.fuel, shared::kFuelMax);
    read("flammability", fields.flammability, shared::kFlammabilityMax);
    read("heatLoss", fields.heatLoss, shared::kHeatLossMax);
    return Cell(fields);
}

/// Whether it holds tables and nothing else, as `Lodge` does after `[Lodge.Folktails]`.
bool holdsOnlyTables(Value table) {
    int tables = 0;
    int others = 0;
    table.forEachMember(
        [&](Value member) { ++(member.kind() == ValueKind::Object ? tables : others); });
    return tables > 0 && others == 0;
}

} // namespace

Template makeDefaultTemplate(EntityClass entityClass) {
    const auto makeTemplate = [&](Cell cell, MaterialKind kind, Size footprint = {}) {
        return Template{
            .entityClass = entityClass, .footprint = footprint, .cell = cell, .kind = kind};
    };
    switch (entityClass) {
    case EntityClass::Tree:
        return makeTemplate(cells::kTimber, MaterialKind::Trunk, kGrownTree);
    case EntityClass::Bush:
        return makeTemplate(cells::kBrush, MaterialKind::Brush);
    case EntityClass::Crop:
        return makeTemplate(kCrop, MaterialKind::Crop);
    case EntityClass::Building:
        return makeTemplate(cells::kBuilding, MaterialKind::Building);
    case EntityClass::Path:
        return makeTemplate(cells::kBare, MaterialKind::Path);
    case EntityClass::Rock:
        return makeTemplate(cells::kBare, MaterialKind::Rock);
    case EntityClass::Creature:
    case EntityClass::Marker:
        break;
    }
    return makeTemplate(cells::kAir, MaterialKind::Air);
}

Catalogue::Catalogue() {
    addFile({std::as_bytes(std::span(kBuiltIn)), "the built-in catalogue"});
}

Catalogue::Catalogue(std::span<const Source> files) {
    static const Catalogue kParsedOnce;
    templates_ = kParsedOnce.templates_;
    for (const Source& file : files)
        addFile(file);
}

const Template* Catalogue::find(std::string_view name) const {
    auto found = templates_.find(formats::foldName(name));
    if (found == templates_.end())
        found = templates_.find(formats::foldName(name.substr(0, name.rfind('.'))));
    return found != templates_.end() ? &found->second : nullptr;
}

void Catalogue::addFile(const Source& file) {
    const formats::Document document = formats::parseToml(file);
    document.root().forEachMember([&](Value entry) { addEntry(std::string(entry.key()), entry); });
}

void Catalogue::addEntry(const std::string& name, Value table) {
    if (holdsOnlyTables(table)) {
        table.forEachMember(
            [&](Value inner) { addEntry(name + "." + std::string(inner.key()), inner); });
        return;
    }
    table.rejectOtherKeys(kKeys);

    // An entry for a listed template changes only the keys that it gives.
    const Template* listed = find(name);
    Template entry = listed != nullptr ? *listed : Template{};
    if (listed == nullptr || table.find("class")) {
        EntityClass entityClass = {};
        formats::readValue(table.at("class"), entityClass);
        if (entityClass != entry.entityClass)
            entry = makeDefaultTemplate(entityClass);
    }
    readShape(table, entry);
    entry.cell = readFuel(table, entry.cell);
    templates_[formats::foldName(name)] = std::move(entry);
}

} // namespace wildfire::timberborn
