#pragma once

#include "runtime/container.hpp"

#include <wildfire/fire/snapshot.hpp>

namespace wildfire::binary {

inline constexpr SectionType kFireSection = {"fire"};

/// Each throws unless every value is in range and fits the grid.
Bytes encodeFire(const FireSnapshot& fire);
FireSnapshot decodeFire(std::span<const std::byte> content);

} // namespace wildfire::binary
