// Copying between a C++ struct and the C struct with the same member names, driven by the C++
// struct's field table.
//
// These members match: two numbers; a named enum or a packed word and an integer; a std::array and
// a C array; two structs whose members all match; and an optional and its value, if the C struct
// has a member `set`, whose bit N is the presence of the table's Nth optional.
#pragma once

#include "base/fields.hpp"
#include "call.hpp"

#include <cctype>
#include <cstdint>

namespace wildfire::c {
namespace matching {

template <typename CStruct, typename Owner>
consteval int countUnmatched();

template <typename CType, typename Type>
consteval bool isMatch() {
    if constexpr (std::is_arithmetic_v<Type> || NamedEnum<Type> || PackedWord<Type>)
        return std::is_arithmetic_v<CType>;
    else if constexpr (HasFields<Type> && std::is_class_v<CType>)
        return countUnmatched<CType, Type>() == 0;
    else if constexpr (Sequence<Type> && !ResizableSequence<Type> && std::is_array_v<CType>)
        return std::extent_v<CType> == std::tuple_size_v<Type> &&
               isMatch<std::remove_extent_t<CType>, typename Type::value_type>();
    else
        return false;
}

template <typename CStruct, typename Entry>
consteval bool isEntryMatched() {
    if constexpr (std::invocable<typename Entry::Access, CStruct&>) {
        using CType = std::remove_cvref_t<std::invoke_result_t<typename Entry::Access, CStruct&>>;
        using Type = typename Entry::Type;
        if constexpr (OptionalValue<Type>)
            return requires(CStruct inC) { inC.set; } &&
                   isMatch<CType, typename Type::value_type>();
        else
            return isMatch<CType, Type>();
    } else {
        return false;
    }
}

template <typename CStruct, typename Owner>
consteval int countUnmatched() {
    return []<typename... Entries>(const wildfire::detail::FieldTable<Entries...>&) {
        return (int{!isEntryMatched<CStruct, Entries>()} + ...);
    }(kFieldTable<Owner>);
}

/// Calls `visit(name, cMember, member)` for each matching pair. Either struct may be const.
template <typename CStruct, typename Owner, typename Visit>
void forEachMatch(CStruct& inC, Owner& owner, const Visit& visit) {
    const auto visitEntry = [&]<typename Entry>(const Entry& entry) {
        if constexpr (isEntryMatched<std::remove_const_t<CStruct>, Entry>())
            visit(entry.field.name, typename Entry::Access()(inC), owner.*entry.field.member);
    };
    [&]<typename... Entries>(const wildfire::detail::FieldTable<Entries...>& table) {
        (visitEntry(static_cast<const Entries&>(table)), ...);
    }(kFieldTable<std::remove_const_t<Owner>>);
}

/// The bit of the member `setWater` is WF_SET_WATER.
[[noreturn, gnu::noinline]] inline void failMissingBit(std::string_view name) {
    std::string bitName = "WF_";
    for (const char letter : name) {
        if (std::isupper(letter) != 0)
            bitName += '_';
        bitName += static_cast<char>(std::toupper(letter));
    }
    fail(ErrorCode::InvalidArgument, "{} is not 0, but `set` lacks the bit {}", name, bitName);
}

/// Only structs with optional members have `set`. `Member` defers its lookup until there is one.
template <typename Member, typename CType>
auto& getPresenceMask(CType& inC) {
    return inC.set;
}

template <typename CType, typename Type>
void readC(const char* name, const CType& inC, Type& value) {
    if constexpr (NamedEnum<Type>) {
        requireRange(name, inC, 0, std::ssize(kEnumNames<Type>) - 1);
        value = static_cast<Type>(inC);
    } else if constexpr (PackedWord<Type>) {
        value = Type::fromBits(inC);
    } else if constexpr (std::is_array_v<CType>) {
        for (std::size_t index = 0; index < value.size(); ++index)
            readC(name, inC[index], value[index]);
    } else if constexpr (HasFields<Type>) {
        [[maybe_unused]] unsigned bit = 0;
        forEachMatch(inC, value, [&]<typename Member>(const char* key, auto& from, Member& to) {
            if constexpr (!OptionalValue<Member>)
                readC(key, from, to);
            else if (((getPresenceMask<Member>(inC) >> bit++) & 1U) != 0)
                readC(key, from, to.emplace());
            else if (from != std::remove_cvref_t<decltype(from)>())
                failMissingBit(key);
            else
                to.reset();
        });
    } else {
        // NOLINTNEXTLINE(bugprone-signed-char-misuse): an int8_t member is a number.
        value = static_cast<Type>(inC);
    }
}

template <typename Type, typename CType>
void writeC(const Type& value, CType& inC) {
    if constexpr (PackedWord<Type>) {
        inC = value.bits();
    } else if constexpr (std::is_array_v<CType>) {
        for (std::size_t index = 0; index < value.size(); ++index)
            writeC(value[index], inC[index]);
    } else if constexpr (HasFields<Type>) {
        [[maybe_unused]] unsigned bit = 0;
        forEachMatch(inC, value, [&]<typename Member>(const char*, auto& to, const Member& from) {
            if constexpr (OptionalValue<Member>) {
                writeC(from.value_or(typename Member::value_type()), to);
                auto& mask = getPresenceMask<Member>(inC);
                mask |= static_cast<std::remove_reference_t<decltype(mask)>>(
                    unsigned{from.has_value()} << bit++);
            } else {
                writeC(from, to);
            }
        });
    } else {
        inC = static_cast<CType>(value);
    }
}

} // namespace matching

/// `kManualCount` is the number of fields without a match, which the caller copies. Stating it
/// makes a field that is missing from the C struct a compile error. Throws InvalidArgument for an
/// enum that is out of range, and for a value that is not 0 without its presence bit.
template <HasFields Owner, int kManualCount = 0, typename CStruct>
[[gnu::flatten]] Owner copyFromC(const CStruct& inC) {
    static_assert(matching::countUnmatched<CStruct, Owner>() == kManualCount);
    Owner owner = {};
    matching::readC("", inC, owner);
    return owner;
}

/// Members of the C struct without a match are 0.
template <typename CStruct, int kManualCount = 0, HasFields Owner>
CStruct copyToC(const Owner& owner) {
    static_assert(matching::countUnmatched<CStruct, Owner>() == kManualCount);
    CStruct inC = {};
    matching::writeC(owner, inC);
    return inC;
}

/// Fills an output struct, after checking its `structSize`.
template <typename CStruct, HasFields Owner>
void writeSized(CStruct* target, const char* name, const Owner& owner) {
    writeStructPrefix(&requireSized(target, name), sizeof(CStruct), copyToC<CStruct>(owner));
}

} // namespace wildfire::c
