// Packs a forest's geometry for the kernels.
#pragma once

#include "render/forest/forest_frame.h"

#include <wildfire/camera.hpp>
#include <wildfire/forest/model.hpp>

#include <vector>

namespace wildfire::render {

/// Square metres of leaf along a metre of a module's leafy branches.
float getLeafAreaPerMetre(const Forest& forest, const ForestModule& module);

/// Returns the tree's position in its species' colour range, from 0 to 1.
float getTreeTint(std::uint32_t tree);

/// Returns 0 for a forest without trees.
float getMaxTreeHeight(const Forest& forest);

/// Returns the bounds of the plot and its trees, in camera space.
Bounds getForestBounds(const Forest& forest);

std::vector<PackedBranch> packBranches(const Forest& forest);
std::vector<PackedModule> packModules(const Forest& forest);

/// For each sample, its height and those of the next along x, along z, and along both.
std::vector<glm::vec4> packHeights(const GroundMap& height);

Terrain describeTerrain(const ForestGround& ground);

} // namespace wildfire::render
