#pragma once

#include <wildfire/fields.hpp>
#include <wildfire/fire/cell.hpp>
#include <wildfire/fire/material.hpp>
#include <wildfire/fire/transport.hpp>
#include <wildfire/grid.hpp>
#include <wildfire/schedule.hpp>

#include <cstdint>
#include <optional>

namespace wildfire {

/// A change to one cell. Its parts apply in the order declared.
struct FireChange {
    std::uint32_t cell = 0; ///< The cell's index in the grid.

    std::optional<Cell> setCell = {};

    int addHeat = 0; ///< 0 to 255; the sum stops at 15.
    int addFuel = 0; ///< 0 to 255; the sum stops at 15.

    std::optional<int> setWater = {};        ///< 0 to 3.
    std::optional<int> setFuel = {};         ///< 0 to 15.
    std::optional<int> setHeat = {};         ///< 0 to 15.
    std::optional<int> setFlammability = {}; ///< 0 to 3.
    std::optional<int> setHeatLoss = {};     ///< 0 to 7.
    std::optional<bool> setTerrain = {};

    int addAsh = 0;           ///< 0 to 255; the sum stops at 3.
    int removeAsh = 0;        ///< 0 to 255. What is left keeps its contamination.
    int ashContamination = 0; ///< 0 to 7. Raises that of any ash in the cell; never lowers it.

    std::optional<Material> setMaterial = {};

    int addSmoke = 0;           ///< 0 to 255; the sum stops at 7.
    int removeSmoke = 0;        ///< 0 to 255. What is left keeps its contamination.
    int smokeContamination = 0; ///< 0 to 7. Raises that of any smoke in the cell; never lowers it.

    bool operator==(const FireChange&) const = default;
};

// Append new fields: saves and the C API number them by their position here.
// clang-format off
WILDFIRE_FIELDS(FireChange,
    WILDFIRE_FIELD(cell, .name = "cellIndex"),
    WILDFIRE_FIELD(setCell),
    WILDFIRE_FIELD(addHeat, {0, 255}),
    WILDFIRE_FIELD(addFuel, {0, 255}),
    WILDFIRE_FIELD(setWater, {0, shared::kWaterMax}),
    WILDFIRE_FIELD(setFuel, {0, shared::kFuelMax}),
    WILDFIRE_FIELD(setHeat, {0, shared::kHeatMax}),
    WILDFIRE_FIELD(setFlammability, {0, shared::kFlammabilityMax}),
    WILDFIRE_FIELD(setHeatLoss, {0, shared::kHeatLossMax}),
    WILDFIRE_FIELD(setTerrain),
    WILDFIRE_FIELD(addAsh, {0, 255}),
    WILDFIRE_FIELD(removeAsh, {0, 255}),
    WILDFIRE_FIELD(ashContamination, {0, shared::kContaminationMax}),
    WILDFIRE_FIELD(setMaterial),
    WILDFIRE_FIELD(addSmoke, {0, 255}),
    WILDFIRE_FIELD(removeSmoke, {0, 255}),
    WILDFIRE_FIELD(smokeContamination, {0, shared::kContaminationMax}))
// clang-format on

/// Throws if the cell is outside the grid or a value is out of range.
void validate(const FireChange& change, const Grid& grid);

struct ScheduledFireChange {
    FireChange change;
    Schedule when;

    bool operator==(const ScheduledFireChange&) const = default;
};

/// A cell that differs from what it was after the previous tick.
struct CellDelta {
    std::uint32_t index = 0;
    Cell before;
    Cell after;

    bool operator==(const CellDelta&) const = default;
};

/// A transport word that differs from what it was after the previous tick.
struct TransportDelta {
    std::uint32_t index = 0;
    Transport before;
    Transport after;

    bool operator==(const TransportDelta&) const = default;
};

} // namespace wildfire
