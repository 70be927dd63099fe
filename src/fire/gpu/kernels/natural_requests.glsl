// Between the two halves of a run's step, the group's threads share out the cells that need
// stepCell, which cluster in a few runs.

// A request has its cell's index in the tile above this bit.
const uint kRequestCellShift = 22u;

shared uint requestCount;
shared uint requests[kTileRuns * kRunCells]; // In no order. Each is replaced by its result.

// Returns the index of the first. The rest follow it, in the order of the run's cells.
uint listRequests(NaturalRun run, uint laneBits) {
    if (laneBits == 0u)
        return 0u;
    uint first = atomicAdd(requestCount, uint(bitCount(laneBits)));
    Lanes upperHalves = interleaveBytes(run.requests, kZeroBytes);
    for (uint next = first; laneBits != 0u; laneBits &= laneBits - 1u) {
        uint lane = uint(findLSB(laneBits));
        requests[next++] = extractLane(run.cells, lane) | extractLane(upperHalves, lane) << 16u |
                           (gl_LocalInvocationIndex * kRunCells + lane) << kRequestCellShift;
    }
    return first;
}

void stepRequests(uvec3 corner) {
    for (uint next = gl_LocalInvocationIndex; next < requestCount; next += kTileRuns) {
        uint cell = requests[next] >> kRequestCellShift;
        uvec3 position = corner + runInTile(cell / kRunCells) + uvec3(cell % kRunCells, 0u, 0u);
        requests[next] = stepCell(Point(position), requests[next]);
    }
}

void takeResults(inout NaturalRun run, uint laneBits, uint next) {
    Lanes upperHalves = kZeroLanes;
    for (uint lane = 0u; lane < kRunCells; ++lane) {
        if (getBitField(laneBits, lane, 1u) != 0u) {
            uint result = requests[next++];
            uint shift = 16u * (lane % 2u);
            run.cells[lane / 2u] =
                withBitField(run.cells[lane / 2u], shift, 0xffffu, result & 0xffffu);
            upperHalves[lane / 2u] |= (result >> 16u) << shift;
        }
    }
    run.requests = extractByte(upperHalves, 0u);
}

// Steps this thread's run of the tile, up to finishNaturalRun. All of the group's threads must call
// it, and it contains barriers. The outputs are undefined without `hasRun`.
NaturalRun stepNaturalCells(bool hasRun, uvec3 tilePosition, out Stencil cells,
                            out Bytes sheltered) {
    if (gl_LocalInvocationIndex == 0u)
        requestCount = 0u;
    barrier();

    uvec3 corner = tilePosition * kTileSize;
    uvec3 start = corner + runInTile(gl_LocalInvocationIndex);
    NaturalRun run;
    uint laneBits = 0u;
    if (hasRun) {
        cells = loadStencil(oldCellRuns, start);
        sheltered = findSheltered(start);
        run = startNaturalRun(cells, sheltered, start);
        laneBits = getNonZeroLaneBits(interleaveBytes(run.requests, kZeroBytes));
    }
    uint firstRequest = listRequests(run, laneBits);
    barrier();
    stepRequests(corner);
    barrier();
    if (hasRun)
        takeResults(run, laneBits, firstRequest);
    return run;
}
