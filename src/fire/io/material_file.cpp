#include "fire/io/material_file.hpp"

#include "formats/fields.hpp"

#include <wildfire/import.hpp>

#include <algorithm>

namespace wildfire {
namespace {

using formats::Value;

constexpr std::string_view kMaterialsKey = "fireMaterials";
constexpr std::string_view kNoColour = "none";
constexpr std::string_view kAirProduct = "air";

std::vector<std::string_view> listMaterialNames(std::span<const FireMaterial> materials) {
    std::vector<std::string_view> names;
    for (const FireMaterial& material : materials)
        names.emplace_back(material.name);
    return names;
}

std::optional<int> readMaterialColour(Value value) {
    if (value.kind() == formats::ValueKind::Number)
        return value.smallInteger(0, 0xffffff);
    if (value.kind() == formats::ValueKind::String &&
        formats::namesMatch(value.string(), kNoColour))
        return std::nullopt;
    return formats::readColour(value);
}

/// A new material that has neither `base` nor `kind` must not resemble a built-in one.
void rejectMisspeltName(Value entry) {
    if (entry.find("base") || entry.find("kind"))
        return;
    const FireMaterials builtIn;
    const std::string name = formats::foldName(entry.key());
    for (const FireMaterial& material : builtIn.entries()) {
        // Two swapped letters are at distance 2.
        const std::size_t maxDistance = std::ranges::is_permutation(name, material.name) ? 2 : 1;
        if (formats::getEditDistance(name, material.name) <= maxDistance)
            entry.fail(formatText("is an unknown material; did you mean \"{}\"? To add a new one "
                                  "of this name, give it a `base` or a `kind`",
                                  material.name));
    }
}

/// `becomes` is resolved once all entries are known.
void readMaterialEntry(Value table, std::span<const FireMaterial> known, FireMaterial& material) {
    std::vector<std::string_view> keys = {"base", "color"};
    forEachField<FireMaterial>([&](const FieldInfo& field) { keys.emplace_back(field.name); });
    std::erase(keys, "name");
    table.rejectOtherKeys(keys);

    if (const std::optional<Value> base = table.find("base")) {
        std::string name = material.name;
        material = known[base->choice(listMaterialNames(known))];
        material.name = std::move(name);
    }
    forEachField(material, [&]<typename Member>(const FieldInfo& field, Member& member) {
        if constexpr (std::same_as<Member, std::optional<int>>) {
            for (const char* key : {field.name, "color"}) {
                if (const std::optional<Value> value = table.find(key))
                    member = readMaterialColour(*value);
            }
        } else if (const std::optional<Value> value = table.find(field.name)) {
            formats::readValue(*value, member, field.range);
        }
    });
    formats::callWithLocation(table, [&] {
        FireMaterial alone = material;
        alone.becomes.clear();
        return FireMaterials({&alone, 1});
    });
}

std::string formatMaterialEntry(const FireMaterial& material) {
    const bool isBareKey =
        material.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
    std::string text = formatText("\n[{}.{}]\n", kMaterialsKey,
                                  isBareKey ? material.name : formats::quoteJson(material.name));
    forEachField(material, [&]<typename Member>(const FieldInfo& field, const Member& member) {
        if constexpr (std::same_as<Member, std::optional<int>>)
            text += formatText("{} = \"{}\"\n", field.name,
                               member ? formatText("#{:06x}", *member) : std::string(kNoColour));
        else if (std::string_view(field.name) != "name")
            text += formatText("{} = {}\n", field.name,
                               formats::formatValue(member, formats::TextSyntax::Toml));
    });
    return text;
}

} // namespace

FireMaterials formats::readFireMaterialsTable(Value table, const FireMaterials& base) {
    std::vector<FireMaterial> materials(base.entries().begin(), base.entries().end());
    std::vector<std::pair<std::size_t, Value>> entries;
    table.forEachMember([&](Value entry) {
        const std::size_t index =
            findName(entry.key(), listMaterialNames(materials)).value_or(materials.size());
        if (index == FireMaterials::kMaxCount)
            entry.fail(
                formatText("exceeds the limit of {} fire materials, including the built-in ones",
                           FireMaterials::kMaxCount));
        if (std::ranges::count(entries, index, &decltype(entries)::value_type::first) > 0)
            entry.fail(formatText("defines \"{}\" a second time", materials[index].name));
        if (namesMatch(entry.key(), kAirProduct))
            entry.fail("cannot be defined, since `becomes` uses that name");
        if (index == materials.size()) {
            rejectMisspeltName(entry);
            materials.push_back({.name = std::string(entry.key())});
        }
        readMaterialEntry(entry, materials, materials[index]);
        entries.emplace_back(index, entry);
    });

    std::vector<std::string_view> products = listMaterialNames(materials);
    products.push_back(kAirProduct);
    for (FireMaterial& material : materials) {
        if (const std::optional<std::size_t> index = findName(material.becomes, products))
            material.becomes = products[*index];
    }
    for (const auto& [index, entry] : entries) {
        if (const auto product = entry.find("becomes"); product && !product->string().empty())
            product->choice(products);
    }
    return callWithLocation(table, [&] { return FireMaterials(materials); });
}

FireChange formats::readMaterialChange(Value name, const FireMaterials& materials) {
    std::vector<std::string_view> names = listMaterialNames(materials.entries());
    for (const std::string_view kindName : kEnumNames<MaterialKind>) {
        if (!materials.findIndex(kindName))
            names.push_back(kindName);
    }
    const auto index = static_cast<int>(name.choice(names));
    if (index < materials.size())
        return {.setCell = materials.getCell(index), .setMaterial = materials.getMaterial(index)};
    const auto kind = static_cast<MaterialKind>(name.choice(kEnumNames<MaterialKind>));
    return {.setCell = getDefaultCell(kind), .setMaterial = Material({.kind = kind})};
}

FireMaterials readFireMaterials(const Source& source, const FireMaterials& base) {
    const formats::Document document = formats::parseToml(source);
    const Value root = document.root();
    root.forEachMember([](Value member) {
        if (!formats::namesMatch(member.key(), kMaterialsKey))
            member.fail(
                formatText("is an unknown key; each material is a table [{}.NAME]", kMaterialsKey));
    });
    return formats::readFireMaterialsTable(root.at(kMaterialsKey), base);
}

std::string writeFireMaterials(const FireMaterials& materials) {
    std::string text = "# Fire materials for Wildfire's natural rules. A table changes the "
                       "material of its name, or\n"
                       "# adds one. A key that is left out keeps its value, or takes it from "
                       "`base`: the name of an\n"
                       "# earlier material.\n#\n";
    forEachField<FireMaterial>([&](const FieldInfo& field) {
        const std::string_view name = field.name;
        if (name == "colour")
            text += formatText("# {:<13} \"#rrggbb\", or \"{}\" for the kind's\n", name, kNoColour);
        else if (field.range.isBounded())
            text += formatText("# {:<13} {} to {}{}: {}\n", name, field.range.min, field.range.max,
                               std::string_view(field.unit) == "%" ? " percent" : "", field.help);
        else if (name != "name")
            text += formatText("# {:<13} {}\n", name, field.help);
    });
    for (const FireMaterial& material : materials.entries())
        text += formatMaterialEntry(material);
    return text;
}

} // namespace wildfire
