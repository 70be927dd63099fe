// Single cells, and what lies around them.

uint getCellFuel(uint cell) {
    return getBitField(cell, kFuelShift, kFuelMax);
}

uint getCellHeat(uint cell) {
    return getBitField(cell, kHeatShift, kHeatMax);
}

uint getCellFlammability(uint cell) {
    return getBitField(cell, kFlammabilityShift, kFlammabilityMax);
}

uint getCellWater(uint cell) {
    return getBitField(cell, kWaterShift, kWaterMax);
}

uint withHeat(uint cell, uint heat) {
    return withBitField(cell, kHeatShift, kHeatMax, heat);
}

uint withWater(uint cell, uint water) {
    return withBitField(cell, kWaterShift, kWaterMax, water);
}

uint subtractOrZero(uint value, uint subtrahend) {
    return value - min(value, subtrahend);
}

bool isSolidCell(uint cell) {
    return (cell & kTerrainBits) != 0u;
}

// The terrain bit is above the water's bits and the fuel's.
bool isAirCell(uint cell) {
    return (cell & (kTerrainBits | kWaterMax << kWaterShift)) < kWaterMax << kWaterShift;
}

bool isFuelCell(uint cell) {
    return (cell & (kTerrainBits | kFuelMax << kFuelShift)) > kTerrainBits;
}

bool isBurntCell(uint cell) {
    return isSolidCell(cell) && getCellFuel(cell) == 0u && getCellFlammability(cell) > 0u;
}

uint getDryThreshold(uint cell) {
    return getRule(kIgnition) - getCellFlammability(cell);
}

// Flames pass through air and around fuel, but not through rock or water.
uint computeTraits(uint cell) {
    bool isBurning =
        isFuelCell(cell) &&
        getCellHeat(cell) >= getDryThreshold(cell) + getRule(kWetIgnition) * getCellWater(cell);
    bool isPorous = isAirCell(cell) || isBurntCell(cell);
    bool hasEmber = isAirCell(cell) && getCellHeat(cell) > 0u && getCellFlammability(cell) > 0u;
    return uint(isAirCell(cell)) << kAirTrait | uint(isBurning) << kBurningTrait |
           uint(isPorous) << kPorousTrait | uint(isPorous || isFuelCell(cell)) << kPassableTrait |
           uint(hasEmber) << kEmberTrait;
}

bool hasTrait(uint cell, uint trait) {
    return getBitField(getTraits(cell), trait, 1u) != 0u;
}

bool isBurningCell(uint cell) {
    return hasTrait(cell, kBurningTrait);
}

Point getFaceOffset(uint direction) {
    return Point(int(direction == kEast) - int(direction == kWest),
                 int(direction == kNorth) - int(direction == kSouth),
                 int(direction == kUp) - int(direction == kDown));
}

// A bit for each direction whose neighbour has `trait`.
uint findFaces(Point position, uint trait) {
    uint faces = 0u;
    UNROLL
    for (uint direction = 0u; direction <= kDown; ++direction)
        faces |= uint(hasTrait(loadCell(position + getFaceOffset(direction)), trait)) << direction;
    return faces;
}

bool isWithinSides(Point position) {
    return uint(position.x) < push.shape.width && uint(position.y) < push.shape.height;
}

FuelProperties loadFuelProperties(Point position, uint cell) {
    return getFuelProperties(
        identifyFireMaterial(cell, loadMaterial(position), getRule(kMaterialCount)));
}

uint getTickRandom(Point position, uint salt) {
    return scramble(getPointIndex(position) ^ push.hashKey ^ salt);
}

// The same in every tick and for every seed.
uint getFixedRandom(Point position) {
    return scramble(getPointIndex(position) ^ kCellSalt);
}

// How often an event at an even `rate` is due in this tick. Only the low half of `phase` matters.
uint countDueEvents(uint rate, uint phase) {
    uint clock = (rate * getRule(kTickLowHalf) + phase) % kRateOne;
    return rate / kRateOne + uint(clock < rate % kRateOne);
}

uint applyHumidity(uint rate) {
    return rate * getRule(kHumidityFactor) / 256u;
}

// Whether this cell and all above it have `trait`, which must be one that all air has.
bool isOpenToSky(Point position, uint trait) {
    for (int airHeight = getAirHeight(position); position.z < airHeight; ++position.z) {
        if (!hasTrait(loadCell(position), trait))
            return false;
    }
    return true;
}

// Sets of the cube of 27 cells around one, as constants.h describes them.
struct CubeTraits {
    uint air;
    uint burning;
    uint passable;
};

CubeTraits findCubeTraits(Point centre) {
    CubeTraits cube = CubeTraits(0u, 0u, 0u);
    UNROLL
    for (int z = 1; z >= -1; --z) {
        uint layer = 0u; // Each of the three traits has room for 9 cells.
        UNROLL
        for (int y = 1; y >= -1; --y) {
            UNROLL
            for (int x = 1; x >= -1; --x)
                layer = 2u * layer + getTraits(loadCell(centre + Point(x, y, z)));
        }
        cube.air = cube.air << 9u | getBitField(layer, kAirTrait, kCubeLayer);
        cube.burning = cube.burning << 9u | getBitField(layer, kBurningTrait, kCubeLayer);
        cube.passable = cube.passable << 9u | getBitField(layer, kPassableTrait, kCubeLayer);
    }
    return cube;
}

uint getCubeBit(Point offset) {
    return 1u << uint(13 + offset.x + 3 * offset.y + 9 * offset.z);
}

Point getCubeOffset(int bitIndex) {
    return Point(bitIndex % 3 - 1, bitIndex / 3 % 3 - 1, bitIndex / 9 - 1);
}

// The cells of a cube that share a face with any of `cells`.
uint getAdjacentCells(uint cells) {
    return (cells & ~kCubeEast) << 1u | (cells & ~(kCubeEast >> 2u)) >> 1u |
           (cells & ~kCubeNorth) << 3u | (cells & ~(kCubeNorth >> 6u)) >> 3u | cells << 9u |
           cells >> 9u;
}

// The cells of a cube to which a shortest path through faces leads from its centre.
uint findConnectedCells(uint passable) {
    if (!hasNaturalFlag(kHasDiagonals))
        return kCubeFaces;
    uint edges = getAdjacentCells(passable & kCubeFaces) & kCubeEdges;
    return kCubeFaces | edges | (getAdjacentCells(passable & edges) & kCubeCorners);
}

// The same for the one cell at `offset`. It reads only the cells that a path can cross.
bool isConnected(Point position, Point offset) {
    if (abs(offset.x) + abs(offset.y) + abs(offset.z) < 2)
        return true;
    uint passable = 0u;
    UNROLL
    for (int axes = 1; axes < 7; ++axes) {
        Point step =
            Point(offset.x * (axes & 1), offset.y * (axes >> 1 & 1), offset.z * (axes >> 2));
        passable |= getCubeBit(step) * uint(hasTrait(loadCell(position + step), kPassableTrait));
    }
    return (findConnectedCells(passable) & getCubeBit(offset)) != 0u;
}
