// Where a fire starts, for --ignite and the `ignite` event alike.
#pragma once

#include "scene/fire_source.hpp"
#include "scene/shapes.hpp"

namespace wildfire::scenefile {

/// Whether an ignition's text is the path of a GeoJSON file or a raster.
bool isIgnitionFile(std::string_view text);

/// `text` is a point X,Y or a polygon X1,Y1,X2,Y2,X3,Y3..., after an optional "map:". Throws
/// InvalidArgument.
Shape parseShape(std::string_view text);

struct Ignition {
    std::vector<std::uint32_t> cells = {}; ///< The top burnable cell of each column; never empty.
    /// If empty, all of `cells` ignite. Otherwise one does, with a probability in proportion to its
    /// weight.
    std::vector<std::uint32_t> weights = {};
};

/// Each throws if the ignition covers nothing burnable.
Ignition locateIgnition(const Shape& shape, const FireMap& map,
                        const std::optional<Georeference>& georeference);
Ignition readIgnition(const InputFile& file, const FireMap& map,
                      const std::optional<Georeference>& georeference);

/// The cells that one fire with this `seed` ignites.
std::vector<std::uint32_t> selectIgnitedCells(const Ignition& ignition, const FireMap& map,
                                              std::uint32_t seed);

} // namespace wildfire::scenefile
