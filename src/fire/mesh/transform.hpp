#pragma once

#include "base/fields.hpp"
#include "fire/mesh/geometry.hpp"

#include <wildfire/fire/mesh.hpp>

namespace wildfire::meshes {

/// From the mesh's own space to cells. Throws InvalidArgument if `placement` is out of range.
inline Affine makeMeshToGrid(const TriangleMesh& mesh, const GridPlacement& placement) {
    validateFields(placement);
    const auto& [xAxis, yAxis, zAxis, translation] = mesh.transform;
    return makeWorldToGrid(placement.cellSize, toPoint(placement.origin)) *
           Affine{{toPoint(xAxis), toPoint(yAxis), toPoint(zAxis)}, toPoint(translation)};
}

} // namespace wildfire::meshes
