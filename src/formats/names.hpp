// Case- and separator-insensitive matching of keys and enumerator names.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wildfire::formats {

using Names = std::span<const std::string_view>;

/// In lower case and without `_`, `-` or spaces: `Set_Water` becomes `setwater`.
std::string foldName(std::string_view name);

/// Whether foldName() gives equal results for both.
bool namesMatch(std::string_view first, std::string_view second);

/// The index of `name` in `names`.
std::optional<std::size_t> findName(std::string_view name, Names names);

/// The Levenshtein distance.
std::size_t getEditDistance(std::string_view first, std::string_view second);

struct NearestName {
    std::string_view name;
    bool isTypo = false; ///< The edit distance is small enough for a typo.
};

NearestName findNearestName(std::string_view name, Names names);

/// Such as "a, b or c".
std::string formatAlternatives(Names names);

/// For an error about the unknown `name`: suggests the nearest of `names`, or lists them all if
/// none is close.
std::string formatSuggestion(std::string_view name, Names names);

/// A file name without its directory and extension.
std::string getFileStem(std::string_view path);

} // namespace wildfire::formats
