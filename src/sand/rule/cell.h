// A sand cell's 16-bit word, on which digests and saves are defined. It follows lanes.h, and is
// compiled once for each lane type, so it has no include guard; sand/cell.h is the scalar header.

// An empty cell's word is 0.
const uint kMaterialMask = 255u;
const uint kShadeShift = 8u;
const uint kShadeMax = 15u;
const uint kAgeShift = 12u;
const uint kAgeMax = 7u;
const uint kCellBits = 0x7fffu;

SAND_FUNCTION Word getCellMaterial(Word cell) {
    return cell & kMaterialMask;
}

// Chosen at random when the cell is created, and moves with it.
SAND_FUNCTION Word getCellShade(Word cell) {
    return (cell >> kShadeShift) & kShadeMax;
}

// The elapsed part of its lifetime. For a liquid with no lifetime, its fatigue from flowing
// sideways.
SAND_FUNCTION Word getCellAge(Word cell) {
    return (cell >> kAgeShift) & kAgeMax;
}

SAND_FUNCTION Word mixBits(Word bits) {
    bits = (bits ^ (bits >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// The hash key of one tick. The grid's initial cells use tick 0.
SAND_FUNCTION Word tickKey(Word tick, Word seed) {
    return mixBits(mixBits(seed) + tick);
}

// A negative coordinate is passed in two's complement.
SAND_FUNCTION Word hashPosition(Word x, Word y, Word key) {
    return mixBits(x * 0x9e3779b1u + y * 0x85ebca77u + key);
}

SAND_FUNCTION Word newCell(Word material, Word hash) {
    return select(material == 0u, 0u, material | ((hash & kShadeMax) << kShadeShift));
}

// The word of a cell that the grid starts with.
SAND_FUNCTION Word initialCell(Word material, Word x, Word y, Word seed) {
    return newCell(material, hashPosition(x, y, tickKey(0u, seed)));
}

// The cell with its material's id in another set.
SAND_FUNCTION Word renumberCell(Word cell, Word material) {
    return select(material == 0u, 0u, (cell & ~kMaterialMask) | material);
}

// Each half of the digest sums one of these over all cells. `index` identifies the cell.
SAND_FUNCTION Word hashCellLow(Word index, Word cell) {
    return mixBits(mixBits(index + 0x9e3779b9u) ^ cell);
}

SAND_FUNCTION Word hashCellHigh(Word index, Word cell) {
    return mixBits(mixBits(index + 0x7f4a7c15u) + cell);
}
