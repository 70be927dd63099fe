#include "cli/value_parsers.hpp"

#include "cli/text.hpp"

#include "base/checks.hpp"
#include "base/paths.hpp"

#include <wildfire/image.hpp>

#include <charconv>
#include <cmath>
#include <initializer_list>
#include <memory>
#include <utility>

namespace wildfire::cli {
namespace {

template <typename Number>
std::optional<Number> tryParseNumber(std::string_view text) {
    Number number = 0;
    const char* begin = std::to_address(text.begin());
    const char* end = begin + text.size();
    const auto [stop, error] = std::from_chars(begin, end, number);
    if (error != std::errc() || stop != end || !std::isfinite(number))
        return std::nullopt;
    return number;
}

} // namespace

void failExpecting(std::string_view expected) {
    fail(ErrorCode::InvalidArgument, "expected {}", expected);
}

template <typename Number>
std::vector<Number> parseNumberList(std::string_view text, std::string_view separators) {
    std::vector<Number> numbers;
    while (true) {
        const std::size_t end = text.find_first_of(separators);
        const std::optional<Number> number = tryParseNumber<Number>(text.substr(0, end));
        if (!number)
            return {};
        numbers.push_back(*number);
        if (end == std::string_view::npos)
            return numbers;
        text.remove_prefix(end + 1);
    }
}

template std::vector<int> parseNumberList(std::string_view, std::string_view);
template std::vector<float> parseNumberList(std::string_view, std::string_view);

double parseNumber(std::string_view text, double min, double max) {
    const std::optional<double> number = tryParseNumber<double>(text);
    if (!number || *number < min || *number > max)
        failExpecting(formatText("a number from {} to {}", min, max));
    return *number;
}

std::int64_t parseInteger(std::string_view text, std::int64_t min, std::int64_t max) {
    const std::optional<std::int64_t> number = tryParseNumber<std::int64_t>(text);
    if (!number || *number < min || *number > max)
        failExpecting(formatText("a whole number from {} to {}", min, max));
    return *number;
}

Resolution parseResolution(std::string_view text) {
    const auto parts = parseNumbers<int>(text, {2}, "pixels as WxH, such as 1280x720", "xX");
    const Resolution resolution{parts[0], parts[1]};
    validate(resolution);
    return resolution;
}

Size parseSize(std::string_view text) {
    const auto parts =
        parseNumbers<int>(text, {2, 3}, "cells as WxH or WxHxD, such as 256x256x32", "xX");
    return Grid({parts[0], parts[1], parts.size() == 3 ? parts[2] : 1}).size();
}

Viewpoint parseViewpoint(std::string_view text) {
    const auto parts = parseNumbers<float>(
        text, {2, 3}, "map, or degrees as AZIMUTH,ELEVATION[,ZOOM], such as 180,30,2");
    const Viewpoint viewpoint{parts[0], parts[1], parts.size() == 3 ? parts[2] : 1};
    validate(viewpoint);
    return viewpoint;
}

Vector3 parsePoint(std::string_view text) {
    const auto parts = parseNumbers<float>(text, {3}, "a point as X,Y,Z, such as 60,60,10");
    for (const float part : parts) {
        if (std::abs(part) > Grid::kMaxSide)
            failExpecting(formatText("numbers from -{0} to {0}", Grid::kMaxSide));
    }
    return {parts[0], parts[1], parts[2]};
}

Sun parseSun(std::string_view text) {
    const std::vector<float> parts = parseNumberList<float>(text, ",");
    if (parts.size() != 2 || std::abs(parts[0]) > 360 || std::abs(parts[1]) > 90)
        failExpecting("a bearing up to 360 and a height from -90 to 90 degrees, such as 270,45");
    return {parts[0], parts[1]};
}

Quality parseQuality(std::string_view text) {
    return parseChoice<Quality>("quality", text,
                                {{"draft", Quality::Draft},
                                 {"normal", Quality::Normal},
                                 {"high", Quality::High},
                                 {"best", Quality::Best}});
}

Path parsePath(std::string_view text) {
    if (text.empty())
        failExpecting("a path");
    if (text.starts_with('-'))
        failExpecting(formatText("a path; write ./{} if that is its name", text));
    return pathFromUtf8(text);
}

Path parseVideoPath(std::string_view text) {
    Path path = parsePath(text);
    if (getLowerCaseExtension(path) != ".mp4" && getLowerCaseExtension(path) != ".gif")
        failExpecting("a name that ends in .mp4 or .gif");
    return path;
}

std::function<Path(std::string_view)> makePathParser(const char* extension, const char* reason) {
    return [=](std::string_view text) {
        Path path = parsePath(text);
        if (path.has_extension() && getLowerCaseExtension(path) != extension)
            failExpecting(formatText("a name that ends in {}, {}", extension, reason));
        return path;
    };
}

} // namespace wildfire::cli
