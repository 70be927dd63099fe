#pragma once

#include <wildfire/forest/change.hpp>
#include <wildfire/forest/model.hpp>

namespace wildfire {

/// The air grid, centred on the plot with its base at the minimum ground height. Fields left at 0
/// are derived from the forest: 2.5 m cells for a stand, and finer ones for a few trees.
struct ForestAir {
    float cellSize = 0;
    int cellsX = 0;
    int cellsY = 0; ///< Upwards.
    int cellsZ = 0;

    bool operator==(const ForestAir&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(ForestAir,
    WILDFIRE_FIELD(cellSize, {0, 2000}, "m", "Cell size of the air; 0 derives it"),
    WILDFIRE_FIELD(cellsX, {0, 2048}),
    WILDFIRE_FIELD(cellsY, {0, 2048}),
    WILDFIRE_FIELD(cellsZ, {0, 2048}))
// clang-format on

/// The constants of the model; docs/forest.md has its equations.
struct ForestPhysics {
    // Wood and foliage.
    float pyrolysisStart = 150;   ///< Temperature at which fuel starts to release gas.
    float pyrolysisFull = 450;    ///< Temperature of the maximum release rate.
    float burnRate = 0.0196F;     ///< The maximum release rate, in kg/m2/s.
    float windBoost = 2;          ///< Multiplier of `burnRate` in a strong wind.
    float windBoostSpeed = 15;    ///< Speed at which `windBoost` is reached, in m/s.
    float charFloor = 0.5F;       ///< Multiplier of `burnRate` under thick char.
    float charRate = 112.5F;      ///< Decay towards `charFloor`, per metre of char.
    float foliageDepth = 0.0005F; ///< Twice its volume over its surface.
    float convection = 10.3F;     ///< W/m2/K, over the square root of speed over diameter.
    float ownFlame = 0.0071F;     ///< Fraction of the heat of combustion fed back to fuel.
    float coreWater = 1;          ///< Fraction of the moisture retained until fuel burns.
    float moistureDamping = 0;    ///< `burnRate` is scaled by exp(-this * moisture).
    float conductivity = 0.4F;    ///< W/m/K, along the grain.
    float breakingScale = 0.63F;  ///< A module falls once its radius scale is below this.
    float decayedTrunks = 0.1F;   ///< Fraction of the trees that topple once their trunk chars.

    // Flames.
    float flameTime = 0.4F; ///< Time constant of gas combustion, in seconds.
    float flameTemperature = 1100;
    float flameDensity = 9.6e4F; ///< W/m3 at which flames fill most of a small cell.
    float flameSize = 1.35F;     ///< Metres. Flames fill less of a larger cell.
    float mixingLimit = 4.85e5F; ///< Oxygen-limited W/m3 in a cell of 1 m.
    float steamDamping = 7.2F;   ///< How strongly the fuel's moisture cools its flames.
    float radiantShare = 0.33F;

    // Air.
    float airCooling = 4e-10F;  ///< Radiative cooling of hot air, in 1/K3/s.
    float drag = 2.3F;          ///< The drag coefficient of foliage and wood.
    float confinement = 0.3F;   ///< Strength of vorticity confinement.
    float gustiness = 0.15F;    ///< Gust amplitude, as a fraction of the mean wind.
    float maxFilterSize = 2.5F; ///< Limit in metres of the filter size, unless a cell is larger.
    float entrainment = 1;      ///< Advects gas by face velocities at 1, or by cell centres' at 0.

    // Litter.
    float litterSpread = 0.07F; ///< Spread rate in m/s: dry litter, flat ground, no wind.
    float litterWind = 1.2F;    ///< Ground wind that doubles `litterSpread`, in m/s.
    float surfacePlume = 9;     ///< Excess temperature 1 m above a front of 1 kW/m, in K.

    float firebrands = 1; ///< Brands shed for each kilogram burnt in crowns.

    bool operator==(const ForestPhysics&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(ForestPhysics,
    WILDFIRE_FIELD(pyrolysisStart, {100, 1000}, "C"),
    WILDFIRE_FIELD(pyrolysisFull, {101, 1001}, "C"),
    WILDFIRE_FIELD(burnRate, {0, 10}, "kg/m2/s"),
    WILDFIRE_FIELD(windBoost, {0, 10}),
    WILDFIRE_FIELD(windBoostSpeed, {0.1, 100}, "m/s"),
    WILDFIRE_FIELD(charFloor, {0, 1}),
    WILDFIRE_FIELD(charRate, {0, 1e5}, "1/m"),
    WILDFIRE_FIELD(foliageDepth, {1e-5, 0.1}, "m"),
    WILDFIRE_FIELD(convection, {0, 100}),
    WILDFIRE_FIELD(ownFlame, {0, 1}),
    WILDFIRE_FIELD(coreWater, {0, 1}),
    WILDFIRE_FIELD(moistureDamping, {0, 20}),
    WILDFIRE_FIELD(conductivity, {0, 1e6}, "W/m/K"),
    WILDFIRE_FIELD(breakingScale, {0, 0.99}),
    WILDFIRE_FIELD(decayedTrunks, {0, 1}),
    WILDFIRE_FIELD(flameTime, {1e-3, 100}, "s"),
    WILDFIRE_FIELD(flameTemperature, {300, 1500}, "C"),
    WILDFIRE_FIELD(flameDensity, {1e3, 1e9}, "W/m3"),
    WILDFIRE_FIELD(flameSize, {0.01, 1000}, "m"),
    WILDFIRE_FIELD(mixingLimit, {1e3, 1e9}, "W/m3"),
    WILDFIRE_FIELD(steamDamping, {0, 100}),
    WILDFIRE_FIELD(radiantShare, {0, 1}),
    WILDFIRE_FIELD(airCooling, {0, 1e-6}, "1/K3/s"),
    WILDFIRE_FIELD(drag, {0, 10}),
    WILDFIRE_FIELD(confinement, {0, 5}),
    WILDFIRE_FIELD(gustiness, {0, 1}),
    WILDFIRE_FIELD(maxFilterSize, {0, 2.5}, "m"),
    WILDFIRE_FIELD(entrainment, {0, 1}),
    WILDFIRE_FIELD(litterSpread, {0, 10}, "m/s"),
    WILDFIRE_FIELD(litterWind, {0.01, 1000}, "m/s"),
    WILDFIRE_FIELD(surfacePlume, {0, 1000}, "K"),
    WILDFIRE_FIELD(firebrands, {0, 1000}, "1/kg"))
// clang-format on

struct ForestSettings {
    float timeStep = 0; ///< Seconds per tick. 0 derives it from the air's cell size.
    ForestAir air = {};
    ForestWind wind = {};
    float ambientTemperature = 20; ///< Degrees Celsius, like every temperature.
    ForestPhysics physics = {};
    std::uint32_t seed = 0; ///< Of the gusts and the firebrands.
    bool digests = false;   ///< Fills ForestTick::digest, at the cost of a pass over all state.

    bool operator==(const ForestSettings&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(ForestSettings,
    WILDFIRE_FIELD(timeStep, {0, 10}, "s", "Duration of a tick; 0 derives it from the cell size"),
    WILDFIRE_FIELD(air),
    WILDFIRE_FIELD(wind),
    WILDFIRE_FIELD(ambientTemperature, {-100, 600}, "C", "Temperature of the air"),
    WILDFIRE_FIELD(physics),
    WILDFIRE_FIELD(seed),
    WILDFIRE_FIELD(digests))
// clang-format on

/// Returns `settings` with each 0 replaced by its derived value. Throws if a value is out of range.
ForestSettings resolve(const ForestSettings& settings, const Forest& forest);

} // namespace wildfire
