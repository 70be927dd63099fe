// Checks of per-cell data against its grid. Each throws InvalidArgument.
#pragma once

#include <wildfire/fire/snapshot.hpp>

#include <functional>

namespace wildfire::fire {

/// Whether `member` of `rules` is `materialSpread` or one of the terms that need it.
inline bool isNaturalTerm(const FireRules& rules, const void* member) {
    return std::greater_equal<const void*>()(member, &rules.materialSpread);
}

/// `count` is the length of the list called `name`.
void requireOnePerCell(const char* name, std::size_t count, const Grid& grid);

/// Each span must be empty or have one value per cell, and each transport word must be valid.
void validateContent(const FireContent& content, const Grid& grid);

/// Throws InvalidArgument unless `box` lies in `grid`.
std::size_t countCellsInBox(const Box& box, const Grid& grid);

/// Throws unless each coordinate is within kMaxWorldCoordinate of 0.
void validateWorldOrigin(Position origin);

void validateBoxWrite(const Box& box, const FireContent& content, const Grid& grid,
                      bool hasTransport);
void validateWindowMove(Position worldOrigin, bool hasWindow);

/// Throws unless the bulk inputs' precedingChangeCounts ascend, within the number of changes.
void validateBulkOrder(const FireSnapshot& snapshot);

} // namespace wildfire::fire
