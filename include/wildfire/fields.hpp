// Field tables: the compile-time description of a struct's members. Range checks, file keys,
// command-line options, saves and the C API's copies are all derived from them.
#pragma once

#include <array>
#include <limits>
#include <string_view>

namespace wildfire {

/// An inclusive range. The default is unbounded.
struct FieldRange {
    static constexpr double kInfinity = std::numeric_limits<double>::infinity();

    double min = -kInfinity;
    double max = kInfinity;

    constexpr bool isBounded() const { return min > -kInfinity || max < kInfinity; }
};

struct FieldInfo {
    /// Applies to every number in the member that has no range of its own, such as array elements.
    FieldRange range = {};
    const char* unit = "";
    const char* help = "";
    const char* name = nullptr; ///< In files and messages. Defaults to the member's name.
};

template <typename Owner, typename Member>
struct TypedField : FieldInfo {
    Member Owner::* member = nullptr;
};

namespace detail {

template <typename Type>
struct TypeTag {};

/// `Accessor` is a lambda that returns the member of the same name from any struct that has one.
template <typename Owner, typename Member, typename Accessor>
struct FieldEntry {
    using Access = Accessor;
    using Type = Member;

    TypedField<Owner, Member> field;
};

template <typename... Entries>
struct FieldTable : Entries... {};

template <typename Owner, typename Member, typename Accessor>
constexpr FieldEntry<Owner, Member, Accessor> makeField(const char* name, Member Owner::* member,
                                                        Accessor /*accessor*/, FieldInfo info) {
    if (info.name == nullptr)
        info.name = name;
    return {{info, member}};
}

template <typename... Entries>
constexpr FieldTable<Entries...> makeFieldTable(const Entries&... entries) {
    return {entries...};
}

} // namespace detail
} // namespace wildfire

/// Defines the field table of `Struct` from WILDFIRE_FIELD entries. Use it in the namespace of
/// `Struct`. It is a template, so a translation unit that does not use the table only parses it.
#define WILDFIRE_FIELDS(Struct, ...)                                                               \
    template <typename Owner = Struct>                                                             \
    constexpr auto describeFields(::wildfire::detail::TypeTag<Struct>) {                           \
        return ::wildfire::detail::makeFieldTable(__VA_ARGS__);                                    \
    }

/// The arguments after `member` initialise a FieldInfo: range, unit, help.
#define WILDFIRE_FIELD(member, ...)                                                                \
    ::wildfire::detail::makeField(                                                                 \
        #member, &Owner::member,                                                                   \
        [](auto& owner) -> decltype((owner.member)) { return owner.member; },                      \
        ::wildfire::FieldInfo{__VA_ARGS__})

/// Names the enumerators of `Enum`, whose values must be 0, 1, 2 and so on.
#define WILDFIRE_ENUM_NAMES(Enum, ...)                                                             \
    constexpr auto describeEnum(::wildfire::detail::TypeTag<Enum>) {                               \
        return std::to_array<std::string_view>({__VA_ARGS__});                                     \
    }
