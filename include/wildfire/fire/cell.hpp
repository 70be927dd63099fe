#pragma once

#include <wildfire/error.hpp>
#include <wildfire/shared/words.h>

#include <cstdint>

namespace wildfire {

/// The fields of a cell, unpacked.
struct CellFields {
    int fuel = 0;         ///< What is left to burn, 0 to 15.
    int heat = 0;         ///< 0 to 15.
    int flammability = 0; ///< How readily it catches, 0 to 3.
    int water = 0;        ///< Wetness, 0 to 3.
    bool terrain = false; ///< Solid: ground, plant or building. Only solid cells burn.
    int heatLoss = 0;     ///< How fast it cools, 0 to 7.
};

/// One cell of the fire grid, in 16 bits. The default is cold, empty air.
class Cell {
public:
    constexpr Cell() = default;

    /// Throws if a field is out of range.
    constexpr explicit Cell(const CellFields& fields) {
        using namespace shared;
        using detail::checkedField;
        bits_ = static_cast<std::uint16_t>(
            checkedField("fuel", fields.fuel, kFuelMax) << kFuelShift |
            checkedField("heat", fields.heat, kHeatMax) << kHeatShift |
            checkedField("flammability", fields.flammability, kFlammabilityMax)
                << kFlammabilityShift |
            checkedField("water", fields.water, kWaterMax) << kWaterShift |
            (fields.terrain ? 1U : 0U) << kTerrainShift |
            checkedField("heatLoss", fields.heatLoss, kHeatLossMax) << kHeatLossShift);
    }

    static constexpr Cell fromBits(std::uint16_t bits) {
        Cell cell;
        cell.bits_ = bits;
        return cell;
    }

    constexpr std::uint16_t bits() const { return bits_; }

    constexpr int fuel() const { return field(shared::kFuelShift, shared::kFuelMax); }
    constexpr int heat() const { return field(shared::kHeatShift, shared::kHeatMax); }
    constexpr int water() const { return field(shared::kWaterShift, shared::kWaterMax); }
    constexpr int heatLoss() const { return field(shared::kHeatLossShift, shared::kHeatLossMax); }

    constexpr int flammability() const {
        return field(shared::kFlammabilityShift, shared::kFlammabilityMax);
    }

    constexpr bool terrain() const {
        return field(shared::kTerrainShift, shared::kTerrainMax) != 0;
    }

    /// Solid and with fuel. Whether it burns now depends on the rules: see FireRules::isBurning.
    constexpr bool canBurn() const { return terrain() && fuel() > 0; }

    /// Under FireRules::natural(), air with flammability and heat holds a flying ember.
    constexpr bool hasEmber() const { return !terrain() && flammability() > 0 && heat() > 0; }

    constexpr CellFields fields() const {
        return {fuel(), heat(), flammability(), water(), terrain(), heatLoss()};
    }

    constexpr Cell withFuel(int value) const { return with(&CellFields::fuel, value); }
    constexpr Cell withHeat(int value) const { return with(&CellFields::heat, value); }
    constexpr Cell withWater(int value) const { return with(&CellFields::water, value); }

    bool operator==(const Cell&) const = default;

private:
    constexpr int field(unsigned shift, unsigned maxValue) const {
        return static_cast<int>(shared::getBitField(bits_, shift, maxValue));
    }

    constexpr Cell with(int CellFields::* member, int value) const {
        CellFields changed = fields();
        changed.*member = value;
        return Cell(changed);
    }

    std::uint16_t bits_ = 0;
};

/// Cells that the default rules are tuned for.
namespace cells {
inline constexpr Cell kAir;
inline constexpr Cell kBare({.terrain = true, .heatLoss = 2});
inline constexpr Cell kWater({.water = 3, .heatLoss = 5});
inline constexpr Cell kGrass({.fuel = 7, .flammability = 2, .terrain = true, .heatLoss = 2});
inline constexpr Cell kBrush({.fuel = 9, .flammability = 3, .terrain = true, .heatLoss = 1});
inline constexpr Cell kTimber({.fuel = 12, .flammability = 3, .terrain = true, .heatLoss = 1});
inline constexpr Cell kBuilding({.fuel = 15, .flammability = 1, .terrain = true, .heatLoss = 3});
} // namespace cells

/// The only source of randomness, the same on the host and in the kernels.
constexpr std::uint32_t cellHash(std::uint32_t index, std::uint32_t tick, std::uint32_t seed) {
    return shared::hashCell(index, tick, seed);
}

} // namespace wildfire
