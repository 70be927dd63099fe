// The input words that StrokeBins and appendMoveJobs write, for C++ and GLSL.
#ifndef WILDFIRE_SAND_STROKE_LAYOUT_H
#define WILDFIRE_SAND_STROKE_LAYOUT_H

#include "sand/tiles.h"

#ifdef __cplusplus
namespace wildfire::sand {
#endif

// A stroke in the input buffer is its two points in the world, its radius, and these fields.
const uint kStrokePercentShift = 8u;
const uint kStrokeIsBox = 1u << 16u;
const uint kStrokeOnlyEmpty = 1u << 17u;
const uint kStrokeHasCells = 1u << 18u;  // A rectangle write: a byte for each cell follows.
const uint kStrokeHasWords = 1u << 19u;  // The same with a cell word and a state word for each.
const uint kStrokeHasFilter = 1u << 20u; // The words of SandStroke::excluded follow.
const uint kStrokeIsEffect = 1u << 21u;  // The `value` of applyEffect follows.
const uint kStrokeWords = 6u;

// In a rectangle write, replaces an id that the tick's material set lacks.
const uint kNoMaterial = 255u;

// The input of a change of material set has a bit for each material of the previous set, which is 1
// if its cells keep their state words, and then the new id of each.
const uint kKeptStateWords = 8u;

// A job starts with a tile of tiles.h, as x + 65536 * y. A paint job continues with the start and
// end of its stroke list. A move job continues with the word that fills the tile, and the index
// among the departed tiles of what it held.
const uint kJobWords = 3u;
const uint kKeepsCells = ~0u;
const uint kDoesNotDepart = ~0u;

SAND_FUNCTION uint packJobTile(uint column, uint row) {
    return column | (row << 16u);
}

// The number and the stored index of the tile that a job's first word names.
SAND_FUNCTION uint getJobTile(SandParams grid, uint word) {
    return (word >> 16u) * tilesAlong(grid.width) + (word & 0xffffu);
}

SAND_FUNCTION uint getJobStoredTile(SandParams grid, uint word) {
    return getStoredTile(grid, word & 0xffffu, word >> 16u);
}

#ifdef __cplusplus
} // namespace wildfire::sand
#endif

#endif
