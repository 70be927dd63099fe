#pragma once

#include "fire/rule/natural/material.h"

#include <wildfire/fire/materials.hpp>

#include <vector>

namespace wildfire {

struct FireMaterials::Impl {
    std::vector<FireMaterial> entries;
    std::vector<fire::FuelProperties> properties; ///< Of each entry.
};

} // namespace wildfire
