#pragma once

#include <cstdint>
#include <string>

namespace wildfire {

/// A hash of a solver's state: equal states have equal digests on every device. It omits inputs,
/// such as settings, rules and queued changes, so compare those separately.
struct Digest {
    std::uint64_t value = 0;

    /// Sixteen lower-case hexadecimal digits.
    std::string hex() const;

    bool operator==(const Digest&) const = default;
};

/// Combines two digests, such as a fire's and its consequences'. Not commutative.
constexpr Digest combine(Digest first, Digest second) {
    constexpr std::uint64_t kOddMultiplier = 0x9e3779b97f4a7c15;
    const std::uint64_t mixed = (first.value ^ (first.value >> 32U)) * kOddMultiplier;
    return {mixed + second.value};
}

} // namespace wildfire
