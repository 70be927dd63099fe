// Compiles a material set into the table that sand/rule/block.glsl reads.
#pragma once

#include "sand/materials/diagnostics.hpp"

#include <cstdint>
#include <vector>

namespace wildfire::sand {

struct Compilation {
    std::vector<std::uint32_t> table; ///< The words that the rule reads through sandTable().
    std::vector<Diagnostic> warnings;
};

/// Both throw CompileError at the first error in `set`.
Compilation compile(const SandMaterials& set);
std::vector<std::uint32_t> compileTable(const SandMaterials& set);

/// Whether `set` has heat, pressure or momentum, so that its cells need state words.
bool usesState(const SandMaterials& set);

} // namespace wildfire::sand
