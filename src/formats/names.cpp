#include "formats/names.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

namespace wildfire::formats {
namespace {

/// A typo is an edit distance of 1, plus 1 for every this many characters.
constexpr std::size_t kCharactersPerTypo = 10;

bool isSeparator(char character) {
    return character == '_' || character == '-' || character == ' ';
}

} // namespace

std::size_t getEditDistance(std::string_view first, std::string_view second) {
    std::vector<std::size_t> row(second.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char character : first) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (character == second[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::string foldName(std::string_view name) {
    std::string folded;
    for (const char character : name) {
        if (!isSeparator(character))
            folded += toLowerAscii(character);
    }
    return folded;
}

bool namesMatch(std::string_view first, std::string_view second) {
    auto left = first.begin();
    auto right = second.begin();
    while (true) {
        left = std::find_if_not(left, first.end(), isSeparator);
        right = std::find_if_not(right, second.end(), isSeparator);
        if (left == first.end() || right == second.end())
            return left == first.end() && right == second.end();
        if (toLowerAscii(*left++) != toLowerAscii(*right++))
            return false;
    }
}

std::optional<std::size_t> findName(std::string_view name, Names names) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (namesMatch(name, names[i]))
            return i;
    }
    return std::nullopt;
}

NearestName findNearestName(std::string_view name, Names names) {
    // The cost is proportional to the length, and no valid key is nearly this long.
    constexpr std::size_t kMaxComparedLength = 512;
    const std::string folded = foldName(name.substr(0, kMaxComparedLength));
    NearestName nearest;
    std::size_t minDistance = std::numeric_limits<std::size_t>::max();
    for (const std::string_view candidate : names) {
        const std::size_t distance = getEditDistance(folded, foldName(candidate));
        if (distance < minDistance) {
            minDistance = distance;
            nearest = {candidate, distance <= 1 + candidate.size() / kCharactersPerTypo};
        }
    }
    return nearest;
}

std::string formatAlternatives(Names names) {
    std::string list;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0)
            list += i + 1 < names.size() ? ", " : " or ";
        list += names[i];
    }
    return list;
}

std::string formatSuggestion(std::string_view name, Names names) {
    constexpr std::size_t kMaxSuggestedDistance = 2; // That of two swapped letters.
    const NearestName nearest = findNearestName(name, names);
    if (nearest.isTypo ||
        getEditDistance(foldName(name), foldName(nearest.name)) <= kMaxSuggestedDistance)
        return "the nearest is \"" + std::string(nearest.name) + '"';
    return "expected " + formatAlternatives(names);
}

std::string getFileStem(std::string_view path) {
    const std::size_t slash = path.find_last_of("/\\");
    if (slash != std::string_view::npos)
        path.remove_prefix(slash + 1);
    return std::string(path.substr(0, path.rfind('.')));
}

} // namespace wildfire::formats
