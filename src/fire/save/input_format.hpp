// The stored form of the fire's inputs. Include this wherever an Archive transfers one of them.
#pragma once

#include "runtime/archive.hpp"

#include <wildfire/fire/change.hpp>
#include <wildfire/fire/settings.hpp>

namespace wildfire {

/// Both are independent of the archive's IntEncoding. Reading checks that a value fits its type,
/// and leaves its range to validate().
void serialize(Archive& archive, FireChange& change);
void serialize(Archive& archive, FireRules& rules);
void serialize(Archive& archive, FireMaterials& materials);
void serialize(Archive& archive, WindField& field);

} // namespace wildfire
