#include <wildfire/sand/material_file.hpp>

#include "formats/fields.hpp"
#include "sand/materials/symbols.hpp"

#include <algorithm>

namespace wildfire {
namespace {

using formats::quoteJson; // TOML reads JSON's strings.

std::string formatTomlKey(const std::string& name) {
    constexpr std::string_view kBare =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    return name.find_first_not_of(kBare) == std::string::npos ? name : quoteJson(name);
}

/// The keys and TOML values of an entry's fields, except its name.
template <HasFields Entry>
std::vector<std::pair<std::string_view, std::string>> formatFields(const Entry& entry) {
    std::vector<std::pair<std::string_view, std::string>> fields;
    const auto formatColour = [](SandColour colour) {
        return formatText("\"#{:02x}{:02x}{:02x}\"", colour[0], colour[1], colour[2]);
    };
    forEachLeafField(entry, [&]<typename Type>(const FieldInfo& field, const Type& value) {
        if constexpr (std::same_as<Type, char32_t>)
            fields.emplace_back(field.name, quoteJson(sand::toUtf8(value)));
        else if constexpr (std::convertible_to<SandColour, Type>)
            fields.emplace_back(field.name,
                                std::optional(value).transform(formatColour).value_or(""));
        else if (field.name != std::string_view("name"))
            fields.emplace_back(field.name, formats::formatValue(value, formats::TextSyntax::Toml));
    });
    return fields;
}

/// One line for each field that differs from `defaults`, or whose key is in `requiredKeys`.
template <HasFields Entry>
std::string formatEntry(const Entry& entry, const Entry& defaults = {},
                        const std::vector<std::string_view>& requiredKeys = {}) {
    const auto defaultFields = formatFields(defaults);
    std::string text;
    std::size_t index = 0;
    for (const auto& [key, value] : formatFields(entry)) {
        if (value != defaultFields[index++].second || std::ranges::count(requiredKeys, key) > 0)
            text += formatText("{} = {}\n", key, value);
    }
    return text;
}

} // namespace

std::string writeSandMaterials(const SandMaterials& materials) {
    materials.validate();
    std::string text = "# Sand materials for Wildfire. docs/sand.md explains every key.\n";
    std::vector<SandMaterial> defaults = SandMaterials::bare().materials;
    defaults.resize(materials.materials.size());
    for (std::size_t id = 0; id < defaults.size(); ++id) {
        const SandMaterial& material = materials.materials[id];
        std::vector<std::string_view> requiredKeys = {"colour"};
        if (id > kSandWall)
            requiredKeys.emplace_back("phase");
        if (material.phase != defaults[id].phase) // The reader's default density follows the phase.
            requiredKeys.emplace_back("density");
        text += formatText("\n[materials.{}]\n{}", formatTomlKey(material.name),
                           formatEntry(material, defaults[id], requiredKeys));
    }
    for (const SandClass& group : materials.classes)
        text += formatText("\n[classes.{}]\n{}", formatTomlKey(group.name),
                           formatEntry(group, {}, {"members"}));
    for (const SandReaction& reaction : materials.reactions)
        text += "\n[[reactions]]\n" + formatEntry(reaction);
    for (const SandPattern& pattern : materials.patterns)
        text += "\n[[patterns]]\n" + formatEntry(pattern);
    return text;
}

} // namespace wildfire
