// A sand world and the strokes that change it, as plain data. x runs right and y runs down.
#pragma once

#include <wildfire/sand/materials.hpp>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <vector>

namespace wildfire {

struct SandPoint {
    int x = 0;
    int y = 0;

    bool operator==(const SandPoint&) const = default;
};

WILDFIRE_FIELDS(SandPoint, WILDFIRE_FIELD(x), WILDFIRE_FIELD(y))

struct SandRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool operator==(const SandRect&) const = default;
};

/// All of a cell's state, to store and write back: its material in the low byte, its shade and age
/// in the next, and its heat and its velocity or pressure in the high 32 bits.
using SandWord = std::uint64_t;

struct SandSettings {
    static constexpr int kMaxWorldCoordinate = 1 << 30;

    int width = 256; ///< Each side is 1 to 65,536 cells.
    int height = 256;
    std::uint32_t seed = 1;
    SandMaterials materials = SandMaterials::standard();
    bool sleep = true;    ///< Skips the tiles where nothing can happen. Results are identical.
    bool digests = false; ///< Fills SandTick::digest, at the cost of reading the grid every tick.

    /// Makes the grid a movable window whose cell (0, 0) is at this world position. Random numbers
    /// and digests then depend on world positions. It and both sides must be multiples of 32.
    std::optional<SandPoint> worldOrigin = {};

    bool operator==(const SandSettings&) const = default;
};

// Saves store `worldOrigin` apart from these.
// clang-format off
WILDFIRE_FIELDS(SandSettings,
    WILDFIRE_FIELD(width, {1, 65536}, "cells"),
    WILDFIRE_FIELD(height, {1, 65536}, "cells"),
    WILDFIRE_FIELD(seed),
    WILDFIRE_FIELD(sleep),
    WILDFIRE_FIELD(digests),
    WILDFIRE_FIELD(materials))
// clang-format on

struct SandMap {
    SandSettings settings = {};
    std::vector<SandId> cells = {}; ///< Row by row from the top; empty for an empty grid.

    bool operator==(const SandMap&) const = default;
};

enum class SandBrush : std::uint8_t {
    Round, ///< Every cell within `radius` of the line between the two points.
    Box,   ///< The rectangle with the two points as corners, and `radius` more on each side.
};

WILDFIRE_ENUM_NAMES(SandBrush, "round", "box")

/// A set of material ids, such as `{kSandWall, stone}`. `~` gives the complement.
struct SandIdSet {
    std::array<std::uint32_t, 8> bits = {}; ///< One bit per id, LSB first.

    constexpr SandIdSet() = default;
    constexpr SandIdSet(std::initializer_list<SandId> ids) {
        for (const SandId id : ids)
            insert(id);
    }

    constexpr void insert(SandId id) { bits[id / 32] |= 1U << (id % 32); }
    constexpr bool contains(SandId id) const { return ((bits[id / 32] >> (id % 32)) & 1U) != 0; }
    constexpr bool empty() const {
        std::uint32_t any = 0;
        for (const std::uint32_t word : bits)
            any |= word;
        return any == 0;
    }

    constexpr SandIdSet operator~() const {
        SandIdSet complement = *this;
        for (std::uint32_t& word : complement.bits)
            word = ~word;
        return complement;
    }

    bool operator==(const SandIdSet&) const = default;
};

/// Paints a material. The part of a stroke that lies outside the grid is ignored, and a cell that
/// already holds the material stays as it is.
struct SandStroke {
    static constexpr int kMaxCoordinate = 1 << 20;
    static constexpr int kMaxRadius = 4096;
    static constexpr int kMaxRoundLength = 16383; ///< Along either axis.

    SandId material = kSandEmpty;
    SandPoint from = {};
    std::optional<SandPoint> to = {}; ///< If empty, it equals `from`.
    int radius = 0;                   ///< 0 is one cell wide.
    SandBrush brush = SandBrush::Round;
    int percent = 100;       ///< The chance of painting each cell.
    bool onlyEmpty = false;  ///< Paints only empty cells.
    SandIdSet excluded = {}; ///< Cells of these materials stay as they are.

    bool operator==(const SandStroke&) const = default;
};

// Saves store `excluded` apart from these.
// clang-format off
WILDFIRE_FIELDS(SandStroke,
    WILDFIRE_FIELD(material),
    WILDFIRE_FIELD(from, {-SandStroke::kMaxCoordinate, SandStroke::kMaxCoordinate}, "cells"),
    WILDFIRE_FIELD(to, {-SandStroke::kMaxCoordinate, SandStroke::kMaxCoordinate}, "cells"),
    WILDFIRE_FIELD(radius, {0, SandStroke::kMaxRadius}, "cells"),
    WILDFIRE_FIELD(brush),
    WILDFIRE_FIELD(percent, {0, 100}),
    WILDFIRE_FIELD(onlyEmpty))
// clang-format on

} // namespace wildfire
