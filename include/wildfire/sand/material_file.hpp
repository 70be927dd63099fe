// Sand materials as TOML; docs/sand.md describes the file. Link wildfire::import.
#pragma once

#include <wildfire/import.hpp>
#include <wildfire/sand/materials.hpp>

namespace wildfire {

struct SandMaterialFile {
    SandMaterials materials = {};
    std::vector<std::string> warnings = {}; ///< Each names its line.
};

/// Throws BadFile at the first error, naming its line and its material.
SandMaterialFile readSandMaterials(const Source& source);

/// Returns TOML that reads back as an equal set.
std::string writeSandMaterials(const SandMaterials& materials);

} // namespace wildfire
