// Reads a CSV lookup table of fuel codes, as Prometheus, Cell2Fire and LANDFIRE distribute them.
#include <wildfire/level.hpp>

#include "base/checks.hpp"
#include "fire/model/material_rules.hpp"
#include "formats/csv.hpp"
#include "formats/names.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace wildfire {
namespace fueltable {
namespace {

using formats::CsvField;
using formats::CsvRow;

// The header names of each column, in order of preference.
constexpr auto kCodeHeaders = std::to_array<std::string_view>({"grid_value", "code", "value"});
constexpr auto kTypeHeaders =
    std::to_array<std::string_view>({"kind", "material", "fuel_type", "fbfm40", "fbfm13"});
constexpr auto kDescriptionHeaders =
    std::to_array<std::string_view>({"descriptive_name", "description", "name"});

/// Fuel models that are named by `prefix` and a number n, and have the code `baseCode + n` in the
/// built-in table `preset`.
struct ModelFamily {
    std::string_view prefix;
    std::string_view preset;
    int baseCode;
    int maxNumber;
};

/// The base code of the FBP mixedwoods, whose codes are irregular.
constexpr int kMixedwoodFamily = -1;

constexpr auto kModelFamilies = std::to_array<ModelFamily>({
    {"fm", "anderson", 0, 13},
    {"fbfm", "anderson", 0, 13},
    {"nb", "scott-burgan", 90, 9},
    {"gr", "scott-burgan", 100, 9},
    {"gs", "scott-burgan", 120, 4},
    {"sh", "scott-burgan", 140, 9},
    {"tu", "scott-burgan", 160, 5},
    {"tl", "scott-burgan", 180, 9},
    {"sb", "scott-burgan", 200, 4},
    {"c", "fbp", 0, 7},
    {"d", "fbp", 10, 2},
    {"s", "fbp", 20, 3},
    {"o", "fbp", 30, 1},
    {"m", "fbp", kMixedwoodFamily, 4},
    {"pch", "kitral", 0, 5},
    {"mt", "kitral", 5, 8},
    {"bn", "kitral", 13, 5},
    {"pl", "kitral", 18, 11},
    {"dx", "kitral", 29, 2},
    {"sv", "kitral", 31, 3},
});

/// Classes without fuel, by their folded names.
constexpr auto kNonFuelClasses = std::to_array<std::pair<std::string_view, MaterialKind>>({
    {"nonfuel", MaterialKind::Rock},
    {"nf", MaterialKind::Rock},
    {"barren", MaterialKind::Rock},
    {"urban", MaterialKind::Path},
    {"snow/ice", MaterialKind::Soil},
    {"agriculture", MaterialKind::Soil},
});

std::optional<std::size_t> findColumn(const CsvRow& header, formats::Names names) {
    for (const std::string_view name : names) {
        for (std::size_t column = 0; column < header.fields.size(); ++column) {
            if (formats::namesMatch(header.fields[column].text, name))
                return column;
        }
    }
    return std::nullopt;
}

/// `suffix` follows the number in a folded name, such as "b" in "o1b" or "(25pc)" in "m1(25pc)".
int getPresetCode(const ModelFamily& family, int number, std::string_view suffix) {
    constexpr std::array kMixedwoodCodes = {40, 50, 70, 80};
    if (family.baseCode != kMixedwoodFamily)
        return family.baseCode + number + (family.prefix == "o" && suffix.starts_with('b') ? 1 : 0);
    const int code = kMixedwoodCodes.at(number - 1);
    suffix = suffix.contains('(') ? suffix.substr(suffix.find('(') + 1) : "";
    const std::optional<double> percent =
        formats::parseNumber(suffix.substr(0, suffix.find_first_not_of("0123456789")));
    return percent ? 10 * code + static_cast<int>(std::min(*percent, 99.0)) : code;
}

class TableParser {
public:
    explicit TableParser(const Source& source) : reader_(source), table_{source.name} {}

    FuelTable parse() && {
        const std::optional<CsvRow> header = reader_.findHeader([](const CsvRow& row) {
            return findColumn(row, kCodeHeaders) && findColumn(row, kTypeHeaders);
        });
        if (!header)
            fail(ErrorCode::BadFile,
                 "{}: no header row has both a code column ({}) and a type column ({})",
                 table_.name, formats::formatAlternatives(kCodeHeaders),
                 formats::formatAlternatives(kTypeHeaders));
        codeColumn_ = findColumn(*header, kCodeHeaders).value_or(0);
        typeColumn_ = findColumn(*header, kTypeHeaders).value_or(0);
        descriptionColumn_ = findColumn(*header, kDescriptionHeaders);
        while (const std::optional<CsvRow> row = reader_.readRow())
            addRow(*row);
        if (kindOfCode_.empty())
            reader_.failAt(header->fields.front(), "no fuel code follows the header");

        // The lookup table distributed with Kitral grids omits their three non-vegetated models.
        if (presets_.contains("kitral"))
            table_.rules.push_back({.first = 32, .last = 34, .kind = MaterialKind::Soil});
        for (const auto& [code, kind] : kindOfCode_)
            table_.rules.push_back({.first = code, .last = code, .kind = kind});
        return std::move(table_);
    }

private:
    void addRow(const CsvRow& row) {
        if (const std::size_t count = std::max(codeColumn_, typeColumn_) + 1;
            row.fields.size() < count)
            reader_.failAt(row.fields.back(),
                           formatText("the row has {} fields, expected at least {}",
                                      row.fields.size(), count));
        const CsvField& field = row.fields[codeColumn_];
        const std::optional<double> code = reader_.parseNumber(field);
        if (!code || *code != std::floor(*code) || *code > levels::kMaxFuelCode)
            reader_.failAt(field,
                           formatText("the fuel code is \"{}\", expected an integer up to {}",
                                      formats::abbreviate(field.text), levels::kMaxFuelCode));
        if (*code < 0) // LANDFIRE lists its no-data value, -9999.
            return;
        const MaterialKind kind = parseKind(row, static_cast<int>(*code));
        if (kindOfCode_.emplace(static_cast<int>(*code), kind).first->second != kind)
            reader_.failAt(field, formatText("fuel code {} is listed twice, with different types",
                                             field.text));
        if (kindOfCode_.size() > levels::kMaxFuelCodeCount)
            reader_.failAt(field, formatText("the table has more than the limit of {} fuel codes",
                                             levels::kMaxFuelCodeCount));
    }

    MaterialKind parseKind(const CsvRow& row, int code) {
        const CsvField& field = row.fields[typeColumn_];
        const std::string type = formats::foldName(field.text);
        for (const auto& [name, kind] : kNonFuelClasses) {
            if (type == name)
                return refineNonFuel(row).value_or(kind);
        }
        if (const std::optional<MaterialKind> kind = addModel(type, code))
            return *kind;
        try {
            return parseMaterialRule("0", field.text).kind;
        } catch (const Error&) {
            reader_.failAt(field, formatText("the fuel type is \"{}\", expected a fuel model such "
                                             "as C-2, PCH1, GR2 or FM4, Non-fuel, or a material "
                                             "such as grass, brush, foliage, water or rock",
                                             formats::abbreviate(field.text)));
        }
    }

    /// Only the description distinguishes water from other non-fuel.
    std::optional<MaterialKind> refineNonFuel(const CsvRow& row) const {
        if (!descriptionColumn_ || *descriptionColumn_ >= row.fields.size())
            return std::nullopt;
        const std::string description = formats::foldName(row.fields[*descriptionColumn_].text);
        if (description.contains("water") || description.contains("agua"))
            return MaterialKind::Water;
        if (description.starts_with("vegetated"))
            return MaterialKind::Soil;
        return std::nullopt;
    }

    /// `type` is a folded name such as "gr2", "o1a" or "m1(05pc)". Returns its kind, if it
    /// names a fuel model.
    std::optional<MaterialKind> addModel(std::string_view type, int code) {
        constexpr std::string_view kDigits = "0123456789";
        const std::string_view prefix = type.substr(0, type.find_first_of(kDigits));
        const std::string_view rest = type.substr(prefix.size());
        const std::string_view digits = rest.substr(0, rest.find_first_not_of(kDigits));
        const double number = formats::parseNumber(digits).value_or(0);
        for (const ModelFamily& family : kModelFamilies) {
            if (family.prefix != prefix || number < 1 || number > family.maxNumber)
                continue;
            FuelTable& preset = presets_[family.preset];
            if (preset.rules.empty())
                preset = FuelTable::findPreset(family.preset).value_or(FuelTable());
            const int presetCode =
                getPresetCode(family, static_cast<int>(number), rest.substr(digits.size()));
            if (preset.models.contains(presetCode))
                table_.models[code] = preset.models.at(presetCode);
            return levels::findKindOfCode(preset.rules, presetCode);
        }
        return std::nullopt;
    }

    formats::CsvReader reader_;
    FuelTable table_;
    std::size_t codeColumn_ = 0;
    std::size_t typeColumn_ = 0;
    std::optional<std::size_t> descriptionColumn_;
    std::map<int, MaterialKind> kindOfCode_;
    std::map<std::string_view, FuelTable> presets_; ///< Those whose models a row has named.
};

} // namespace
} // namespace fueltable

FuelTable readFuelTable(const Source& source) {
    return fueltable::TableParser(source).parse();
}

} // namespace wildfire
