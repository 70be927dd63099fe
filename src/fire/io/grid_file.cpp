#include "fire/io/grid_file.hpp"

#include "formats/fields.hpp"

#include "base/checks.hpp"

#include <limits>

namespace wildfire::formats {
namespace {

constexpr int kFormatVersion = 1;

Grid readGrid(Value value) {
    const Size size = {value.at("width").smallInteger(1, Grid::kMaxSide),
                       value.at("height").smallInteger(1, Grid::kMaxSide),
                       value.at("depth").smallInteger(1, Grid::kMaxSide)};
    return callWithLocation(value, [&] { return Grid(size); });
}

} // namespace

GridHeader readGridHeader(Value root, const std::string& fileName) {
    const Value version = root.at("formatVersion");
    if (version.number() != kFormatVersion)
        version.failExpecting(formatText("{}, the only one this release reads", kFormatVersion));

    GridHeader header{.name = getFileStem(fileName), .grid = readGrid(root.at("grid"))};
    if (const std::optional<Value> name = root.find("scenario"))
        header.name = name->string();
    if (const std::optional<Value> seed = root.find("seed"))
        readValue(*seed, header.seed);
    return header;
}

Transport readTransport(Value value) {
    const auto word = readWord<Transport>(value);
    if (const char* fault = findTransportError(word))
        value.fail(formatText("is {}, which no cell can hold: {}", word.bits(), fault));
    return word;
}

void requireOnePerCell(Value list, const Grid& grid) {
    list.requireSize(grid.cellCount(),
                     formatText("one for each cell of the {} grid", toString(grid.size())));
}

std::string writeGridHeader(const GridHeader& header) {
    return formatText("{{\n"
                      "  \"formatVersion\": {},\n"
                      "  \"scenario\": {},\n"
                      "  \"seed\": {},\n"
                      "  \"grid\": {{\"width\": {}, \"height\": {}, \"depth\": {}}},\n",
                      kFormatVersion, quoteJson(header.name), header.seed, header.grid.width(),
                      header.grid.height(), header.grid.depth());
}

} // namespace wildfire::formats
