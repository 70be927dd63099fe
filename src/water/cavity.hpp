// The inside of a floater's open hulls, and the water that flows in and out over their rims.
#pragma once

#include "water/floater_shape.hpp"

namespace wildfire::water {

/// All the open hulls of a floater form one compartment.
struct Cavity {
    std::vector<Part> parts;
    std::vector<Vector3> rim;
    float volume = 0;
    float openingArea = 0;
};

/// The size of the hull's bounds along its own axes, after its scale.
Vector3 getScaledHullSize(const Hull& hull);

/// Points around the hull's opening, in its floater's axes. Empty if it has no upward face.
std::vector<Vector3> findRim(const Hull& hull);

/// Relative to the floater's origin. It has no parts if no hull is open.
Cavity makeCavity(const Floater& floater);

/// The water in a cavity.
struct FloodWater {
    float volume = 0;
    Vector3 centroid;
};

/// Returns the water that `flooded` stands for, and then advances `flooded` by one tick. Outside,
/// the points p with dot(up, p) <= level are under water.
FloodWater floodCavity(const Cavity& cavity, Vector3 up, float level, float gravity,
                       float& flooded);

} // namespace wildfire::water
