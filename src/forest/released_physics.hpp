#pragma once

#include <wildfire/forest/settings.hpp>

namespace wildfire::forest {

/// The constants of release 0.1, for the files that it wrote. Those that it lacked have the values
/// that give its results.
inline constexpr ForestPhysics kReleasedPhysics = {.burnRate = 0.038F,
                                                   .convection = 6,
                                                   .ownFlame = 0.01F,
                                                   .coreWater = 0.9F,
                                                   .moistureDamping = 3.35F,
                                                   .breakingScale = 0,
                                                   .decayedTrunks = 0,
                                                   .flameDensity = 6.4e4F,
                                                   .flameSize = 0.75F,
                                                   .mixingLimit = 5.8e5F,
                                                   .steamDamping = 1,
                                                   .drag = 1.2F,
                                                   .maxFilterSize = 0,
                                                   .entrainment = 0,
                                                   .surfacePlume = 0,
                                                   .firebrands = 0};

} // namespace wildfire::forest
