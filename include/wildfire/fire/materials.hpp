// How fuels burn under FireRules::natural(). docs/natural-fire.md has the built-in values.
#pragma once

#include <wildfire/fields.hpp>
#include <wildfire/fire/material.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wildfire {

struct FireMaterial {
    std::string name = {};
    MaterialKind kind = MaterialKind::Goods; ///< How it is drawn: Grass to Path.
    std::optional<int> colour = {};          ///< 0xRRGGBB, in place of the kind's.

    int fuel = 12;          ///< Of an unburnt cell.
    int ignitionHeat = 10;  ///< Air this hot lights it. A flame that touches it always does.
    int spreadSpeed = 50;   ///< Cells in 1,000 ticks, when it is calm, flat and dry.
    int windResponse = 100; ///< Percent of FireRules::windSpeedup.

    /// For all of `fuel`. It is at least 3,000 / spreadSpeed in effect, so that a cell lights its
    /// neighbours before it burns out.
    int burnTicks = 120;

    int heat = 13;  ///< Of its flames. From 12 they light fuel across air.
    int smoke = 4;  ///< That a burning cell makes each tick.
    int embers = 0; ///< That a burning cell throws in 4,096 ticks.
    int oxygen = 2; ///< It goes out in more than 7 - oxygen smoke. At 0 it burns even if buried.

    /// When its fuel is gone: "air", another material's name, or empty to stay a burnt solid.
    std::string becomes = {};
    int residue = 0; ///< Percent of cells that stay a burnt solid in spite of `becomes`.

    bool operator==(const FireMaterial&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(FireMaterial,
    WILDFIRE_FIELD(name),
    WILDFIRE_FIELD(kind, {}, "", "how it is drawn"),
    WILDFIRE_FIELD(colour, {0, 0xffffff}, "", "0xRRGGBB, in place of the kind's"),
    WILDFIRE_FIELD(fuel, {1, 15}, "", "of an unburnt cell"),
    WILDFIRE_FIELD(ignitionHeat, {1, 15}, "", "air this hot lights it"),
    WILDFIRE_FIELD(spreadSpeed, {1, 1000}, "", "cells in 1,000 ticks, when calm, flat and dry"),
    WILDFIRE_FIELD(windResponse, {0, 1000}, "%", "of the rules' windSpeedup"),
    WILDFIRE_FIELD(burnTicks, {1, 60000}, "ticks", "to burn all of its fuel"),
    WILDFIRE_FIELD(heat, {11, 15}, "", "of its flames; from 12 they light fuel across air"),
    WILDFIRE_FIELD(smoke, {0, 7}, "", "that a burning cell makes each tick"),
    WILDFIRE_FIELD(embers, {0, 256}, "", "that a burning cell throws in 4,096 ticks"),
    WILDFIRE_FIELD(oxygen, {0, 7}, "", "it goes out in more than 7 - oxygen smoke; 0 needs no air"),
    WILDFIRE_FIELD(becomes, {}, "", "air, another material, or empty to stay a burnt solid"),
    WILDFIRE_FIELD(residue, {0, 100}, "%", "of cells that stay a burnt solid instead"))
// clang-format on

/// An immutable table of materials, which is cheap to copy. It starts with the built-in ones:
/// grass, brush, leaves, logs, planks, thatch, cloth, coal, peat, oil, gunpowder and fuse.
class FireMaterials {
public:
    static constexpr int kMaxCount = 256;

    FireMaterials();

    /// Each of `materials` replaces the one of its name, or else is appended. Throws if a value is
    /// out of range, a name is repeated or unknown, or `becomes` forms a cycle.
    explicit FireMaterials(std::span<const FireMaterial> materials);

    std::span<const FireMaterial> entries() const;
    int size() const { return static_cast<int>(entries().size()); }

    /// Throws if there is no such material.
    const FireMaterial& at(int index) const;
    int getIndex(std::string_view name) const;

    std::optional<int> findIndex(std::string_view name) const;

    /// The two words of an unburnt cell of a material, for a map, a change or a box write. Each
    /// throws if there is no such material.
    Cell getCell(int index) const;
    Material getMaterial(int index) const;
    Cell getCell(std::string_view name) const { return getCell(getIndex(name)); }
    Material getMaterial(std::string_view name) const { return getMaterial(getIndex(name)); }

    /// The index of the material that a cell burns as: MaterialFields::fireMaterial if the table
    /// has it, else the default for its kind, else one guessed from the cell's fields.
    int identify(Cell cell, Material material) const;

    /// The material word of a cell after `becomes` has applied to it.
    Material getProduct(Cell burntCell, Material material) const;

    bool operator==(const FireMaterials& other) const;

    struct Impl; ///< Opaque; no public header defines it.
    const Impl& getImpl() const;

private:
    std::shared_ptr<const Impl> impl_; ///< Null for the built-in table.
};

} // namespace wildfire
