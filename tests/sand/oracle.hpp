// A plain implementation of the sand's rule, with signed integers and branches, that reads the
// material data and not the compiled table. It shares only the hash with the solver. It has no
// lifetimes, classes or patterns, and a reaction must name two different materials.
#pragma once

#include <wildfire/sand.hpp>

namespace wildfire::test {

/// The words of a grid without a window after `tick`, from those before it.
std::vector<SandWord> stepOracle(const SandSettings& settings, std::span<const SandWord> words,
                                 std::uint32_t tick);

} // namespace wildfire::test
