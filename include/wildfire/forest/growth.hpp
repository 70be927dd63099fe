// Procedural forests and the built-in scenarios. Link wildfire::growth. They need no GPU.
#pragma once

#include <wildfire/forest/settings.hpp>

#include <string_view>

namespace wildfire {

struct ForestCounts {
    int trees = 0; ///< Shrubs included.
    int modules = 0;
    int branches = 0;
};

// clang-format off
WILDFIRE_FIELDS(ForestCounts,
    WILDFIRE_FIELD(trees),
    WILDFIRE_FIELD(modules),
    WILDFIRE_FIELD(branches))
// clang-format on

/// A stand of trees on a plot centred on the origin. The first tree is at the origin.
struct StandSettings {
    float width = 50;  ///< Along x.
    float length = 50; ///< Along z.

    float cover = 0.8F;        ///< Fraction of the plot under crowns.
    float height = 11;         ///< Of a tall tree.
    float broadleaves = 0.2F;  ///< Fraction of the trees; the rest are conifers.
    float undergrowth = 0.06F; ///< Saplings and shrubs per m2 under crowns.
    float shrubs = 0.5F;       ///< Fraction of the undergrowth.
    float moisture = 0.15F;    ///< As in TreePlan. Each tree's varies by up to 20%.

    float slope = 0; ///< Degrees uphill along x.
    float hills = 0; ///< Approximate relief in metres.

    /// No crown reaches into these.
    std::vector<ForestArea> clearings = {};

    /// Target counts. The undergrowth and the level of detail are chosen to approximate them.
    std::optional<ForestCounts> counts = {};

    std::uint32_t seed = 1;

    /// Of the dead fuel on the ground. If empty, it is a quarter of the trees' moisture.
    std::optional<float> litterMoisture = {};
};

// clang-format off
WILDFIRE_FIELDS(StandSettings,
    WILDFIRE_FIELD(width, {4, 2000}, "m", "Size of the plot along x"),
    WILDFIRE_FIELD(length, {4, 2000}, "m", "Size of the plot along z"),
    WILDFIRE_FIELD(cover, {0, 0.98}, "", "Fraction of the plot that is under crowns"),
    WILDFIRE_FIELD(height, {2, 40}, "m", "Height of a tall tree"),
    WILDFIRE_FIELD(broadleaves, {0, 1}, "", "Fraction of the trees; the rest are conifers"),
    WILDFIRE_FIELD(undergrowth, {0, 1}, "1/m2", "Density of shrubs and saplings under crowns"),
    WILDFIRE_FIELD(shrubs, {0, 1}, "", "Fraction of the undergrowth"),
    WILDFIRE_FIELD(moisture, {0, TreePlan::kMaxMoisture}, "", "Water over dry mass"),
    WILDFIRE_FIELD(slope, {-45, 45}, "degrees", "Uphill along x"),
    WILDFIRE_FIELD(hills, {0, 100}, "m", "Approximate relief"),
    WILDFIRE_FIELD(clearings),
    WILDFIRE_FIELD(counts),
    WILDFIRE_FIELD(seed),
    WILDFIRE_FIELD(litterMoisture, {0, TreePlan::kMaxMoisture}, "", "Water over dry mass of litter"))
// clang-format on

/// Throws InvalidArgument if a value is out of range, or LimitExceeded past 40 million branches.
ForestPlan growStand(const StandSettings& settings = {});

/// The defaults are those of the drier 2 m firs that NIST burnt.
struct FirSettings {
    float height = 2.05F;
    float crownHeight = 1.9F; ///< From its lowest limbs to the top.
    float crownWidth = 1.7F;
    float mass = 9.7F; ///< Including moisture.
    float moisture = 0.14F;

    /// Fraction of the mass that is not trunk. Of that, 64% is needles, and 11%, 10%
    /// and 15% are wood up to 3, 6 and 10 mm in diameter.
    float fineFuel = 0.48F;

    std::uint32_t seed = 1;
};

// clang-format off
WILDFIRE_FIELDS(FirSettings,
    WILDFIRE_FIELD(height, {0.5, 20}, "m", "Height of the fir"),
    WILDFIRE_FIELD(crownHeight, {0.2, 20}, "m", "From the lowest limbs to the top"),
    WILDFIRE_FIELD(crownWidth, {0.3, 12}, "m", "Diameter of the crown"),
    WILDFIRE_FIELD(mass, {0.5, 1000}, "kg", "Mass, including moisture"),
    WILDFIRE_FIELD(moisture, {0, TreePlan::kMaxMoisture}, "", "Water over dry mass"),
    WILDFIRE_FIELD(fineFuel, {0.1, 0.9}, "", "Fraction of the mass that is not trunk"),
    WILDFIRE_FIELD(seed))
// clang-format on

/// One Douglas fir at the origin, on bare ground. Throws if a value is out of range.
ForestPlan growDouglasFir(const FirSettings& settings = {});

struct ForestScenarioInfo {
    const char* name;
    const char* description;
    float seconds; ///< Approximate duration of its fire.
};

struct ForestScenario {
    Forest forest;
    ForestSettings settings;
    std::vector<ForestChange> ignition; ///< Queue these to start the fire.
};

/// The parameters of a scenario, which a host may modify before the trees are generated.
struct ForestRecipe {
    std::variant<StandSettings, FirSettings> trees;
    ForestSettings settings;
    std::vector<ForestChange> ignition;
};

std::span<const ForestScenarioInfo> listForestScenarios();

/// `seed` seeds the trees and the gusts. Throws on an unknown `name`.
ForestScenario makeForestScenario(std::string_view name, std::uint32_t seed = 1);

/// makeForestScenario(name, seed) in two steps.
ForestRecipe forestRecipe(std::string_view name, std::uint32_t seed = 1);
ForestScenario makeForestScenario(const ForestRecipe& recipe);

} // namespace wildfire
