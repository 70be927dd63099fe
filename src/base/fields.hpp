// Iteration and range checks over the field tables of <wildfire/fields.hpp>.
#pragma once

#include "base/checks.hpp"

#include <wildfire/camera.hpp>
#include <wildfire/fields.hpp>
#include <wildfire/grid.hpp>
#include <wildfire/schedule.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <type_traits>

namespace wildfire {

template <typename Type>
concept HasFields = requires { describeFields(detail::TypeTag<std::remove_const_t<Type>>()); };

template <typename Type>
concept NamedEnum = requires { describeEnum(detail::TypeTag<Type>()); };

template <typename Type>
concept OptionalValue = std::same_as<Type, std::optional<typename Type::value_type>>;

/// A bit-packed word, such as Cell.
template <typename Type>
concept PackedWord = requires(Type word) { Type::fromBits(word.bits()); };

/// std::array, std::vector or std::deque.
template <typename Type>
concept Sequence = !std::same_as<Type, std::string> && requires(Type items) { items.front(); };

template <typename Type>
concept ResizableSequence = Sequence<Type> && requires(Type items) { items.clear(); };

template <HasFields Owner>
inline constexpr auto kFieldTable = describeFields(detail::TypeTag<Owner>());

template <NamedEnum Enum>
inline constexpr auto kEnumNames = describeEnum(detail::TypeTag<Enum>());

/// Whether text formats write the struct as a list of its members, such as [x, y, z].
template <typename Type>
inline constexpr bool kIsTuple = false;

// clang-format off
WILDFIRE_FIELDS(Position, WILDFIRE_FIELD(x), WILDFIRE_FIELD(y), WILDFIRE_FIELD(z))
WILDFIRE_FIELDS(Size, WILDFIRE_FIELD(width), WILDFIRE_FIELD(height), WILDFIRE_FIELD(depth))
WILDFIRE_FIELDS(Box, WILDFIRE_FIELD(origin), WILDFIRE_FIELD(size))
WILDFIRE_FIELDS(Schedule, WILDFIRE_FIELD(tick), WILDFIRE_FIELD(key))
WILDFIRE_FIELDS(Vector3, WILDFIRE_FIELD(x), WILDFIRE_FIELD(y), WILDFIRE_FIELD(z))

template <> inline constexpr bool kIsTuple<Position> = true;
template <> inline constexpr bool kIsTuple<Size> = true;
template <> inline constexpr bool kIsTuple<Vector3> = true;
// clang-format on

/// Calls `visit(field)` with each TypedField<Owner, Member>, in table order.
template <HasFields Owner, typename Visit>
constexpr void forEachField(Visit&& visit) {
    [&]<typename... Entries>(const detail::FieldTable<Entries...>& table) {
        (visit(static_cast<const Entries&>(table).field), ...);
    }(kFieldTable<Owner>);
}

/// Calls `visit(info, member)` with each FieldInfo and member of `owner`, in table order. A generic
/// `visit` is instantiated once per member type, not once per field.
template <HasFields Owner, typename Visit>
constexpr void forEachField(Owner& owner, Visit&& visit) {
    [&]<typename... Entries>(const detail::FieldTable<Entries...>& table) {
        (visit(static_cast<const FieldInfo&>(static_cast<const Entries&>(table).field),
               owner.*static_cast<const Entries&>(table).field.member),
         ...);
    }(kFieldTable<std::remove_const_t<Owner>>);
}

/// Like forEachField, but replaces each nested struct that has a table by its own fields.
template <HasFields Owner, typename Visit>
constexpr void forEachLeafField(Owner& owner, Visit&& visit) {
    forEachField(owner, [&]<typename Member>(const FieldInfo& field, Member& member) {
        if constexpr (HasFields<Member>)
            forEachLeafField(member, visit);
        else
            visit(field, member);
    });
}

/// A std::array of `convert(field)` for the fields of type `Member`, in table order.
template <HasFields Owner, typename Member, typename Convert>
constexpr auto listFields(Convert convert) {
    constexpr std::size_t kCount = []<typename... Entries>(const detail::FieldTable<Entries...>&) {
        return (std::size_t{std::same_as<typename Entries::Type, Member>} + ...);
    }(kFieldTable<Owner>);
    using Item = std::remove_cvref_t<std::invoke_result_t<Convert, TypedField<Owner, Member>>>;
    std::array<Item, kCount> list = {};
    std::size_t index = 0;
    forEachField<Owner>([&]<typename Type>(const TypedField<Owner, Type>& field) {
        if constexpr (std::same_as<Type, Member>)
            list[index++] = convert(field);
    });
    return list;
}

/// The range of a nested field: its own if it has one, and otherwise that of the enclosing field.
constexpr FieldRange inheritRange(FieldRange own, FieldRange enclosing) {
    return own.isBounded() ? own : enclosing;
}

namespace detail {

/// A name such as "rules.burnRate[2]", linked through the stack so that a passing check allocates
/// nothing.
struct FieldPath {
    const FieldPath* parent = nullptr;
    const char* name = nullptr; ///< Null for an element of a sequence.
    std::size_t index = 0;
};

[[noreturn]] void failOutOfRange(FieldPath path, double value, FieldRange range, bool isFloat);

template <typename Type>
inline void validateValue(const Type& value, FieldRange range, FieldPath path) {
    if constexpr (std::same_as<Type, float>) {
        if (range.isBounded() &&
            !(value >= static_cast<float>(range.min) && value <= static_cast<float>(range.max)))
            failOutOfRange(path, static_cast<double>(value), range, true);
    } else if constexpr (std::is_arithmetic_v<Type>) {
        const auto number = static_cast<double>(value);
        if (range.isBounded() && !(number >= range.min && number <= range.max))
            failOutOfRange(path, number, range, false);
    } else if constexpr (NamedEnum<Type>) {
        validateValue(static_cast<long long>(value), {0, kEnumNames<Type>.size() - 1}, path);
    } else if constexpr (OptionalValue<Type>) {
        if (value)
            validateValue(*value, range, path);
    } else if constexpr (HasFields<Type>) {
        forEachField(value, [&](const FieldInfo& field, const auto& member) {
            validateValue(member, inheritRange(field.range, range), {&path, field.name});
        });
    } else if constexpr (Sequence<Type>) {
        for (std::size_t index = 0; index < value.size(); ++index)
            validateValue(value[index], range, {&path, nullptr, index});
    }
}

} // namespace detail

/// Throws InvalidArgument, as "PREFIX.NAME is VALUE, but must be MIN to MAX", for the first number
/// or named enum that is out of range. NaN is outside every bounded range. Recurses into optionals,
/// sequences and structs with tables, and ignores members of other types.
template <HasFields Owner>
[[gnu::flatten]] void validateFields(const Owner& owner, const char* prefix = "") {
    detail::validateValue(owner, {}, {nullptr, prefix});
}

} // namespace wildfire
