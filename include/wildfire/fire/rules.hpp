#pragma once

#include <wildfire/fields.hpp>
#include <wildfire/fire/cell.hpp>

#include <array>
#include <optional>
#include <span>
#include <string_view>

namespace wildfire {

/// The constants of the fire rule; docs/fire.md has the formula. The defaults are the `wildfire`
/// preset. The field table below gives the ranges.
struct FireRules {
    int keep = 2;        ///< Weight of a cell's own heat against its neighbours' mean.
    int radiant = 3;     ///< Heat that each burning neighbour adds to that weighted sum.
    int contact = 10;    ///< Heat from each neighbour whose flame touches the cell.
    int contactCap = 15; ///< The most that contact adds in a tick.
    int quench = 2;      ///< Heat removed by each level of water.
    int evaporation = 9; ///< Above this heat, once quenched, a cell loses a level of water.
    int ignition = 11;   ///< A dry cell burns from this heat, less its flammability.
    int wetIgnition = 2; ///< How far each level of water raises that threshold.
    int dryPressure = 2; ///< Sixteenths that flammability adds to the chance to burn fuel.
    int wetPressure = 3; ///< Sixteenths that water takes from that chance.
    int burnHeat = 3;    ///< Heat from burning one fuel, plus the flammability.

    int sideChance = 48;  ///< 256ths a tick that a flame touches a cell beside it, when calm.
    int upChance = 160;   ///< The same for the cell above it.
    int downChance = 32;  ///< The same for the cell below it.
    int windEffect = 170; ///< Wind multiplies sideChance by exp(windEffect / 100 * wind along).

    /// A dry burning cell keeps burning until its fuel is gone or water reaches it.
    bool staysAlight = true;

    /// Fuel burnt in 256 ticks, evenly, for flammability 0 to 3. Where it is 0, the cell burns
    /// fuel at random, with a probability that rises with its heat.
    std::array<int, 4> burnRate = {16, 36, 128, 128};

    int smokeYield = 4; ///< Smoke that a burning cell makes each tick.
    int smokeFade = 56; ///< 256ths a tick that a cell's smoke thins by one.
    int steamHeat = 2;  ///< A wet cell steams from this heat, before it is quenched.
    int steamYield = 3; ///< Steam that it then makes each tick.
    int steamFade = 96; ///< 256ths a tick that a cell's steam thins by one.
    int gasSpread = 16; ///< 256ths a tick that smoke and steam move to each side, and not up.
    int gasDrift = 128; ///< 256ths that full wind adds to that, downwind.
    int burnAsh = 40;   ///< 256ths that burning one fuel leaves one ash.
    int smokeAsh = 12;  ///< 4,096ths that smoke drops one ash as it thins.
    int ashDrift = 128; ///< 256ths a tick that full wind carries falling ash a cell along.
    int taintFade = 21; ///< 4,096ths a tick that tainted ash drops by one.

    /// Heat removed each tick from submerged fuel. At 15 such fuel never burns.
    int submergedQuench = 15;

    /// Cells spread and burn as FireSettings::fireMaterials says, in place of the constants from
    /// `keep` to `burnRate` other than `quench`, `ignition` and `wetIgnition`. Every term below
    /// needs it; docs/natural-fire.md describes them.
    bool materialSpread = false;
    bool diagonals = false;   ///< Flames pass edges and corners, and climb bare steps.
    bool hotAir = false;      ///< Air carries heat, which lights fuel across gaps.
    bool oxygen = false;      ///< A flame needs a neighbour of air without dense smoke.
    bool indoorSmoke = false; ///< Smoke under a roof fills the space from the ceiling down.
    bool burnThrough = false; ///< FireMaterial::becomes applies.
    int emberRate = 0;        ///< Percent of FireMaterial::embers.
    int windSpeedup = 0;      ///< Percent of its calm speed that full wind adds to a fire's head.
    int slopeEffect = 0;      ///< Percent of full wind that a slope of 45 degrees equals.
    int drying = 0;           ///< Levels of water that a cold solid loses in 4,096 ticks.
    int rain = 0;             ///< 0 to 100, a downpour.
    int humidity = 0;     ///< 0 to 100, at which fire spreads and burns at a fifth of its speed.
    int spreadBudget = 0; ///< A fire stops about this many cells from its ignition. 0 is no limit.

    /// The default: round fronts that lean with the wind and run uphill.
    static FireRules wildfire() { return {}; }
    /// The tuning of the Timberborn Wildfire mod at commit 339e5f6, whose captures it reproduces.
    static FireRules classic();
    /// The first sketch of that mod's rule. Fire burns where it is lit and hardly spreads.
    static FireRules outline();
    /// Gaps, embers, weather, oxygen and materials, as players expect them.
    static FireRules natural();
    /// "wildfire", "natural", "classic" or "outline"; nothing for another name.
    static std::optional<FireRules> preset(std::string_view name);

    constexpr int threshold(Cell cell) const {
        return ignition - cell.flammability() + wetIgnition * cell.water();
    }

    constexpr bool isBurning(Cell cell) const {
        return cell.canBurn() && cell.heat() >= threshold(cell);
    }

    bool operator==(const FireRules&) const = default;
};

inline constexpr int kMaxBurnRate = 256;

// `ignition` starts at 4 so that a cell without heat never burns, which lets tiles sleep.
// clang-format off
WILDFIRE_FIELDS(FireRules,
    WILDFIRE_FIELD(keep, {0, 15}, "", "weight of a cell's own heat against its neighbours' mean"),
    WILDFIRE_FIELD(radiant, {0, 15}, "", "heat that each burning neighbour adds to that sum"),
    WILDFIRE_FIELD(contact, {0, 15}, "", "heat from each flame that touches the cell"),
    WILDFIRE_FIELD(contactCap, {0, 15}, "", "the most that contact adds in a tick"),
    WILDFIRE_FIELD(quench, {0, 15}, "", "heat removed by each level of water"),
    WILDFIRE_FIELD(evaporation, {0, 15}, "", "above this heat a cell loses water"),
    WILDFIRE_FIELD(ignition, {4, 18}, "", "a dry cell burns from this heat, less flammability"),
    WILDFIRE_FIELD(wetIgnition, {0, 15}, "", "how far each level of water raises that"),
    WILDFIRE_FIELD(dryPressure, {0, 15}, "", "16ths that flammability adds to the burn chance"),
    WILDFIRE_FIELD(wetPressure, {0, 15}, "", "16ths that water takes from the burn chance"),
    WILDFIRE_FIELD(burnHeat, {0, 15}, "", "heat from burning one fuel, plus flammability"),
    WILDFIRE_FIELD(sideChance, {0, 256}, "", "256ths that a flame touches a cell beside it"),
    WILDFIRE_FIELD(upChance, {0, 256}, "", "256ths that a flame touches the cell above"),
    WILDFIRE_FIELD(downChance, {0, 256}, "", "256ths that a flame touches the cell below"),
    WILDFIRE_FIELD(windEffect, {0, 400}, "", "how much wind bends sideChance, in 100ths"),
    WILDFIRE_FIELD(smokeYield, {0, 7}, "", "smoke that a burning cell makes each tick"),
    WILDFIRE_FIELD(smokeFade, {1, 256}, "", "256ths that a cell's smoke thins by one"),
    WILDFIRE_FIELD(steamHeat, {1, 15}, "", "a wet cell steams from this heat"),
    WILDFIRE_FIELD(steamYield, {0, 7}, "", "steam that it then makes each tick"),
    WILDFIRE_FIELD(steamFade, {1, 256}, "", "256ths that a cell's steam thins by one"),
    WILDFIRE_FIELD(gasSpread, {0, 64}, "", "256ths that smoke and steam move to each side"),
    WILDFIRE_FIELD(gasDrift, {0, 256}, "", "256ths that full wind adds to that, downwind"),
    WILDFIRE_FIELD(burnAsh, {0, 256}, "", "256ths that burning one fuel leaves one ash"),
    WILDFIRE_FIELD(smokeAsh, {0, 4096}, "", "4096ths that smoke drops one ash as it thins"),
    WILDFIRE_FIELD(ashDrift, {0, 256}, "", "256ths that full wind carries falling ash along"),
    WILDFIRE_FIELD(taintFade, {1, 4096}, "", "4096ths that tainted ash drops by one"),
    WILDFIRE_FIELD(submergedQuench, {0, 15}, "", "heat removed from submerged fuel"),
    WILDFIRE_FIELD(staysAlight, {}, "", "a dry burning cell burns until its fuel is gone"),
    WILDFIRE_FIELD(burnRate, {0, kMaxBurnRate}, "", "fuel burnt in 256 ticks, by flammability"),
    WILDFIRE_FIELD(materialSpread, {}, "", "cells burn as their materials say; the rest need it"),
    WILDFIRE_FIELD(diagonals, {}, "", "flames pass edges and corners, and climb bare steps"),
    WILDFIRE_FIELD(hotAir, {}, "", "air carries heat, which lights fuel across gaps"),
    WILDFIRE_FIELD(oxygen, {}, "", "a flame needs a neighbour of air without dense smoke"),
    WILDFIRE_FIELD(indoorSmoke, {}, "", "smoke under a roof fills the space from the ceiling down"),
    WILDFIRE_FIELD(burnThrough, {}, "", "burnt-out cells become air or another material"),
    WILDFIRE_FIELD(emberRate, {0, 1000}, "", "percent of the materials' embers"),
    WILDFIRE_FIELD(windSpeedup, {0, 2000}, "", "percent that full wind adds to the head's speed"),
    WILDFIRE_FIELD(slopeEffect, {0, 1000}, "", "percent of full wind that a 45 degree slope equals"),
    WILDFIRE_FIELD(drying, {0, 256}, "", "levels of water that a cold solid loses in 4096 ticks"),
    WILDFIRE_FIELD(rain, {0, 100}, "", "wets what is open to the sky; 100 is a downpour"),
    WILDFIRE_FIELD(humidity, {0, 100}, "", "slows fire, to a fifth of its speed at 100"),
    WILDFIRE_FIELD(spreadBudget, {0, 4096}, "", "cells that an ignition spreads; 0 is no limit"))
// clang-format on

namespace detail {

/// Sets each constant that `classic` and `outline` predate to the value that disables it.
constexpr FireRules disableExtensions(FireRules rules) {
    rules.sideChance = 256;
    rules.upChance = 256;
    rules.downChance = 256;
    rules.windEffect = 0;
    rules.staysAlight = false;
    rules.burnRate = {0, 0, 0, 0};
    rules.submergedQuench = 0;
    return rules;
}

} // namespace detail

/// One of the plain integers of FireRules, for files and tuning tools.
struct RuleField {
    const char* name;
    int FireRules::* member;
    int min;
    int max;
    const char* help;
};

/// Every field before `materialSpread` but `staysAlight` and `burnRate`, in the order declared.
std::span<const RuleField> ruleFields();

/// Throws, naming the field, if a constant is out of range or needs `materialSpread`.
void validate(const FireRules& rules);

} // namespace wildfire
