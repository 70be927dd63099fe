// The `shape` field.
#pragma once

#include "water/io/field_reader.hpp"

namespace wildfire::formats::scn {

/// Sets the shape and size, and in 3D the depth.
void readWaterShape(FieldReader& reader, const Entry& entry, WaterBody& body);

void warnAboutMeshShape(FieldReader& reader, const Entry& entry);

/// Warns and returns nothing for a triangle mesh.
std::optional<Hull> readHull(FieldReader& reader, const Entry& entry, bool isPlanar);

} // namespace wildfire::formats::scn
