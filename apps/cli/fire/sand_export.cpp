#include "cli/fire/sand_export.hpp"

#include "base/checks.hpp"
#include "base/system.hpp"
#include "cli/value_parsers.hpp"

#include <array>
#include <cctype>

namespace wildfire::cli {
namespace {

constexpr std::string_view kAxisNames = "xyz"; ///< In the order of Axis.

GridSlice parseSlice(std::string_view text, const Grid& grid) {
    const std::size_t axis =
        text.size() > 2 && text[1] == '='
            ? kAxisNames.find(static_cast<char>(std::tolower(static_cast<unsigned char>(text[0]))))
            : std::string_view::npos;
    if (axis == std::string_view::npos)
        failExpecting("x=N, y=N or z=N, such as y=40");
    const std::array sides = {grid.width(), grid.height(), grid.depth()};
    return {static_cast<Axis>(axis), integerRange(0, sides.at(axis) - 1)(text.substr(2))};
}

/// The only layer of a flat grid, or else the middle y.
GridSlice getDefaultSlice(const Grid& grid) {
    return grid.depth() == 1 ? GridSlice{Axis::Z, 0} : GridSlice{Axis::Y, grid.height() / 2};
}

} // namespace

SandExport::SandExport(Input& input, const Grid& grid)
    : input_(input), slice_(getDefaultSlice(grid)) {
    input.rawOptions.parse("--slice",
                           [&](std::string_view text) { slice_ = parseSlice(text, grid); });
    input.files.addOutput("--export-sand", input.options.fire.exportSand);
    if (!input.options.fire.exportSand)
        input.rejectOptions({"--slice"}, "needs --export-sand");
}

void SandExport::write(const FireMap& map, const FireRules& rules) const {
    const std::string suffix = formatText(
        ", the slice {}={}", kAxisNames[static_cast<std::size_t>(slice_.across)], slice_.at);
    input_.report.writeFile(
        "--export-sand", "Sand", input_.options.fire.exportSand,
        [&](const Path& path) {
            system::writeText(path, writeSand(sliceToSand(map, slice_, rules)));
        },
        suffix);
}

} // namespace wildfire::cli
