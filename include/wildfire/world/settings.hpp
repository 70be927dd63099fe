// A world's clock and links, and what a host can do to it.
#pragma once

#include <wildfire/fire/change.hpp>
#include <wildfire/fire/conditions.hpp>
#include <wildfire/forest/change.hpp>
#include <wildfire/water/flow.hpp>
#include <wildfire/water/objects.hpp>
#include <wildfire/world/placement.hpp>

#include <span>
#include <variant>

namespace wildfire {

/// A link acts only where the world has the solvers at both of its ends.
struct WorldLinks {
    bool wind = true; ///< The world's wind blows in every solver.
    bool gridLightsTrees = true;
    bool treesLightGrid = true; ///< By their flames, and by embers that fall downwind.
    bool treesDropAsh = true;
    bool waterWetsCells = true; ///< Those that a body of water covers.
    bool wavesDouse = true;     ///< Waves and splashes soak hot cells on the shore, which steam.
    bool wavesWashAsh = true;
    bool blastsStirWater = true; ///< A blast raises a wake, and throws floaters.
    bool debris = true;          ///< Burnt-out buildings on the shore report Debris.
    bool weather = true;         ///< The world's rain and humidity reach the forest.
    bool treesSmokeGrid = true;  ///< The forest's smoke enters the grid at the ground.

    /// Every link off.
    static WorldLinks none();

    bool operator==(const WorldLinks&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WorldLinks,
    WILDFIRE_FIELD(wind, .help = "The world's wind blows in every solver"),
    WILDFIRE_FIELD(gridLightsTrees, .help = "Burning cells light the branches over them"),
    WILDFIRE_FIELD(treesLightGrid, .help = "Burning trees and their embers light cells"),
    WILDFIRE_FIELD(treesDropAsh, .help = "Burning trees drop ash on the grid"),
    WILDFIRE_FIELD(waterWetsCells, .help = "Water wets the cells that it covers"),
    WILDFIRE_FIELD(wavesDouse, .help = "Waves put out shore fires, which steam"),
    WILDFIRE_FIELD(wavesWashAsh, .help = "Waves wash ash away"),
    WILDFIRE_FIELD(blastsStirWater, .help = "Blasts raise wakes and throw floaters"),
    WILDFIRE_FIELD(debris, .help = "Burnt-out buildings drop debris in water"),
    WILDFIRE_FIELD(weather, .help = "Rain and humidity reach the forest"),
    WILDFIRE_FIELD(treesSmokeGrid, .help = "The forest's smoke reaches the grid"))
// clang-format on

/// How strong the links are. The field table below gives the ranges.
struct WorldTuning {
    float fullWind = 12;       ///< The metres a second that are a Wind of length 1 to the grid.
    float flameHeight = 2.5F;  ///< Metres above a burning cell at which it lights branches.
    float flameReach = 1;      ///< Metres beyond a burning module at which it lights cells.
    float emberChance = 0.1F;  ///< That a module drops an ember as it catches.
    float emberDrift = 0.1F;   ///< Metres downwind, for a metre of fall in a wind of 1 m/s.
    float ashChance = 0.5F;    ///< That a module drops ash as it catches, and as it burns out.
    float shoreWidth = 5;      ///< Metres inland that spray can reach, and that debris comes from.
    float runUp = 6;           ///< How high spray flies, over the height of its wave.
    float blastReach = 5;      ///< The radius of a blast's push, over that of the blast.
    float blastSpeed = 12;     ///< Metres a second that it gives to a floater at its centre.
    float debrisChance = 0.1F; ///< That a burnt-out cell of a building leaves a piece.
    float debrisDensity = 0.45F;
    float smokeDensity = 10; ///< The forest's mg/m3 that are smoke 1; each doubling adds 1.

    bool operator==(const WorldTuning&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WorldTuning,
    WILDFIRE_FIELD(fullWind, {0.1F, 60}, "m/s", "m/s that are full wind to the grid"),
    WILDFIRE_FIELD(flameHeight, {0, 100}, "m", "Metres that a cell's flame rises"),
    WILDFIRE_FIELD(flameReach, {0, 100}, "m", "Metres that flames reach sideways"),
    WILDFIRE_FIELD(emberChance, {0, 1}, "", "That a module drops an ember"),
    WILDFIRE_FIELD(emberDrift, {0, 10}, "", "Metres for a metre of fall at 1 m/s"),
    WILDFIRE_FIELD(ashChance, {0, 1}, "", "That a module drops ash"),
    WILDFIRE_FIELD(shoreWidth, {0, 1000}, "m", "Metres inland that are shore"),
    WILDFIRE_FIELD(runUp, {0, 100}, "", "Spray's height over its wave's"),
    WILDFIRE_FIELD(blastReach, {0.1F, 100}, "", "A push's radius over its blast's"),
    WILDFIRE_FIELD(blastSpeed, {0, 100}, "m/s", "m/s that a blast gives a floater"),
    WILDFIRE_FIELD(debrisChance, {0, 1}, "", "That a burnt cell leaves debris"),
    WILDFIRE_FIELD(debrisDensity, {0.05F, 10}, "", "Of debris, relative to water"),
    WILDFIRE_FIELD(smokeDensity, {0.01F, 100'000}, "mg/m3", "Forest smoke that is 1 in the grid"))
// clang-format on

/// For files and tuning tools.
struct WorldLinkField {
    const char* name;
    bool WorldLinks::* member;
    const char* meaning;
};

struct WorldTuningField {
    const char* name;
    float WorldTuning::* member;
    float min;
    float max;
    const char* meaning;
};

std::span<const WorldLinkField> worldLinkFields();
std::span<const WorldTuningField> worldTuningFields();

/// Where the wind blows to, in metres a second; at most 60.
struct WorldWind {
    float east = 0;
    float north = 0;

    bool operator==(const WorldWind&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WorldWind,
    WILDFIRE_FIELD(east, .unit = "m/s"),
    WILDFIRE_FIELD(north, .unit = "m/s"))
// clang-format on

struct WorldSettings {
    GridPlacement placement = {};
    int fireRate = 10;     ///< Ticks of the grid a second, 1 to 60.
    float forestSpeed = 1; ///< Seconds of the forest's time in one of the world's, 0.01 to 100.
    WorldWind wind = {};   ///< With WorldLinks::wind, it replaces the wind of each solver.
    WorldLinks links = {};
    WorldTuning tuning = {};
    int maxDebris = 200;    ///< Pieces over the world's whole life.
    std::uint32_t seed = 1; ///< Of the links' chances.
    int fullRain = 500;     ///< The mm/h of a rain of 100, for flowing water and the forest.

    bool operator==(const WorldSettings&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(WorldSettings,
    WILDFIRE_FIELD(placement),
    WILDFIRE_FIELD(fireRate, {1, 60}, "Hz", "Ticks of the grid a second"),
    WILDFIRE_FIELD(forestSpeed, {0.01F, 100}, "", "Seconds of forest time per world second"),
    WILDFIRE_FIELD(wind),
    WILDFIRE_FIELD(links),
    WILDFIRE_FIELD(tuning),
    WILDFIRE_FIELD(maxDebris, {0, 100'000}, "", "Pieces of debris over the whole run"),
    WILDFIRE_FIELD(seed, .help = "Random seed of the links"),
    WILDFIRE_FIELD(fullRain, {0, 1'000'000}, "mm/h", "Of a rain of 100, on water and trees"))
// clang-format on

/// A disc of ground, or the band that it sweeps, in the world's x and z.
using WorldArea = ForestArea;

/// Lights the top burnable cell of each column in an area, and the trees there. In a world with a
/// forest, it leaves out fuel under solid ground.
struct WorldIgnition {
    WorldArea area = {};

    bool operator==(const WorldIgnition&) const = default;
};

/// Water from above: it soaks the burnable cells in an area, and the trees there.
struct WorldDousing {
    WorldArea area = {};

    bool operator==(const WorldDousing&) const = default;
};

/// The first four are the world's own. Each of the rest goes to its solver.
using WorldChange =
    std::variant<WorldWind, WorldLinks, WorldIgnition, WorldDousing, FireChange, ForestChange,
                 Splash, WaterEmitter, FireConditions, FlowPour, FlowEdit>;

/// Throws InvalidArgument, naming the value that is out of range.
void validate(const WorldSettings& settings);

} // namespace wildfire
