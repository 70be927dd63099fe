// Reading and writing structs as TOML or JSON, driven by their field tables.
#pragma once

#include "base/fields.hpp"
#include "formats/document.hpp"

namespace wildfire::formats {

enum class TextSyntax : std::uint8_t { Json, Toml };

/// Both throw BadFile unless the number is within `range` and the limits of the target type.
double readReal(Value value, FieldRange range, bool isFloat);
std::int64_t readInteger(Value value, FieldRange range, FieldRange typeLimits);

/// Reads "#rgb" or "#rrggbb" as 0xRRGGBB.
int readColour(Value value);

template <HasFields Owner>
void readFields(Value table, Owner& owner, std::vector<std::string_view> otherKeys = {});

/// Reads a bool, number, string, named enum, optional, sequence or struct with a field table.
/// Throws BadFile, with the position in the file, for a wrong type or a number outside `range`.
template <typename Type>
void readValue(Value value, Type& target, FieldRange range = {}) {
    if constexpr (std::same_as<Type, bool>) {
        target = value.boolean();
    } else if constexpr (std::integral<Type>) {
        using Limits = std::numeric_limits<Type>;
        target = static_cast<Type>(
            readInteger(value, range,
                        {static_cast<double>(Limits::min()), static_cast<double>(Limits::max())}));
    } else if constexpr (std::floating_point<Type>) {
        target = static_cast<Type>(readReal(value, range, std::same_as<Type, float>));
    } else if constexpr (std::same_as<Type, std::string>) {
        target = value.string();
    } else if constexpr (NamedEnum<Type>) {
        target = static_cast<Type>(value.choice(kEnumNames<Type>));
    } else if constexpr (OptionalValue<Type>) {
        readValue(value, target ? *target : target.emplace(), range);
    } else if constexpr (kIsTuple<Type>) {
        std::vector<std::string_view> names;
        std::vector<Value> items;
        forEachField<Type>([&](const FieldInfo& field) { names.emplace_back(field.name); });
        value.requireSize(names.size(), formatJoined(names, ", "));
        value.forEachItem([&](Value item) { items.push_back(item); });
        std::size_t index = 0;
        forEachField(target, [&](const FieldInfo& field, auto& member) {
            readValue(items[index++], member, inheritRange(field.range, range));
        });
    } else if constexpr (HasFields<Type>) {
        readFields(value, target);
    } else {
        if constexpr (ResizableSequence<Type>)
            target.assign(value.size(), {});
        else
            value.requireSize(target.size(), "the list has a fixed length");
        std::size_t index = 0;
        value.forEachItem([&](Value item) { readValue(item, target[index++], range); });
    }
}

/// Reads the fields that `table` has keys for, and leaves the others unchanged. Throws BadFile for
/// a key that is neither a field nor one of `otherKeys`, which the caller reads.
template <HasFields Owner>
void readFields(Value table, Owner& owner, std::vector<std::string_view> otherKeys) {
    forEachField<Owner>([&](const FieldInfo& field) { otherKeys.emplace_back(field.name); });
    table.rejectOtherKeys(otherKeys);
    forEachField(owner, [&](const FieldInfo& field, auto& member) {
        if (const std::optional<Value> value = table.find(field.name))
            readValue(*value, member, field.range);
    });
}

/// A single-line literal that readValue accepts. An empty optional gives "", and is left out of a
/// struct.
template <typename Type>
std::string formatValue(const Type& value, TextSyntax syntax) {
    if constexpr (std::is_arithmetic_v<Type>) {
        return formatText("{}", value);
    } else if constexpr (std::same_as<Type, std::string>) {
        return quoteJson(value);
    } else if constexpr (NamedEnum<Type>) {
        return quoteJson(std::string(kEnumNames<Type>.at(static_cast<std::size_t>(value))));
    } else if constexpr (OptionalValue<Type>) {
        return value ? formatValue(*value, syntax) : "";
    } else if constexpr (HasFields<Type>) {
        std::vector<std::string> items;
        forEachField(value, [&](const FieldInfo& field, const auto& member) {
            const std::string text = formatValue(member, syntax);
            if (kIsTuple<Type>)
                items.push_back(text);
            else if (!text.empty())
                items.push_back(syntax == TextSyntax::Json ? quoteJson(field.name) + ": " + text
                                                           : field.name + (" = " + text));
        });
        const std::string joined = formatJoined(items, ", ");
        return kIsTuple<Type> ? "[" + joined + "]" : "{" + joined + "}";
    } else {
        std::vector<std::string> items;
        items.reserve(std::size(value));
        for (const auto& item : value)
            items.push_back(formatValue(item, syntax));
        return "[" + formatJoined(items, ", ") + "]";
    }
}

} // namespace wildfire::formats
