#include <wildfire/level.hpp>

#include "base/fields.hpp"
#include "formats/names.hpp"

#include <charconv>

namespace wildfire {
namespace {

std::optional<int> parseUnsigned(std::string_view text, int base) {
    int number = 0;
    const char* begin = std::to_address(text.begin());
    const auto [end, error] = std::from_chars(begin, begin + text.size(), number, base);
    if (error != std::errc() || end != begin + text.size() || number < 0)
        return std::nullopt;
    return number;
}

std::size_t getMaterialNameIndex(std::string_view name, formats::Names names) {
    const std::optional<std::size_t> index = formats::findName(name, names);
    if (!index)
        fail(ErrorCode::InvalidArgument, "\"{}\" is no material; choose {}", name,
             formats::formatAlternatives(names));
    return *index;
}

MaterialKind parseMaterialKind(std::string_view name) {
    return static_cast<MaterialKind>(getMaterialNameIndex(name, kEnumNames<MaterialKind>));
}

} // namespace

MaterialRule parseMaterialRule(std::string_view key, std::string_view kind) {
    constexpr std::size_t kColourLength = std::string_view("#64cc00").size();
    if (key.starts_with('#') && key.size() == kColourLength) {
        if (const std::optional<int> colour = parseUnsigned(key.substr(1), 16))
            return {.colour = colour, .kind = parseMaterialKind(kind)};
    }
    const std::size_t dash = key.find('-');
    const std::optional<int> first = parseUnsigned(key.substr(0, dash), 10);
    const std::optional<int> last =
        dash == std::string_view::npos ? first : parseUnsigned(key.substr(dash + 1), 10);
    if (!first || !last || *last < *first)
        fail(ErrorCode::InvalidArgument,
             "\"{}\" must be a number, a range such as 101-109 or a colour such as #64cc00", key);
    return {.first = *first, .last = *last, .kind = parseMaterialKind(kind)};
}

MaterialRule parseMaterialRule(std::string_view key, std::string_view name,
                               const FireMaterials& materials) {
    const auto& kindNames = kEnumNames<MaterialKind>;
    std::vector<std::string_view> names(kindNames.begin(), kindNames.end());
    for (const FireMaterial& material : materials.entries()) {
        if (!formats::findName(material.name, kindNames))
            names.emplace_back(material.name);
    }
    const std::size_t index = getMaterialNameIndex(name, names);
    if (index < kindNames.size())
        return parseMaterialRule(key, name);
    MaterialRule rule =
        parseMaterialRule(key, toString(materials.at(materials.getIndex(names[index])).kind));
    rule.fireMaterial = names[index];
    return rule;
}

} // namespace wildfire
