#pragma once

#include "water/io/field_reader.hpp"
#include "water/io/tree.hpp"

namespace wildfire::formats::scn {

/// A WaterBody2D or WaterBody3D.
WaterBody readWaterNode(FieldReader& reader, const Node& node,
                        const WorldTransform& worldTransform);

} // namespace wildfire::formats::scn
