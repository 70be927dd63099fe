// The boundary of the C API: argument validation, conversions, and exceptions to result codes.
#pragma once

#include "base/checks.hpp"

#include <wildfire/schedule.hpp>
#include <wildfire/wildfire.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <ranges>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace wildfire::c {

inline constexpr auto kBadHandle = static_cast<ErrorCode>(WF_BAD_HANDLE);
inline constexpr auto kShortBuffer = static_cast<ErrorCode>(WF_SHORT_BUFFER);

/// Stores the current exception's message for wfLastError, and returns its code.
WfResult recordCurrentException(const char* function) noexcept;

template <typename Body>
WfResult guard(const char* function, const Body& body) noexcept {
    try {
        body();
        return WF_OK;
    } catch (...) {
        return recordCurrentException(function);
    }
}

[[noreturn]] void throwNullArgument(const char* name);

/// Throws unless the sizes are equal.
void requireSize(std::size_t actual, std::size_t expected, const char* name);

void requireCapacity(const void* buffer, std::size_t capacity, std::size_t needed);

template <typename Value>
Value& required(Value* pointer, const char* name) {
    if (pointer == nullptr)
        throwNullArgument(name);
    return *pointer;
}

inline std::string_view toStringView(const char* text, const char* name) {
    return &required(text, name);
}

inline std::span<const std::byte> asBytes(std::string_view text) {
    return std::as_bytes(std::span(text));
}

/// Dereferences `pointer` after checking it and its `structSize`.
template <typename Struct>
Struct& requireSized(Struct* pointer, const char* name) {
    requireSize(required(pointer, name).structSize, sizeof(Struct), name);
    return *pointer;
}

/// Returns `size`, which must be that of Struct in this release or `oldSize`.
template <typename Struct>
std::size_t requireKnownSize(std::size_t size, std::size_t oldSize, const char* name) {
    if (size != oldSize)
        requireSize(size, sizeof(Struct), name);
    return size;
}

/// Writes only the first `size` bytes, since `target` may be an earlier release's struct.
template <typename Struct>
void writeStructPrefix(Struct* target, std::size_t size, Struct value) {
    value.structSize = static_cast<std::uint32_t>(size);
    std::memcpy(&required(target, "the struct"), &value, size);
}

/// The body of a wfDefault function.
template <typename Struct>
void writeDefault(Struct* target, std::size_t size, Struct value) {
    requireSize(size, sizeof(Struct), "the struct");
    writeStructPrefix(target, size, value);
}

template <typename Value>
std::span<const Value> toSpan(const Value* values, std::size_t count, const char* name) {
    if (values == nullptr && count > 0)
        throwNullArgument(name);
    return {values, count};
}

/// Reinterprets an array as a layout-compatible type, to avoid a copy.
template <typename To, typename From>
const To* reinterpretArray(const From* values) {
    static_assert(sizeof(To) == sizeof(From) && alignof(To) == alignof(From));
    static_assert(std::is_trivially_copyable_v<To> && std::is_trivially_copyable_v<From>);
    return reinterpret_cast<const To*>(values);
}

/// Fills a caller's buffer with all of the values, or throws before it writes any.
template <typename Value, typename Values, typename Convert>
void fill(Value* buffer, std::size_t capacity, std::size_t* count, const Values& values,
          Convert convert) {
    if (count != nullptr)
        *count = values.size();
    requireCapacity(buffer, capacity, values.size());
    std::transform(values.begin(), values.end(), buffer, convert);
}

/// Points `*first` at `values`, without a copy. `name` is that of `first` in messages.
template <typename Value>
void exportList(std::span<const Value> values, const Value** first, const char* name,
                std::size_t* count) {
    required(count, "count");
    required(first, name) = values.data();
    *count = values.size();
}

/// Converts a list into storage that is kept, so that a steady tick allocates nothing.
template <typename Value, typename Values, typename Convert>
const Value* convertInto(std::vector<Value>& storage, const Values& values, Convert convert) {
    storage.resize(values.size());
    std::transform(values.begin(), values.end(), storage.begin(), convert);
    return storage.data();
}

template <typename Values, typename Convert>
auto convertAll(const Values& values, Convert convert) {
    std::vector<std::invoke_result_t<Convert, std::ranges::range_reference_t<const Values>>> all;
    all.reserve(values.size());
    for (const auto& value : values)
        all.push_back(convert(value));
    return all;
}

inline Schedule toSchedule(const WfSchedule* when) {
    return when != nullptr ? Schedule{when->tick, when->key} : Schedule{};
}

/// Converts and range-checks an enumerator. The last C++ and C enumerators must be equal.
template <auto kLast, int kLastInC>
decltype(kLast) toEnum(std::int32_t value, const char* name) {
    static_assert(static_cast<int>(kLast) == kLastInC);
    requireRange(name, value, 0, kLastInC);
    return static_cast<decltype(kLast)>(value);
}

template <auto kLast, int kLastInC>
std::int32_t fromEnum(decltype(kLast) choice) {
    static_assert(static_cast<int>(kLast) == kLastInC);
    return static_cast<std::int32_t>(choice);
}

template <typename Vector>
WfVector3 toCVector(const Vector& vector) {
    return {vector.x, vector.y, vector.z};
}

template <typename Vector>
Vector fromCVector(const WfVector3& vector) {
    return {vector.x, vector.y, vector.z};
}

} // namespace wildfire::c
