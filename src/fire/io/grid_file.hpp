// The parts shared by the fixture and capture formats.
#pragma once

#include "fire/model/validation.hpp"
#include "formats/document.hpp"

#include <wildfire/fire/cell.hpp>
#include <wildfire/fire/transport.hpp>
#include <wildfire/grid.hpp>

#include <array>
#include <charconv>
#include <string>
#include <vector>

namespace wildfire::formats {

/// The leading keys of both formats.
struct GridHeader {
    std::string name;
    std::uint32_t seed = 1;
    Grid grid;
};

/// Without a `scenario` key, the name is the stem of `fileName`.
GridHeader readGridHeader(Value root, const std::string& fileName);

Cell readCell(Value value);
Transport readTransport(Value value);

/// Throws unless the list has one value for each cell.
void requireOnePerCell(Value list, const Grid& grid);
std::vector<Cell> readCells(Value list, const Grid& grid);
std::vector<Transport> readTransport(Value list, const Grid& grid);

/// The opening brace and the header's keys, each followed by a comma.
std::string writeGridHeader(const GridHeader& header);

inline void appendNumber(std::string& text, std::uint64_t number) {
    std::array<char, 20> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    text.append(digits.data(), end - digits.data());
}

/// Appends a list of `valueAt(index)` for each cell, a line for each row of the grid.
template <typename ValueAt>
void appendCellList(std::string& text, const Grid& grid, std::string_view indent, ValueAt valueAt) {
    text += '[';
    for (std::uint32_t index = 0; index < grid.cellCount(); ++index) {
        if (index > 0)
            text += ',';
        if (index % grid.width() == 0)
            text.append("\n  ").append(indent);
        appendNumber(text, valueAt(index));
    }
    text.append("\n").append(indent).append("]");
}

} // namespace wildfire::formats
