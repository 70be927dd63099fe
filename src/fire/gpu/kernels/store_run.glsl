// Stores a stepped run, and adds it to the thread's TileResult.

void storeCells(inout TileResult result, Words before, HeatResult heatResult, uvec3 start) {
    newCells[runIndex(start)] = heatResult.cells;
    recordChange(result, before ^ heatResult.cells);
    recordDeltas(result, kCellStream, before ^ heatResult.cells);
    recordBurning(result, heatResult.burning);
    result.targets |= getHeatTargets(heatResult.cells, start);
}

void storeTransport(inout TileResult result, Words before, Words after, ByteStencil solid,
                    uvec3 start) {
    newTransport[runIndex(start)] = after;
    recordChange(result, before ^ after);
    recordDeltas(result, kTransportStream, before ^ after);
    result.targets |= getTransportTargets(after, getRestingMask(solid, start), start);
}
