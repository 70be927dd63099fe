// Parsers of option values. Each must consume the whole text, and otherwise throws InvalidArgument
// with the expected form; the caller adds the option's name.
#pragma once

#include "cli/option_table.hpp"
#include "cli/text.hpp"

#include <wildfire/grid.hpp>
#include <wildfire/render_options.hpp>

#include <algorithm>
#include <initializer_list>
#include <limits>
#include <string_view>

namespace wildfire::cli {

[[noreturn]] void failExpecting(std::string_view expected);

/// The ints or floats between the separators, or none if any part is not a finite number.
template <typename Number>
std::vector<Number> parseNumberList(std::string_view text, std::string_view separators);

/// As parseNumberList, but throws with `expected` unless the count is one of `counts`.
template <typename Number>
std::vector<Number> parseNumbers(std::string_view text, std::initializer_list<std::size_t> counts,
                                 std::string_view expected, std::string_view separators = ",") {
    std::vector<Number> numbers = parseNumberList<Number>(text, separators);
    if (!std::ranges::contains(counts, numbers.size()))
        failExpecting(expected);
    return numbers;
}

template <typename Value>
Value parseChoice(std::string_view noun, std::string_view text,
                  std::initializer_list<std::pair<const char*, Value>> choices) {
    Names names;
    for (const auto& [name, value] : choices) {
        if (text == name)
            return value;
        names.emplace_back(name);
    }
    failUnknownName(noun, text, names);
}

std::int64_t parseInteger(std::string_view text, std::int64_t min, std::int64_t max);
double parseNumber(std::string_view text, double min, double max);

/// Each returns a parser for an inclusive range.
template <typename Integer>
auto integerRange(Integer min, Integer max = std::numeric_limits<Integer>::max()) {
    return [=](std::string_view text) {
        return static_cast<Integer>(parseInteger(text, min, max));
    };
}

inline auto numberRange(double min, double max) {
    return [=](std::string_view text) {
        return static_cast<float>(parseNumber(text, min, max));
    };
}

Resolution parseResolution(std::string_view text); ///< WxH
Size parseSize(std::string_view text);             ///< WxH[xD]

Viewpoint parseViewpoint(std::string_view text); ///< AZIMUTH,ELEVATION[,ZOOM]
Vector3 parsePoint(std::string_view text);       ///< X,Y,Z
Sun parseSun(std::string_view text);             ///< AZIMUTH,ELEVATION

Quality parseQuality(std::string_view text);

Path parsePath(std::string_view text);
Path parseVideoPath(std::string_view text);

/// Accepts a path with `extension` or with none. `reason` ends the error message.
std::function<Path(std::string_view)> makePathParser(const char* extension, const char* reason);

} // namespace wildfire::cli
