#version 460
// All of the projection's work on the finest level before, between or after the coarse cycles, in
// one dispatch. A workgroup keeps a tile of columns in shared memory. Tiles overlap, since each
// sweep invalidates their border.
#define LARGE_WORKGROUP
#define PASS_CONSTANTS SmoothingConstants
#include "forest/kernels/bindings.glsl"

#include "forest/kernels/multigrid.glsl"
#include "forest/kernels/projection.glsl"

shared vec4 tile[gl_WorkGroupSize.x];
ivec3 tileSize;
ivec3 tileCoord;

// At the border of the tile it returns an arbitrary run.
vec4 readTile(ivec3 offset) {
    int stride = offset.x + tileSize.x * (offset.y + tileSize.y * offset.z);
    vec4 pressure = tile[min(gl_LocalInvocationIndex + uint(stride), gl_WorkGroupSize.x - 1u)];
    return uint(tileCoord.y + offset.y) < uint(tileSize.y) ? pressure : vec4(0.0);
}

// Every thread of the workgroup must call this.
Neighbours exchangeNeighbours(vec4 pressure, bool isInGrid) {
    tile[gl_LocalInvocationIndex] = isInGrid ? pressure : vec4(0.0);
    barrier();
    Neighbours neighbours = Neighbours(readTile(-kAxisX), readTile(kAxisX), readTile(-kAxisY).w,
                                       readTile(kAxisY).x, readTile(-kAxisZ), readTile(kAxisZ));
    barrier();
    return neighbours;
}

Evaluation evaluateInTile(Equation equation, vec4 pressure, bool isInGrid) {
    return evaluate(equation, pressure, exchangeNeighbours(pressure, isInGrid));
}

// Projects the low corner of each cell of `run`, which may be one column past the grid. The top run
// also projects the corner above its cells.
void projectRun(ivec3 run, vec4 pressure, Neighbours neighbours) {
    vec4 below = vec4(neighbours.below, pressure.xyz);
    [[unroll]] for (int lane = 0; lane < 4; ++lane) {
        ivec3 corner = ivec3(run.x, 4 * run.y + lane, run.z);
        vec3 low = vec3(neighbours.lowX[lane], below[lane], neighbours.lowZ[lane]);
        vec4 velocity = getProjectedVelocity(corner, pressure[lane] - low);
        if (all(lessThanEqual(corner, getAirGrid())))
            velocityOut[cornerIndex(corner)] = velocity;
    }
    ivec3 top = ivec3(run.x, 4 * run.y + 4, run.z);
    vec4 velocity = getProjectedVelocity(top, vec3(0.0, 0.0 - pressure.w, 0.0));
    if (top.y == getAirGrid().y && all(lessThanEqual(top, getAirGrid())))
        velocityOut[cornerIndex(top)] = velocity;
}

void main() {
    Level level = constants.level;
    int side = int(getTileSide(level, gl_WorkGroupSize.x));
    int halo = int(getTileHalo(constants));
    int interior = side - 2 * halo;
    tileSize = ivec3(side, runsPerColumn(level), side);
    tileCoord = unflattenIndex(tileSize, gl_LocalInvocationIndex);
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * interior - halo;
    ivec3 run = tileCoord + ivec3(corner.x, 0, corner.y);
    bool isInGrid = all(lessThan(uvec3(run), uvec3(getRunGrid(level))));
    bool isInterior = all(lessThan(uvec2(tileCoord.xz - halo), uvec2(interior)));
    bool isOwned = isInGrid && isInterior;

    Equation equation = makeHomogeneousEquation(level, clamp(run, ivec3(0), getRunGrid(level) - 1));
    vec4 pressure = readRun(constants.source + equation.index);
    if (isFirstSmoothing(constants)) {
        equation.divergence = computeDivergence(equation.run, equation.faces);
        if (isOwned)
            writeRun(divergenceStart(level) + equation.index, equation.divergence);
    } else {
        equation.divergence = readRun(divergenceStart(level) + equation.index);
        pressure += getCorrection(level, constants.coarser, equation.run);
        pressure = applyJacobi(evaluateInTile(equation, pressure, isInGrid), kThirdWeight);
        pressure = applyJacobi(evaluateInTile(equation, pressure, isInGrid), kLastWeight);
    }
    if (isLastSmoothing(constants)) {
        Neighbours neighbours = exchangeNeighbours(pressure, isInGrid);
        if (isInterior)
            projectRun(run, isInGrid ? pressure : vec4(0.0), neighbours);
    } else {
        pressure = applyJacobi(evaluateInTile(equation, pressure, isInGrid), kFirstWeight);
        pressure = applyJacobi(evaluateInTile(equation, pressure, isInGrid), kSecondWeight);
        vec4 residual = evaluateInTile(equation, pressure, isInGrid).residual;
        if (isOwned)
            writeRun(pressureStart(level, 1u) + equation.index, residual);
    }
    if (isOwned)
        writeRun(constants.target + equation.index, pressure);
}
