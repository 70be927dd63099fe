// Program arguments and standard streams.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wildfire::platform {

/// The arguments of `main` after the program name, in UTF-8.
std::vector<std::string> getProgramArguments(int count, char** arguments);

/// Call from `main`. Sets the console's output encoding to UTF-8.
void useUtf8Console();

bool isTerminal(std::FILE* stream);

/// In columns. Empty if `stream` is not a terminal, or the terminal reports no size.
std::optional<int> getTerminalWidth(std::FILE* stream);

/// Whether `stream` writes to the file or pipe at `path`.
bool isSameFile(std::FILE* stream, const std::filesystem::path& path);

} // namespace wildfire::platform
