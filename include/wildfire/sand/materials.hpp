// The materials and rules of a sand world, as plain data. None of this needs a GPU: link
// wildfire::sand_materials, or wildfire::sand. docs/sand.md explains every field.
#pragma once

#include <wildfire/fields.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wildfire {

/// An index into SandMaterials::materials.
using SandId = std::uint8_t;

/// Every set starts with these two. Outside the grid is wall.
inline constexpr SandId kSandEmpty = 0;
inline constexpr SandId kSandWall = 1;

enum class SandPhase : std::uint8_t {
    Solid,  ///< Only a pattern moves it.
    Powder, ///< Falls and piles up.
    Liquid, ///< Falls and levels out.
    Gas,    ///< Rises or sinks, and wanders.
};

WILDFIRE_ENUM_NAMES(SandPhase, "solid", "powder", "liquid", "gas")

/// Red, green and blue, in sRGB.
using SandColour = std::array<std::uint8_t, 3>;

/// How a material is drawn. The solver never reads it.
struct SandLook {
    SandColour colour = {128, 128, 128};
    std::optional<SandColour> fade = {}; ///< The colour that it reaches as its lifetime ends.
    double grain = 0.2;                  ///< 0 to 1: how much its cells differ in shade.
    double glow = 0;                     ///< 0 to 1.
    double opacity = 1;                  ///< 0 to 1.

    bool operator==(const SandLook&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(SandLook,
    WILDFIRE_FIELD(colour),
    WILDFIRE_FIELD(fade),
    WILDFIRE_FIELD(grain, {0, 1}),
    WILDFIRE_FIELD(glow, {0, 1}),
    WILDFIRE_FIELD(opacity, {0, 1}))
// clang-format on

/// How a material stores and passes heat. By default it does neither. Temperatures are in Celsius.
struct SandHeat {
    static constexpr double kAmbientTemperature = 20;
    static constexpr double kMinTemperature = -270;
    static constexpr double kMaxTemperature = 1700;

    double conductivity = 0; ///< 0 to 1. Two neighbours conduct at the lower of theirs.
    int capacity = 1;        ///< 1, 2, 4 or 8: the relative heat that one degree takes.
    double cooling = 0; ///< The fraction of its heat above the ambient that it loses in a tick.

    /// Of a cell that a stroke, a reaction or a pattern creates. If empty, a stroke's cell is at
    /// the ambient, and the others keep the heat of the cell that they replace.
    std::optional<double> temperature = {};
    bool heatSource = false; ///< Stays at `temperature`.

    std::optional<double> maxTemperature = {}; ///< Above it, it melts, boils or ignites.
    std::string hotProduct = "empty";
    std::optional<double> minTemperature = {}; ///< Below it, it freezes or condenses.
    std::string coldProduct = "empty";

    bool operator==(const SandHeat&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(SandHeat,
    WILDFIRE_FIELD(conductivity, {0, 1}),
    WILDFIRE_FIELD(capacity, {1, 8}),
    WILDFIRE_FIELD(cooling, {0, 0.25}),
    WILDFIRE_FIELD(temperature, {SandHeat::kMinTemperature, SandHeat::kMaxTemperature}),
    WILDFIRE_FIELD(heatSource),
    WILDFIRE_FIELD(maxTemperature, {SandHeat::kMinTemperature, SandHeat::kMaxTemperature}),
    WILDFIRE_FIELD(hotProduct),
    WILDFIRE_FIELD(minTemperature, {SandHeat::kMinTemperature, SandHeat::kMaxTemperature}),
    WILDFIRE_FIELD(coldProduct))
// clang-format on

/// Whether a material has pressure and momentum. By default it has neither.
struct SandDynamics {
    bool pressure = false; ///< For a liquid: it levels between connected vessels.
    bool momentum = false; ///< For a powder or a liquid: it accelerates, and can be thrown.
    double bounce = 0;     ///< 0 to 1: the most of its speed that it keeps in a hard landing.
    double push = 0;       ///< 0 to 1: the speed at which it throws its neighbours with momentum.

    bool operator==(const SandDynamics&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(SandDynamics,
    WILDFIRE_FIELD(pressure),
    WILDFIRE_FIELD(momentum),
    WILDFIRE_FIELD(bounce, {0, 1}),
    WILDFIRE_FIELD(push, {0, 1}))
// clang-format on

struct SandMaterial {
    static constexpr int kMaxLifetime = 100'000;

    std::string name = {};
    char32_t symbol = 0; ///< Its character in patterns and in `.sand` text.
    SandPhase phase = SandPhase::Solid;
    double density = 1000; ///< Only the order matters. Empty has 1; lighter materials rise.
    double speed = 0.9;    ///< The chance in a tick of falling or rising, where it can.
    double slide = 1;      ///< The chance of going down (or up) a slope; 0 stacks in towers.
    double flow = 1;       ///< The chance of a liquid or gas going sideways.
    int lifetime = 0;      ///< Mean lifetime in ticks; 0 is unlimited.
    std::string becomes = "empty"; ///< The material that replaces it when its lifetime ends.
    SandLook look = {};
    SandHeat heat = {};
    SandDynamics dynamics = {};

    bool operator==(const SandMaterial&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(SandMaterial,
    WILDFIRE_FIELD(name),
    WILDFIRE_FIELD(symbol),
    WILDFIRE_FIELD(phase),
    WILDFIRE_FIELD(density, {0, 1e6}),
    WILDFIRE_FIELD(speed, {0.01, 1}),
    WILDFIRE_FIELD(slide, {0, 1}),
    WILDFIRE_FIELD(flow, {0, 1}),
    WILDFIRE_FIELD(lifetime, {0, SandMaterial::kMaxLifetime}, "ticks"),
    WILDFIRE_FIELD(becomes),
    WILDFIRE_FIELD(look),
    WILDFIRE_FIELD(heat),
    WILDFIRE_FIELD(dynamics))
// clang-format on

/// Several materials under one name, for reactions, and under one symbol, for patterns.
struct SandClass {
    std::string name = {};
    char32_t symbol = 0; ///< 0 if no pattern needs it.
    std::vector<std::string> members = {};

    bool operator==(const SandClass&) const = default;
};

WILDFIRE_FIELDS(SandClass, WILDFIRE_FIELD(name), WILDFIRE_FIELD(symbol), WILDFIRE_FIELD(members))

/// What two cells that share an edge turn into. A pair follows the first reaction that names it.
struct SandReaction {
    std::array<std::string, 2> between = {}; ///< Materials or classes.
    std::array<std::string, 2> into = {};    ///< Materials; repeat a name to leave its cell alone.
    double chance = 1;                       ///< Neighbours meet once every four ticks.

    bool operator==(const SandReaction&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(SandReaction,
    WILDFIRE_FIELD(between),
    WILDFIRE_FIELD(into),
    WILDFIRE_FIELD(chance, {0, 1}))
// clang-format on

/// A rewrite of a 2x2 block and of its mirror image. The first matching pattern applies.
struct SandPattern {
    std::string rule = {}; ///< Such as "s./.. > ../s.": top row / bottom row. `?` is anything.
    double chance = 1;

    bool operator==(const SandPattern&) const = default;
};

WILDFIRE_FIELDS(SandPattern, WILDFIRE_FIELD(rule), WILDFIRE_FIELD(chance, {0, 1}))

struct SandMaterials {
    static constexpr int kMaxMaterials = 250;

    std::vector<SandMaterial> materials = {}; ///< "empty" and "wall" come first.
    std::vector<SandClass> classes = {};
    std::vector<SandReaction> reactions = {};
    std::vector<SandPattern> patterns = {};

    /// Only empty and wall: the base of a custom set.
    static SandMaterials bare();

    /// Empty, wall and sand, moved by nine patterns and nothing else.
    static SandMaterials classic();

    /// Sand, water, fire, plants, gunpowder and many more, with heat, pressure and momentum.
    static SandMaterials standard();

    /// The standard set of release 0.1, which has none of those three.
    static SandMaterials standard1();

    std::optional<SandId> find(std::string_view name) const;
    std::optional<SandId> findSymbol(char32_t symbol) const;

    /// Throws, listing the names, if there is no such material.
    SandId id(std::string_view name) const;

    /// Throws at the first error. Returns a warning for each rule that can never apply.
    std::vector<std::string> validate() const;

    bool operator==(const SandMaterials&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(SandMaterials,
    WILDFIRE_FIELD(materials),
    WILDFIRE_FIELD(classes),
    WILDFIRE_FIELD(reactions),
    WILDFIRE_FIELD(patterns))
// clang-format on

} // namespace wildfire
