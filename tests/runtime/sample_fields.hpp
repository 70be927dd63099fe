// A struct with a field of each supported kind.
#pragma once

#include "base/fields.hpp"

#include <cstdint>

namespace wildfire::sample {

enum class Mode : std::uint8_t { Slow, Fast };
WILDFIRE_ENUM_NAMES(Mode, "slow", "fast")

struct Settings {
    int count = 1;
    float rate = 0.5F;
    bool enabled = false;
    Mode mode = Mode::Slow;
    std::optional<int> setLimit = {};
    std::array<int, 2> weights = {};
    Size size = {1, 1, 1};

    bool operator==(const Settings&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(Settings,
    WILDFIRE_FIELD(count, {-5, 5}, "cells", "The number of cells"),
    WILDFIRE_FIELD(rate, {0.1F, 1}),
    WILDFIRE_FIELD(enabled, .help = "Whether it runs"),
    WILDFIRE_FIELD(mode),
    WILDFIRE_FIELD(setLimit, {0, 9}),
    WILDFIRE_FIELD(weights, {0, 3}),
    WILDFIRE_FIELD(size, {1, 8}))
// clang-format on

inline constexpr Settings kSettings = {-2, 1, true, Mode::Fast, 7, {1, 2}, {3, 4, 5}};

/// The message of the Error that `call` throws, or "".
template <typename Call>
std::string getErrorMessage(const Call& call) {
    try {
        call();
    } catch (const Error& error) {
        return error.what();
    }
    return "";
}

} // namespace wildfire::sample
