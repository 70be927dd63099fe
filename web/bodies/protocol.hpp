// How src/sand_bodies.ts exchanges values with the module: arguments are a list of numbers, and an
// update's result is JSON.
#pragma once

#include <wildfire/sand/bodies.hpp>

#include <string>

namespace wildfire::web {

/// The members of the field table, in its order.
SandBodySettings decodeSettings(std::span<const double> numbers);

/// The material, the radius, and then x and y of each point.
SandShape decodeShape(std::span<const double> numbers);

/// The members of the field table for each motion, with a vector as x and y.
std::vector<SandBodyMotion> decodeMotions(std::span<const double> numbers);

/// One line, with the members of the interface `Update`.
std::string encodeUpdate(const SandBodyUpdate& update);

} // namespace wildfire::web
