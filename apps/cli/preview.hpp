// What the previews of all solvers share.
#pragma once

#include "cli/input.hpp"

namespace wildfire::cli {

struct PreviewSymbol {
    std::string_view character;
    Style style;
    std::string_view meaning;

    std::string format(const Console& console) const { return console.styled(style, character); }
};

/// Starts with a line break, and ends with one.
std::string formatLegend(std::span<const PreviewSymbol> symbols, const Console& console);

/// Writes the text from `encode` if the option is given. Call it before printing the preview, so
/// that the file is written even if a pager closes standard output.
void writeExportFixture(Input& input, const std::function<std::string()>& encode);

/// Prints the files that were written, and the parts of the scene that the fixture cannot hold.
void reportExports(const Input& input, const Names& omittedParts);

/// Prints one layer of `shown`, or its top view, and writes `exported`, which has the same size, to
/// the export files. `omittedParts` names what a fixture cannot hold.
void previewGrid(Input& input, const std::string& title, const WorldFire& shown,
                 const WorldFire& exported, const Names& omittedParts);

} // namespace wildfire::cli
