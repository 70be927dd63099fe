// Evaluates the scene graph into model instances.
#pragma once

#include "fire/io/vox/chunks.hpp"

namespace wildfire::vox {

struct Instance {
    const Model* model = nullptr;
    Transform transform;

    /// Converts a voxel's coordinates from the model to the scene.
    Int64x3 transformVoxel(const Int64x3& voxel) const;
};

/// The last frame that has a key; 0 if nothing moves.
int findLastFrame(const File& file);

/// The visible instances at `frame`, which point into `file`. Throws BadFile, without the file's
/// name.
std::vector<Instance> listInstances(const File& file, int frame);

} // namespace wildfire::vox
