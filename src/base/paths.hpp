#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace wildfire {

/// Use for every user-supplied path: on Windows, std::filesystem::path decodes a narrow string in
/// the ANSI code page.
inline std::filesystem::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

} // namespace wildfire
