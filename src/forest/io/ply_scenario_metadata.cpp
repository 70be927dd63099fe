#include "forest/io/ply_scenario_metadata.hpp"

#include "base/fields.hpp"

#include <algorithm>

namespace wildfire::formats {
namespace {

constexpr std::size_t kMaxPlyIgnitions = 65'536;

/// Each key, and the field of ForestSettings that follows it on the line.
constexpr auto kSettingKeys = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"seed", "seed"},
    {"wind", "wind"},
    {"temperature", "ambientTemperature"},
    {"time-step", "timeStep"},
    {"air", "air"},
});

constexpr auto kPhysicsFields = listFields<ForestPhysics, float>([](auto field) { return field; });

/// A struct is one token per number, in table order. No integer is negative.
template <typename Type>
void readTokens(Tokenizer& tokens, const std::string& name, FieldRange range, Type& value) {
    if constexpr (HasFields<Type>) {
        forEachLeafField(value, [&](const FieldInfo& field, auto& member) {
            readTokens(tokens, name + "." + field.name, field.range, member);
        });
    } else if constexpr (std::integral<Type>) {
        const double max = std::min<double>(range.max, std::numeric_limits<Type>::max());
        value = static_cast<Type>(tokens.integer(name, 0, static_cast<std::int64_t>(max)));
    } else {
        value = tokens.number(name, static_cast<float>(range.min), static_cast<float>(range.max));
    }
}

template <typename Type>
std::string formatComment(std::string_view key, const Type& value) {
    std::string line = formatText("comment wildfire {}", key);
    if constexpr (HasFields<Type>)
        forEachLeafField(value,
                         [&](const FieldInfo&, auto number) { line += formatText(" {}", number); });
    else
        line += formatText(" {}", value);
    return line + '\n';
}

} // namespace

void PlyScenarioMetadata::read(std::string_view key, Tokenizer& tokens) {
    forEachField(settings, [&](const FieldInfo& field, auto& member) {
        if (std::ranges::count(kSettingKeys, std::pair(key, std::string_view(field.name))) > 0)
            readTokens(tokens, std::string(key), field.range, member);
    });
    if (key == "physics") {
        const auto* field = std::ranges::find(kPhysicsFields, tokens.next(), &FieldInfo::name);
        if (field == kPhysicsFields.end())
            tokens.failExpecting("the constant", "a member of ForestPhysics");
        readTokens(tokens, field->name, field->range, settings.physics.*field->member);
    } else if (key == "ignite" || key == "burner") {
        if (ignition.size() == kMaxPlyIgnitions)
            tokens.fail(formatText("the file has more than {} ignitions", kMaxPlyIgnitions));
        ForestChange& change = ignition.emplace_back();
        if (key == "ignite")
            readTokens(tokens, "ignite", {}, change.emplace<ForestIgnition>());
        else
            readTokens(tokens, "burner", {}, change.emplace<ForestBurner>());
    }
}

std::string PlyScenarioMetadata::write() const {
    std::string text;
    for (const auto& keyAndName : kSettingKeys) {
        forEachField(settings, [&](const FieldInfo& field, const auto& member) {
            if (field.name == keyAndName.second)
                text += formatComment(keyAndName.first, member);
        });
    }
    for (const auto& field : kPhysicsFields) {
        const float value = settings.physics.*field.member;
        if (value != ForestPhysics().*field.member)
            text += formatComment(formatText("physics {}", field.name), value);
    }
    for (const ForestChange& change : ignition) {
        if (const auto* area = std::get_if<ForestIgnition>(&change))
            text += formatComment("ignite", *area);
        else if (const auto* burner = std::get_if<ForestBurner>(&change))
            text += formatComment("burner", *burner);
        else
            fail(ErrorCode::InvalidArgument,
                 "a PLY file's ignition can hold only ForestIgnition and ForestBurner");
    }
    return text;
}

} // namespace wildfire::formats
