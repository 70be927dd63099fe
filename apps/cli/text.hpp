// Text formatting for messages and tables.
#pragma once

#include "base/text.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wildfire::cli {

using Names = std::vector<std::string>;

/// Such as "72.4 us", "1.15 ms" and "2.50 s".
std::string formatDuration(double microseconds);

std::string replaceCharacter(std::string_view text, char from, std::string_view to);

/// Quotes a CSV field, and escapes it so that no spreadsheet evaluates it as a formula.
std::string escapeCsvField(std::string_view text);

/// Quotes a path for a POSIX shell, for use in a suggested command.
std::string quoteForShell(const std::filesystem::path& path);

/// Such as "a, b or c".
std::string joinAlternatives(const Names& names);

/// Such as "a, b, ...", with at most `maxCount` names.
std::string joinTruncated(const Names& names, std::size_t maxCount);

/// The name of which `text` is probably a misspelling, if there is one.
std::optional<std::string> findClosestName(std::string_view text, const Names& names);

/// Throws InvalidArgument with the closest name and all of the others.
[[noreturn]] void failUnknownName(std::string_view noun, std::string_view text, const Names& names);

} // namespace wildfire::cli
