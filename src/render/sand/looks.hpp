#pragma once

#include <wildfire/sand/materials.hpp>

#include <cstdint>
#include <vector>

namespace wildfire::render {

/// Returns the table that looks.h describes. The web page reads it too.
std::vector<std::uint32_t> compileLooks(const SandMaterials& materials);

} // namespace wildfire::render
