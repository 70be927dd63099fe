#pragma once

#include "fire/oracle.hpp"

namespace wildfire::test {

/// What one tick of the rule makes of a cell, apart from its transport.
struct CellOutcome {
    Cell cell;
    Material material;
    int smoke = 0;
    bool steams = false;
};

/// docs/natural-fire.md for one cell of `world`, whose tick has been incremented. It leaves the
/// quenching of submerged fuel to the caller.
CellOutcome stepNaturalCell(const Oracle& world, Position position);

bool isSheltered(const Oracle& world, Position position);

/// Replaces the smoke that has moved into a sheltered cell.
void moveIndoorSmoke(const Oracle& world, Position position, TransportFields& state);

} // namespace wildfire::test
