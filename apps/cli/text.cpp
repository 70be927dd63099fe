#include "cli/text.hpp"

#include "base/checks.hpp"
#include "formats/names.hpp"

#include <algorithm>

namespace wildfire::cli {

std::string formatDuration(double microseconds) {
    if (microseconds < 1e3)
        return formatText("{:.1f} us", microseconds);
    if (microseconds < 1e6)
        return formatText("{:.2f} ms", microseconds / 1e3);
    return formatText("{:.2f} s", microseconds / 1e6);
}

std::string replaceCharacter(std::string_view text, char from, std::string_view to) {
    std::string result;
    for (const char& character : text)
        result += character == from ? to : std::string_view(&character, 1);
    return result;
}

std::string escapeCsvField(std::string_view text) {
    std::string field = escapeUnprintable(text);
    const std::size_t first = field.find_first_not_of(' ');
    if (first != std::string::npos && field.find_first_of("=+-@") == first)
        field.insert(0, 1, '\'');
    // Some spreadsheets split at semicolons too.
    if (field.find_first_of(",;\"") == std::string::npos)
        return field;
    return '"' + replaceCharacter(field, '"', "\"\"") + '"';
}

std::string quoteForShell(const std::filesystem::path& path) {
    const std::string name = escapeUnprintable(path.generic_string());
    std::string argument = name.starts_with('-') ? "./" + name : name;
    if (argument.find_first_of(" !\"#$&'()*;<>?[\\]^`{|}~") == std::string::npos)
        return argument;
    return "'" + replaceCharacter(argument, '\'', R"('\'')") + "'";
}

std::string joinAlternatives(const Names& names) {
    return formats::formatAlternatives(std::vector<std::string_view>(names.begin(), names.end()));
}

std::string joinTruncated(const Names& names, std::size_t maxCount) {
    const std::string list =
        formatJoined(std::span(names).first(std::min(names.size(), maxCount)), ", ");
    return names.size() > maxCount ? list + ", ..." : list;
}

std::optional<std::string> findClosestName(std::string_view text, const Names& names) {
    constexpr std::size_t kMaxDistance = 2;
    const std::string lower = toLowerCase(text);
    std::optional<std::string> closest;
    std::size_t minDistance = std::min(kMaxDistance + 1, lower.size());
    for (const std::string& name : names) {
        const std::size_t distance =
            name.starts_with(lower) ? 1 : formats::getEditDistance(lower, name);
        if (distance < minDistance) {
            minDistance = distance;
            closest = name;
        }
    }
    return closest;
}

void failUnknownName(std::string_view noun, std::string_view text, const Names& names) {
    const std::optional<std::string> closest = findClosestName(text, names);
    const std::string suggestion = closest ? formatText(" (did you mean {}?)", *closest) : "";
    fail(ErrorCode::InvalidArgument, "unknown {} \"{}\"{}; choose {}", noun, text, suggestion,
         joinAlternatives(names));
}

} // namespace wildfire::cli
