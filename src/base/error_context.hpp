#pragma once

#include "base/checks.hpp"

#include <string_view>

namespace wildfire {

/// Returns `function()`. An Error keeps its code, and its message becomes "`context`: MESSAGE".
template <typename Function>
auto callWithContext(std::string_view context, const Function& function) {
    try {
        return function();
    } catch (const Error& error) {
        fail(error.code(), "{}: {}", context, error.what());
    }
}

} // namespace wildfire
