// UTF-8 conversion of material symbols.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wildfire::sand {

std::string toUtf8(char32_t symbol);

/// Empty if `text` is not valid UTF-8.
std::optional<std::u32string> fromUtf8(std::string_view text);

/// False for white space, control characters, direction marks and invalid code points.
bool isVisible(char32_t symbol);

} // namespace wildfire::sand
