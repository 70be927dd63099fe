// The expected visual field and regions, computed on the host from a solver's words.
#pragma once

#include <wildfire/fire.hpp>
#include <wildfire/fire/regions.hpp>
#include <wildfire/fire/visual_field.hpp>

#include <gtest/gtest.h>

namespace wildfire::test {

VisualTexel expectedTexel(Cell cell, Transport transport, const FireRules& rules);
std::vector<VisualTexel> expectedField(const FireSim& fire);

testing::AssertionResult showsState(const VisualField& field, const FireSim& fire);

/// Succeeds if the regions cover exactly the fire and smoke cells, with the correct centres.
testing::AssertionResult coversState(const Regions& regions, const FireSim& fire);

bool contains(const Box& box, Position position);

} // namespace wildfire::test
