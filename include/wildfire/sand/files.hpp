// Sand grids and strokes as files; docs/formats.md describes them. Link wildfire::import.
// A reader throws BadFile with a message that starts with the source's name and the line.
#pragma once

#include <wildfire/import.hpp>
#include <wildfire/sand/map.hpp>
#include <wildfire/schedule.hpp>

namespace wildfire {

struct SandFile {
    SandMap map = {};
    std::vector<std::string> warnings = {};
};

/// One character per cell and one line per row. Short rows are padded with empty cells, with a
/// warning.
SandFile readSand(const Source& source, const SandMaterials& materials = SandMaterials::standard());

/// Throws if `map.cells` does not match the map's size or has an unknown material id.
std::string writeSand(const SandMap& map);

/// Reads a PNG with one cell per pixel: the material of the nearest colour, or empty if
/// transparent.
SandMap readSandPicture(const Source& source,
                        const SandMaterials& materials = SandMaterials::standard());

struct ScheduledSandStroke {
    SandStroke stroke = {};
    Schedule when = {};
};

/// Reads JSON lines, one stroke with its tick per line, in file order.
std::vector<ScheduledSandStroke> readSandStrokes(const Source& source,
                                                 const SandMaterials& materials);

} // namespace wildfire
