#pragma once

#include "formats/document.hpp"

#include <wildfire/fire/change.hpp>
#include <wildfire/fire/materials.hpp>

namespace wildfire::formats {

/// The table `[fireMaterials]`, over `base`.
FireMaterials readFireMaterialsTable(Value table, const FireMaterials& base);

/// A change that replaces a cell by the fire material or the MaterialKind that `name` names.
FireChange readMaterialChange(Value name, const FireMaterials& materials);

} // namespace wildfire::formats
