// Water that flows over a height map. Link wildfire::water.
//
//     FlowingWater river = {.columns = 256, .rows = 256, .ground = heights};
//     river.sources = {{.rect = {0, 120, 2, 16}, .rate = 20}};
//     WaterSim water(device, {}, {.flows = {river}});
//     water.tick();
//     const std::vector<FlowCell> cells = water.readFlow(river.id, {0, 0, 256, 256});
#pragma once

#include <wildfire/water/body.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace wildfire {

/// Chosen by the host, from 0 to 1,023.
enum class FlowId : std::uint32_t {};

namespace flow_limits {
inline constexpr std::uint32_t kIdCount = 1024;
inline constexpr int kMaxSide = 4096;
inline constexpr FieldRange kHeight = {-2000, 2000};
inline constexpr FieldRange kRainRate = {0, 1e7};
} // namespace flow_limits

/// WaterEvent, WaterSample and HeightFieldSettings number flowing water from here, by its id.
inline constexpr std::uint32_t kFirstFlowBody = 1U << 16U;

constexpr std::uint32_t toBodyIndex(FlowId id) {
    return kFirstFlowBody + static_cast<std::uint32_t>(id);
}

/// A rectangle of cells. Columns run along world x, and rows along world z.
struct FlowRect {
    int column = 0;
    int row = 0;
    int columns = 1;
    int rows = 1;

    bool operator==(const FlowRect&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(FlowRect,
    WILDFIRE_FIELD(column, {-flow_limits::kMaxSide, flow_limits::kMaxSide}),
    WILDFIRE_FIELD(row, {-flow_limits::kMaxSide, flow_limits::kMaxSide}),
    WILDFIRE_FIELD(columns, {1, flow_limits::kMaxSide}),
    WILDFIRE_FIELD(rows, {1, flow_limits::kMaxSide}))
// clang-format on

/// Adds water on every tick, evenly over `rect`. The share of cells outside the grid is dropped.
struct FlowSource {
    FlowRect rect = {};
    float rate = 1;          ///< m^3/s. Below 0 it is a drain, which stops at a dry cell.
    float contamination = 0; ///< Of the water that it adds, 0 to 1.

    bool operator==(const FlowSource&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(FlowSource,
    WILDFIRE_FIELD(rect),
    WILDFIRE_FIELD(rate, {-1e7, 1e7}, "m^3/s"),
    WILDFIRE_FIELD(contamination, water_limits::kFraction))
// clang-format on

/// Water falls off an open border, except from the cells of a source, and never enters through it.
/// A closed border is a wall.
struct FlowBorders {
    bool minX = false;
    bool maxX = false;
    bool minZ = false;
    bool maxZ = false;

    bool operator==(const FlowBorders&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(FlowBorders,
    WILDFIRE_FIELD(minX), WILDFIRE_FIELD(maxX), WILDFIRE_FIELD(minZ), WILDFIRE_FIELD(maxZ))
// clang-format on

/// The properties that WaterSim::queueFlowSettings can change.
struct FlowSettings {
    float roughness = 0.03F; ///< Manning's n: 0.012 for concrete, 0.1 for a forest's floor.
    float evaporation = 0;   ///< mm/h.
    FlowBorders openBorders = {};

    float buoyancy = 1; ///< These three act on floaters as a WaterBody's do.
    float drag = 0.85F;
    float wakeStrength = 1.2F;

    float foamSpeed = 2;        ///< m/s. Foam starts at this speed, and is full at three times it.
    LayerFilter collision = {}; ///< Against floaters and emitters.
    WaterLook look = {};

    bool operator==(const FlowSettings&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(FlowSettings,
    WILDFIRE_FIELD(roughness, water_limits::kFraction),
    WILDFIRE_FIELD(evaporation, flow_limits::kRainRate, "mm/h"),
    WILDFIRE_FIELD(openBorders),
    WILDFIRE_FIELD(buoyancy, water_limits::kFactor),
    WILDFIRE_FIELD(drag, water_limits::kFactor),
    WILDFIRE_FIELD(wakeStrength, water_limits::kFactor),
    WILDFIRE_FIELD(foamSpeed, {1e-3, 1e3}, "m/s"),
    WILDFIRE_FIELD(collision),
    WILDFIRE_FIELD(look))
// clang-format on

/// Shallow water over a height map, in 3D. It is simulated in integers, so it has the same bits on
/// every back end, and its volume changes only by what is added or removed.
struct FlowingWater {
    FlowId id = {};
    std::string name = "Flow";
    Vector3 origin = {}; ///< The outer corner of cell (0, 0). Heights are measured from its y.
    int columns = 64;
    int rows = 64;
    float cellSize = 1; ///< Metres.

    /// m/s. Currents are capped at this. A tick takes a substep for each 14 cells a second of it,
    /// and at most 15.
    float maxSpeed = 12;

    FlowSettings settings = {};
    float rain = 0; ///< mm/h.
    std::vector<FlowSource> sources = {};

    /// The initial cells, as in a FlowEdit of the whole grid: flat and dry if they are empty. They
    /// are empty in WaterSim::content(), and hold the saved cells in SavedWater.
    std::vector<float> ground = {};
    std::vector<float> level = {};
    std::vector<float> contamination = {};

    FlowRect getBounds() const { return {0, 0, columns, rows}; }

    bool operator==(const FlowingWater&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(FlowingWater,
    WILDFIRE_FIELD(id),
    WILDFIRE_FIELD(name),
    WILDFIRE_FIELD(origin, water_limits::kCoordinate, "m"),
    WILDFIRE_FIELD(columns, {1, flow_limits::kMaxSide}),
    WILDFIRE_FIELD(rows, {1, flow_limits::kMaxSide}),
    WILDFIRE_FIELD(cellSize, {0.01F, 1e3}, "m"),
    WILDFIRE_FIELD(maxSpeed, {0.1F, 100}, "m/s"),
    WILDFIRE_FIELD(settings),
    WILDFIRE_FIELD(rain, flow_limits::kRainRate, "mm/h"),
    WILDFIRE_FIELD(sources),
    WILDFIRE_FIELD(ground, flow_limits::kHeight, "m"),
    WILDFIRE_FIELD(level, flow_limits::kHeight, "m"),
    WILDFIRE_FIELD(contamination, water_limits::kFraction))
// clang-format on

/// Overwrites cells. Each list is empty to keep that property, or has one value for all of `rect`,
/// or one for each of its cells, row by row. Cells outside the grid are skipped.
struct FlowEdit {
    FlowId flow = {};
    FlowRect rect = {};

    /// Metres. Each cell keeps its depth, so raised ground displaces its water and none is lost.
    std::vector<float> ground = {};
    bool addsToGround = false; ///< `ground` is an offset: negative digs.

    std::vector<float> level = {}; ///< The surface's height. At or below the ground, a cell is dry.
    std::vector<float> contamination = {}; ///< 0 to 1. A dry cell has none.

    bool operator==(const FlowEdit&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(FlowEdit,
    WILDFIRE_FIELD(flow),
    WILDFIRE_FIELD(rect),
    WILDFIRE_FIELD(ground, flow_limits::kHeight, "m"),
    WILDFIRE_FIELD(addsToGround),
    WILDFIRE_FIELD(level, flow_limits::kHeight, "m"),
    WILDFIRE_FIELD(contamination, water_limits::kFraction))
// clang-format on

/// Adds water once, as a FlowSource does on every tick.
struct FlowPour {
    FlowId flow = {};
    FlowRect rect = {};
    float volume = 1; ///< m^3. Below 0 it removes water.
    float contamination = 0;

    bool operator==(const FlowPour&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(FlowPour,
    WILDFIRE_FIELD(flow),
    WILDFIRE_FIELD(rect),
    WILDFIRE_FIELD(volume, {-1e9, 1e9}, "m^3"),
    WILDFIRE_FIELD(contamination, water_limits::kFraction))
// clang-format on

/// One cell of flowing water, in fixed point.
struct FlowCell {
    static constexpr int kUnitsPerMetre = 1 << 18;
    static constexpr int kFullContamination = 1 << 30;

    /// Water of at most this depth, about 1 mm, clings to the ground and does not flow.
    static constexpr int kFilmDepth = 256;

    std::int32_t ground = 0; ///< Above FlowingWater::origin.
    std::int32_t depth = 0;
    std::int32_t velocityX = 0; ///< Units a second, averaged over the depth.
    std::int32_t velocityZ = 0;
    std::int32_t contamination = 0; ///< The concentration, 0 to kFullContamination.

    bool operator==(const FlowCell&) const = default;
};

/// Volumes are sums of FlowCell::depth. The initial volume is exactly volume + volumeOut -
/// volumeIn.
struct FlowTotals {
    std::uint64_t volume = 0;
    std::uint64_t volumeIn = 0;  ///< By sources, rain, pours and edits.
    std::uint64_t volumeOut = 0; ///< By drains, evaporation, open borders, pours and edits.
    std::uint32_t wetCells = 0;  ///< Those with more than a film.

    bool operator==(const FlowTotals&) const = default;
};

// clang-format off
WILDFIRE_FIELDS(FlowTotals,
    WILDFIRE_FIELD(volume), WILDFIRE_FIELD(volumeIn), WILDFIRE_FIELD(volumeOut),
    WILDFIRE_FIELD(wetCells))
// clang-format on

/// Flowing water sleeps, and reports changes, in square tiles of this many cells a side.
inline constexpr int kFlowTileSide = 32;

/// The foam, 0 to 1, of water that moves at `speed` m/s.
constexpr float getFlowFoam(const FlowSettings& settings, float speed) {
    const float foam = (speed / settings.foamSpeed - 1) / 2;
    return foam < 0 ? 0 : (foam > 1 ? 1 : foam);
}

/// Throws InvalidArgument, naming the body and the field. It needs no GPU.
void validate(const FlowingWater& flow);

} // namespace wildfire
