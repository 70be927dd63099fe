// getDirectionRandom for the cells of a run and for their neighbours.
ByteStencil getDirectionStencil(uvec3 start) {
    Bytes here = getDirectionRandom(start);
    return ByteStencil(here, shiftFromEast(here, getDirectionRandom(getAdjacentRun(start, kEast))),
                       shiftFromWest(here, getDirectionRandom(getAdjacentRun(start, kWest))),
                       getDirectionRandom(getAdjacentRun(start, kNorth)),
                       getDirectionRandom(getAdjacentRun(start, kSouth)),
                       getDirectionRandom(getAdjacentRun(start, kUp)),
                       getDirectionRandom(getAdjacentRun(start, kDown)));
}
