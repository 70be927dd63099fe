// The findAction of rule/tree.glsl, for a table on the host.
#pragma once

#include "sand/rule/lanes.h"

#include <cstdint>
#include <span>

namespace wildfire::sand::host {

using Table = std::span<const std::uint32_t>;

inline uint readTable(Table table, uint index) {
    return table[index];
}

#include "sand/rule/tree.glsl"

} // namespace wildfire::sand::host
