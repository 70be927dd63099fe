#pragma once

#include <wildfire/import.hpp>

#include "support/expect_error.hpp"

#include <string_view>

namespace wildfire::test {

inline Source makeSource(std::string_view content, const char* name = "input") {
    return {std::as_bytes(std::span(content)), name};
}

/// Succeeds if `read` throws BadFile for `content`, with each of `fragments` in its message.
template <typename Read>
testing::AssertionResult rejectsInput(Read read, std::string_view content,
                                      std::initializer_list<std::string_view> fragments) {
    return failsWith(ErrorCode::BadFile, fragments, [&] { read(makeSource(content)); });
}

/// `text` with the first `from` replaced. Throws if it holds none.
inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

} // namespace wildfire::test
