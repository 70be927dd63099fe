#pragma once

#include <stdexcept>
#include <utility>

namespace wildfire::test {

/// Returns the value of `optional`. Throws, which fails the test, if it is empty.
template <typename Optional>
decltype(auto) requireValue(Optional&& optional) {
    if (!optional)
        throw std::logic_error("a value that the test needs is absent");
    return *std::forward<Optional>(optional);
}

} // namespace wildfire::test
