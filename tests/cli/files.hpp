// Inputs for the program, and readers of what it writes.
#pragma once

#include "program.hpp"

#include <wildfire/fire/capture.hpp>
#include <wildfire/image.hpp>

namespace wildfire::test {

/// One layer, from rows with north first: `.` air, `#` soil, `~` water, `"` grass, `,` soaked
/// grass, `x` burnt grass, `*` burning grass.
FireMap parseMapRows(const Arguments& rows);

void saveFixture(const std::filesystem::path& path, const FireMap& map);

/// A flat, square Timberborn map with two layers of soil.
struct FlatTimberborn {
    int side = 8;
    int moisture = 0;
    bool hasCliff = false;      ///< Raises the westmost column by three layers.
    std::string entity = "";    ///< A template that stands at 1,1, if any.
    std::string savedWind = ""; ///< The content of WindService, if any.
};

void saveTimberborn(const std::filesystem::path& path, const FlatTimberborn& map);

FireMap loadFixture(const std::filesystem::path& path);
Capture loadCapture(const std::filesystem::path& path);
Image loadPng(const std::filesystem::path& path);

/// Throws unless the text is exactly one object.
JsonValues parseJsonValues(const std::string& text);

} // namespace wildfire::test
