// The simulation grid of one body of water, and the parameters derived from its WaterBody.
#pragma once

#include "water/idle_waves.hpp"
#include "water/tick_params.h"

#include <vector>

namespace wildfire::water {

using Texel = std::array<std::uint32_t, 4>;

/// One axis of a body's grid.
struct Axis {
    Vector3 direction;   ///< A world-space unit vector, or 0 for the v axis in 2D.
    float cellSize = 0;  ///< Metres.
    float perMetre = 0;  ///< Cells per metre.
    float stiffness = 0; ///< The squared Courant number of a substep.
};

struct BodyGrid {
    BodyParams params = {};
    bool planar = false;
    Vector3 centre;
    Bounds bounds;
    Axis u;
    Axis v;

    LayerFilter collision;
    float buoyancy = 0;
    float drag = 0;
    float wakeStrength = 0;
    float foamStrength = 0;
    float waveNumber = 0; ///< Of the main idle wave, in radians a metre.
    IdleWaves idle;

    /// Always odd, so that every body's tick ends in the same plane.
    std::uint32_t substeps = 1;
    float rippleSpeed = 0;
    StepParams step = {}; ///< All fields but `ticksSinceStamp`.

    std::vector<std::uint32_t> links; ///< Ascending.
    std::uint32_t group = 0; ///< The lowest body index in its connected component of links.

    /// Each cell's distance to a solid, negative inside one. Empty if none breaks the surface.
    std::vector<float> shore;

    std::uint32_t cellCount() const { return params.columns * params.rows; }
    bool isRemoved() const { return params.columns == 0; }
    bool isRound() const { return params.isRound != 0; }

    /// The world position of a cell's centre, on the rest surface.
    Vector3 getCellPosition(int column, int row) const;

    /// Converts u and v to cell coordinates, with the first cell's centre at 0.
    Vector2 toCellCoordinates(float atU, float atV) const {
        return {(atU + 1) * 0.5F * static_cast<float>(params.columns) - 0.5F,
                (atV + 1) * 0.5F * static_cast<float>(params.rows) - 0.5F};
    }

    /// The world y of the water's bottom at `x`, where the rest height is `rest`.
    float getBottomHeight(float x, float rest) const {
        if (!planar)
            return rest - params.depth;
        return 2 * centre.y - restHeight(params.footprint, 2 * centre.x - x, 0);
    }

    /// Along x and z.
    Vector2 getRestSlope(float x, float z) const {
        return planar ? getOutlineSlope(x, z)
                      : Vector2{params.footprint.top.perX, params.footprint.top.perZ};
    }

    float getShoreDistance(float atU, float atV) const;

private:
    Vector2 getOutlineSlope(float x, float z) const;
};

inline std::uint32_t getBodyCellCount(const WaterBody& body) {
    const std::uint32_t side = body.removed ? 0 : getWaterTier(body.quality).gridSide;
    return isPlanar(body.shape) ? side : side * side;
}

/// Whether both have the same cells. No two kinds of grid have the same count.
inline bool hasEqualGrid(const WaterBody& first, const WaterBody& second) {
    return getBodyCellCount(first) == getBodyCellCount(second);
}

/// The grid without links or solids, with the minimum stable substep count.
BodyGrid makeBodyGrid(const WaterBody& body, float gravity, std::uint32_t firstCell);

/// Sets the parameters that depend on `substeps`.
void setSubsteps(BodyGrid& grid, const WaterBody& body, float gravity, std::uint32_t substeps);

/// A face's friction byte, at `distance` metres from the coast along `axis`.
std::uint32_t getFaceFriction(const Coastline& coastline, const Axis& axis, float distance);

/// Converts a fraction in [0, 1] to Q32 fixed point.
std::uint32_t toQ32(double fraction);

} // namespace wildfire::water
