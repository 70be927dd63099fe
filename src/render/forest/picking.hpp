#pragma once

#include <wildfire/forest/picture.hpp>

namespace wildfire::render {

/// Returns the first standing branch, foliage or ground that `ray`, in camera space, hits.
std::optional<ForestPick> pickForest(const ForestSim& sim, const Ray& ray);

} // namespace wildfire::render
