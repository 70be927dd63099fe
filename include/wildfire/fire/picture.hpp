#pragma once

#include <wildfire/fire/material.hpp>
#include <wildfire/fire/rules.hpp>
#include <wildfire/grid.hpp>
#include <wildfire/image.hpp>
#include <wildfire/render_options.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace wildfire {

struct MapOptions {
    /// The map keeps its shape, centred on a dark ground. Left out, its longer side is about
    /// 1,024 pixels.
    std::optional<Resolution> resolution = {};

    /// Moves the flames. In a film, pass the tick.
    std::uint64_t frame = 0;

    /// Each is a dot of its width and colour, over whatever stands above it.
    std::span<const Marker> markers = {};
};

/// Draws a grid from above, north up and east right: fuel, flame, water and burnt ground.
/// It needs no GPU.
///
/// `materials` tell a tree from a house, and the like. Pass one for each cell, or none to have
/// them guessed. Throws if a span does not fit the grid or the resolution is out of range.
Image drawMap(const Grid& grid, std::span<const Cell> cells, std::span<const Material> materials,
              const FireRules& rules, const MapOptions& options = {});

} // namespace wildfire
