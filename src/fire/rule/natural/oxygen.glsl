// The air that a flame needs. Smoke stands for the oxygen that fire has used.

const uint kNoAir = 0u;
const uint kSmokyAir = 1u;
const uint kFreshAir = 2u;

// A bit for each direction that does not lead through the grid's sides or bottom.
uint getOpenDirections(Point position) {
    return uint(uint(position.x) + 1u < push.shape.width) << kEast | uint(position.x > 0) << kWest |
           uint(uint(position.y) + 1u < push.shape.height) << kNorth |
           uint(position.y > 0) << kSouth | 1u << kUp | uint(position.z > 0) << kDown;
}

// The best air at a face of the cell. Air that is open to the sky is fresh, whatever its smoke. The
// grid's sides and bottom count as solid.
uint findAir(Point position, bool isSheltered, FuelProperties fuel) {
    if (!hasNaturalFlag(kNeedsOxygen) || fuel.oxygen == 0u ||
        (!isSheltered && isAirCell(loadCell(position + Point(0, 0, 1)))))
        return kFreshAir;
    uint airFaces = findFaces(position, kAirTrait) & getOpenDirections(position);
    for (uint faces = airFaces; faces != 0u; faces &= faces - 1u) {
        if (loadSmoke(position + getFaceOffset(uint(findLSB(faces)))) + fuel.oxygen <= kGasMax)
            return kFreshAir;
    }
    for (uint faces = findFaces(position, kPorousTrait) & getOpenDirections(position); faces != 0u;
         faces &= faces - 1u) {
        if (isOpenToSky(position + getFaceOffset(uint(findLSB(faces))), kPorousTrait))
            return kFreshAir;
    }
    return airFaces != 0u ? kSmokyAir : kNoAir;
}

// Whether a random walk through air ends outdoors or in clear air. It rises up to three cells, runs
// along one bearing, sliding on walls, and rises four more. So it finds a door, but in a sealed
// room it ends in the smoke under the ceiling.
bool findsDraught(Point position) {
    const uint stepCount = 27u;
    uint random = getTickRandom(position, kDraughtSalt);
    uint firstRise = random % 4u;
    uint shareOfX = random >> 24u;
    Point end = position;
    for (uint step = 0u; step < stepCount; ++step) {
        bool isAlongX = (step * shareOfX) % 256u + shareOfX >= 256u;
        uint side = isAlongX ? getBitField(random, 2u, 1u) : kNorth + getBitField(random, 3u, 1u);
        Point next = end + getFaceOffset(step < firstRise || step + 4u >= stepCount ? kUp : side);
        if (isWithinSides(next) && next.z <= int(push.shape.depth) && isAirCell(loadCell(next)))
            end = next;
    }
    return isAirCell(loadCell(end)) && (loadSmoke(end) == 0u || isOpenToSky(end, kAirTrait));
}
