// The data that consequences run on: goods, templates and thresholds. files.hpp has a
// full set to start from, and reads it from TOML.
#pragma once

#include <wildfire/fields.hpp>
#include <wildfire/fire/material.hpp> // MaterialKind::Goods must come first, or GCC sees a shadow.
#include <wildfire/grid.hpp>

#include <functional>
#include <map>
#include <string>

namespace wildfire {

/// Amounts by the name of the good, such as `{{"Log", 12}, {"Plank", 4}}`.
using Goods = std::map<std::string, int, std::less<>>;

inline constexpr int kMaxGoods = 1'000'000; ///< Of one good in one list.
inline constexpr int kMaxTemplateSide = 64;

struct GoodType {
    int fuel = 0;          ///< What a unit is worth to a fire, 0 to 255. With 0 it never burns.
    int flammability = 0;  ///< 0 to 3. The most flammable goods are lost first.
    int contamination = 0; ///< 0 to 7: of the smoke and ash of whatever holds it.
    int blastRadius = 0;   ///< In cells, 0 to 64. Above 0, the good is volatile.

    bool operator==(const GoodType&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(GoodType,
    WILDFIRE_FIELD(fuel, {0, 255}),
    WILDFIRE_FIELD(flammability, {0, 3}),
    WILDFIRE_FIELD(contamination, {0, 7}),
    WILDFIRE_FIELD(blastRadius, {0, 64}))
// clang-format on

/// The first three are plants. The rest are structures, which are damaged, close and are repaired.
enum class EntityKind { Tree, Bush, Crop, Building, Dynamite, Detonator, Tunnel, Fan, Berm };
WILDFIRE_ENUM_NAMES(EntityKind, "tree", "bush", "crop", "building", "dynamite", "detonator",
                    "tunnel", "fan", "berm")

constexpr bool isPlant(EntityKind kind) {
    return kind <= EntityKind::Crop;
}

/// What the entities of one name have in common.
struct EntityTemplate {
    EntityKind kind = EntityKind::Building;
    Size size = {};   ///< East, north and up, before it is turned; each 1 to 64.
    Goods goods = {}; ///< A plant's yield, or the goods invested in a structure.

    int fuel = 9;         ///< Of each cell of a plant, 0 to 15. A structure's comes from its goods.
    int flammability = 3; ///< Likewise, 0 to 3.

    int stages = 4;        ///< Construction stages of a structure, 1 to 100.
    bool usesHeat = false; ///< It may spark while it is open and active.
    int blastRadius = 0;   ///< Of dynamite or a tunnel, 0 to 64.
    int crew = 0;          ///< Firefighter slots, as at a bell or a wardens' post.

    bool operator==(const EntityTemplate&) const = default;
};

/// Without `goods`, whose keys depend on ConsequenceSettings::goods.
// clang-format off
WILDFIRE_FIELDS(EntityTemplate,
    WILDFIRE_FIELD(kind),
    WILDFIRE_FIELD(size, {1, kMaxTemplateSide}),
    WILDFIRE_FIELD(usesHeat),
    WILDFIRE_FIELD(fuel, {0, 15}),
    WILDFIRE_FIELD(flammability, {0, 3}),
    WILDFIRE_FIELD(stages, {1, 100}),
    WILDFIRE_FIELD(blastRadius, {0, 64}),
    WILDFIRE_FIELD(crew, {0, 1000}))
// clang-format on

/// How far harm to creatures goes. Each stage includes those before it.
enum class HarmStage { Telemetry, Avoidance, Debuffs, Incapacitation, Death };
WILDFIRE_ENUM_NAMES(HarmStage, "telemetry", "avoidance", "debuffs", "incapacitation", "death")

/// How one kind of firefighter works. Distances are in cells along the farther ground axis.
struct CrewRules {
    int range = 40;     ///< It answers fires this near its station, or itself if it has none.
    int reach = 2;      ///< It works from this near its target.
    int height = 4;     ///< It reaches this far up or down.
    int splash = 1;     ///< It treats the cells this near the target.
    int loads = 1;      ///< Uses of one filling of water. With 0 it stamps, and needs none.
    int pause = 2;      ///< Ticks from one use to the next.
    int protection = 0; ///< Percent of heat and smoke that its clothing keeps off.
    int risk = 0;       ///< Percent of uses that add ConsequenceRules::injuryDose to its burns.

    bool operator==(const CrewRules&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(CrewRules,
    WILDFIRE_FIELD(range, {1, 1024}),
    WILDFIRE_FIELD(reach, {1, 64}),
    WILDFIRE_FIELD(height, {1, 64}),
    WILDFIRE_FIELD(splash, {0, 4}),
    WILDFIRE_FIELD(loads, {0, 1000}),
    WILDFIRE_FIELD(pause, {1, 1000}),
    WILDFIRE_FIELD(protection, {0, 100}),
    WILDFIRE_FIELD(risk, {0, 100}))
// clang-format on

/// Thresholds and switches. The field table below gives the ranges.
struct ConsequenceRules {
    int lethalBurn = 75;  ///< Percent of its fuel whose loss kills a plant, and all its yield.
    int dangerHeat = 4;   ///< From this heat, an entity is hot and a creature is in danger.
    int stockPerFuel = 8; ///< Fuel score of stored goods, per cell, that adds one fuel to each.
    int stockFuelCap = 8; ///< The most fuel that stored goods add to a cell.

    int explosiveHeat = 6;  ///< Explosives and volatile goods go off at this heat ...
    int explosiveTicks = 3; ///< ... once it has lasted this long.
    int pulseHeat = 12;     ///< Added to a blast's cells and the one shell around them. 0 is none.
    bool triggerDynamite = false;
    bool armDetonators = false; ///< Off, heat disables them instead.
    bool destroyTunnels = false;

    HarmStage harm = HarmStage::Debuffs;
    int dangerSmoke = 3;    ///< From this smoke, or any toxic smoke, a creature is in danger.
    int calmTicks = 8;      ///< It stays in danger until it has been safe for this long.
    int flameDose = 12;     ///< Burns that a tick in flames adds.
    int singeHeat = 8;      ///< Each level of heat from this one up adds one more.
    int toxicWeight = 50;   ///< Percent that each level of contamination adds to a dose.
    int wetProtection = 25; ///< Percent of burns that each level of water keeps off.
    int coughingDose = 24;  ///< Each level of smoke adds one a tick. A condition ends ...
    int chokingDose = 120;  ///< ... only at half of the dose at which it began.
    int singedDose = 20;
    int burnedDose = 100;
    int lethalDose = 400;   ///< Of either kind.
    int breathRecovery = 1; ///< Dose shed in each tick of clean air.
    int burnRecovery = 1;   ///< Dose shed in each tick away from heat.
    int injuryDose = 15;    ///< See CrewRules::risk.
    int slowdown = 30;      ///< Percent of speed that each step of each condition costs.

    int growthPerAsh = 10;    ///< Percent of extra growth for a unit of clean ash.
    int growthCap = 25;       ///< The most that it comes to.
    int ashDecayTicks = 1200; ///< Settled clean ash loses a unit this often.
    int fertileAsh = 2;       ///< A designated cell is served until it has this much.
    int soilPoisoning = 50;   ///< Percent of ash's contamination that the soil under it takes on.
    int washWater = 3;        ///< From this wetness, settled ash washes out.
    int waterTaintCap = 2;    ///< Washouts raise water's contamination by one, up to this.

    bool sparks = false;      ///< Rare ignition.
    int sparkTicks = 200'000; ///< Mean ticks between the sparks of one eligible entity.

    int alertDistance = 32; ///< Occurrences this near an open alert of their class join it.
    int alertTicks = 100;   ///< An alert closes after this long without one.

    int waterRange = 48; ///< Crews fetch natural water from this near, and else stored water.
    int fanRange = 6;    ///< A fan clears smoke from this many cells ahead, three wide and high.
    CrewRules warden = {.reach = 4, .height = 8, .loads = 12, .pause = 2, .protection = 75};
    CrewRules bucket = {};
    CrewRules stamper = {.reach = 1, .height = 2, .loads = 0, .pause = 1, .risk = 10};

    bool operator==(const ConsequenceRules&) const = default;
};

/// Saves store the integers by name, and then the other fields in this order.
// clang-format off
WILDFIRE_FIELDS(ConsequenceRules,
    WILDFIRE_FIELD(lethalBurn, {1, 100}),
    WILDFIRE_FIELD(dangerHeat, {1, 15}),
    WILDFIRE_FIELD(stockPerFuel, {1, 10'000}),
    WILDFIRE_FIELD(stockFuelCap, {1, 15}),
    WILDFIRE_FIELD(explosiveHeat, {1, 15}),
    WILDFIRE_FIELD(explosiveTicks, {1, 1e9}),
    WILDFIRE_FIELD(pulseHeat, {0, 15}),
    WILDFIRE_FIELD(dangerSmoke, {1, 8}),
    WILDFIRE_FIELD(calmTicks, {1, 1e9}),
    WILDFIRE_FIELD(flameDose, {0, 1e6}),
    WILDFIRE_FIELD(singeHeat, {1, 16}),
    WILDFIRE_FIELD(toxicWeight, {0, 1000}),
    WILDFIRE_FIELD(wetProtection, {0, 100}),
    WILDFIRE_FIELD(coughingDose, {1, 1e6}),
    WILDFIRE_FIELD(chokingDose, {1, 1e6}),
    WILDFIRE_FIELD(singedDose, {1, 1e6}),
    WILDFIRE_FIELD(burnedDose, {1, 1e6}),
    WILDFIRE_FIELD(lethalDose, {1, 1e6}),
    WILDFIRE_FIELD(breathRecovery, {0, 1e6}),
    WILDFIRE_FIELD(burnRecovery, {0, 1e6}),
    WILDFIRE_FIELD(injuryDose, {0, 1e6}),
    WILDFIRE_FIELD(slowdown, {0, 100}),
    WILDFIRE_FIELD(growthPerAsh, {0, 1000}),
    WILDFIRE_FIELD(growthCap, {0, 1000}),
    WILDFIRE_FIELD(ashDecayTicks, {1, 1e9}),
    WILDFIRE_FIELD(fertileAsh, {1, 3}),
    WILDFIRE_FIELD(soilPoisoning, {0, 100}),
    WILDFIRE_FIELD(washWater, {1, 3}),
    WILDFIRE_FIELD(waterTaintCap, {0, 7}),
    WILDFIRE_FIELD(sparkTicks, {1, 1e9}),
    WILDFIRE_FIELD(alertDistance, {0, 1024}),
    WILDFIRE_FIELD(alertTicks, {1, 1e9}),
    WILDFIRE_FIELD(waterRange, {0, 1024}),
    WILDFIRE_FIELD(fanRange, {1, 64}),
    WILDFIRE_FIELD(triggerDynamite),
    WILDFIRE_FIELD(armDetonators),
    WILDFIRE_FIELD(destroyTunnels),
    WILDFIRE_FIELD(sparks),
    WILDFIRE_FIELD(harm),
    WILDFIRE_FIELD(warden),
    WILDFIRE_FIELD(bucket),
    WILDFIRE_FIELD(stamper))
// clang-format on

struct ConsequenceSettings {
    std::map<std::string, GoodType, std::less<>> goods = {};
    std::map<std::string, EntityTemplate, std::less<>> templates = {};
    ConsequenceRules rules = {};

    /// What harvested ash becomes, and what crews draw from stores. One that `goods` does not list
    /// is added as a good that never burns.
    std::string ashGood = "FertileAsh";
    std::string waterGood = "Water";

    /// How far the fire may run ahead: the most ticks that are submitted, and not yet given to
    /// Consequences::tick, during any call that changes something. 0 suits FireSim::tick. Every
    /// resulting change applies this many ticks later, so that timing never changes the outcome. 0
    /// to 64.
    int ticksInFlight = 0;

    bool operator==(const ConsequenceSettings&) const = default;
};

/// Throws, naming the parameter, if a value is out of range or a template names an unlisted good.
void validate(const ConsequenceSettings& settings);

} // namespace wildfire
