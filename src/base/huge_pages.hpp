#pragma once

#include <cstddef>
#include <vector>

namespace wildfire {

/// Advises Linux to back the whole huge pages of a range with such pages.
void adviseHugePages(void* data, std::size_t byteCount);

/// Reserves an empty vector or string that will be filled. The page faults of a large one would
/// otherwise take several times as long as the writes.
template <typename Container>
void reserveToFill(Container& values, std::size_t size) {
    values.reserve(size);
    adviseHugePages(values.data(), size * sizeof(typename Container::value_type));
}

/// The same for a vector that will be overwritten whole.
template <typename T>
void resizeForOverwrite(std::vector<T>& values, std::size_t size) {
    if (size > values.capacity()) {
        values.clear();
        reserveToFill(values, size);
    }
    values.resize(size);
}

} // namespace wildfire
