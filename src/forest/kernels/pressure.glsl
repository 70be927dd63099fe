// The pressure Poisson equation, for a run of four cells at once.
#ifndef WILDFIRE_FOREST_PRESSURE_GLSL
#define WILDFIRE_FOREST_PRESSURE_GLSL

// For each cell, the sum over its faces of `open fraction * (neighbour's pressure - its pressure)`
// must equal its divergence. Pressure has units of speed, so its differences are the velocity
// correction.

#ifdef SINGLE_WORKGROUP
// Replaces the pressure buffer from texel `sharedStart` on.
layout(constant_id = 1) const uint kSharedTexels = 1u;
shared vec4 sharedTexels[kSharedTexels];
uint sharedStart;

vec4 readRun(uint texel) {
    return sharedTexels[texel - sharedStart];
}

void writeRun(uint texel, vec4 values) {
    sharedTexels[texel - sharedStart] = values;
}
#else
vec4 readRun(uint texel) {
    return fetch(pressureTexels, texel);
}

void writeRun(uint texel, vec4 values) {
    pressureOut[texel] = values;
}
#endif

// The dimensions of a level in runs.
ivec3 getRunGrid(Level level) {
    return ivec3(level.cellsX, runsPerColumn(level), level.cellsZ);
}

ivec3 getRunCoord(Level level, uint index) {
    return unflattenIndex(getRunGrid(level), index);
}

vec4 getLayers(ivec3 run) {
    return float(4 * run.y) + vec4(0.0, 1.0, 2.0, 3.0);
}

// The open fraction of each face of a run's cells.
struct Faces {
    vec4 lowX;
    vec4 highX;
    vec4 lowY;
    vec4 highY;
    vec4 lowZ;
    vec4 highZ;
};

Faces getFaces(Level level, ivec3 run) {
    uint column = level.start + 2u * (uint(run.x) + level.cellsX * uint(run.z));
    vec4 sides = fetch(pressureTexels, column);
    float centre = fetch(pressureTexels, column + 1u).x;
    vec4 top = getLayers(run) + 1.0;
    vec4 inGrid = step(top, vec4(level.cellsY));
    return Faces(clamp(top - sides.x, vec4(0.0), inGrid), clamp(top - sides.y, vec4(0.0), inGrid),
                 clamp(2.0 * (top - 1.0 - centre), vec4(0.0), inGrid),
                 clamp(2.0 * (top - centre), vec4(0.0), inGrid),
                 clamp(top - sides.z, vec4(0.0), inGrid), clamp(top - sides.w, vec4(0.0), inGrid));
}

// The matrix diagonal; 0 for a cell that is buried or above the grid.
vec4 getDiagonal(Level level, ivec3 run, Faces faces) {
    bvec4 isTop = equal(getLayers(run), vec4(level.cellsY - 1u));
    return faces.lowX * (run.x == 0 ? kEdgeWeight : 1.0) +
           faces.highX * (run.x == int(level.cellsX) - 1 ? level.edgeX : 1.0) + faces.lowY +
           faces.highY * mix(vec4(1.0), vec4(level.edgeY), isTop) +
           faces.lowZ * (run.z == 0 ? kEdgeWeight : 1.0) +
           faces.highZ * (run.z == int(level.cellsZ) - 1 ? level.edgeZ : 1.0);
}

// 0 outside the grid, including the lanes above it.
vec4 readPressure(Level level, uint side, ivec3 run) {
    vec4 pressure = readRun(pressureStart(level, side) + flattenIndex(getRunGrid(level), run));
    return all(lessThan(uvec3(run), uvec3(getRunGrid(level)))) ? pressure : vec4(0.0);
}

// The coefficients and the right-hand side of one run.
struct Equation {
    Level level;
    ivec3 run;
    uint index;
    Faces faces;
    vec4 diagonal;
    vec4 divergence;
};

// With a divergence of 0.
Equation makeHomogeneousEquation(Level level, ivec3 run) {
    Faces faces = getFaces(level, run);
    return Equation(level, run, flattenIndex(getRunGrid(level), run), faces,
                    getDiagonal(level, run, faces), vec4(0.0));
}

Equation makeEquation(Level level, ivec3 run) {
    Equation equation = makeHomogeneousEquation(level, run);
    equation.divergence = readRun(divergenceStart(level) + equation.index);
    return equation;
}

struct Evaluation {
    vec4 pressure;
    float above; // The pressure of the cell above the run.
    vec4 diagonal;
    vec4 residual; // The divergence that the pressure would leave.
};

// The pressures around a run.
struct Neighbours {
    vec4 lowX;
    vec4 highX;
    float below;
    float above;
    vec4 lowZ;
    vec4 highZ;
};

Evaluation evaluate(Equation equation, vec4 pressure, Neighbours neighbours) {
    Faces faces = equation.faces;
    vec4 neighbourSum = faces.lowX * neighbours.lowX + faces.highX * neighbours.highX +
                        faces.lowY * vec4(neighbours.below, pressure.xyz) +
                        faces.highY * vec4(pressure.yzw, neighbours.above) +
                        faces.lowZ * neighbours.lowZ + faces.highZ * neighbours.highZ;
    return Evaluation(pressure, neighbours.above, equation.diagonal,
                      equation.divergence - (neighbourSum - equation.diagonal * pressure));
}

// The run `offset` texels after `texel`, or 0 if there is none.
vec4 readNeighbour(uint texel, int offset, bool exists) {
    vec4 pressure = readRun(texel + uint(exists ? offset : 0));
    return exists ? pressure : vec4(0.0);
}

Evaluation evaluate(Equation equation, uint side) {
    uint texel = pressureStart(equation.level, side) + equation.index;
    ivec3 size = getRunGrid(equation.level);
    bvec3 hasLow = greaterThan(equation.run, ivec3(0));
    bvec3 hasHigh = lessThan(equation.run, size - 1);
    int slab = size.x * size.y;
    return evaluate(
        equation, readRun(texel),
        Neighbours(readNeighbour(texel, -1, hasLow.x), readNeighbour(texel, 1, hasHigh.x),
                   readNeighbour(texel, -size.x, hasLow.y).w,
                   readNeighbour(texel, size.x, hasHigh.y).x, readNeighbour(texel, -slab, hasLow.z),
                   readNeighbour(texel, slab, hasHigh.z)));
}

// One weighted Jacobi step. Buried cells copy the cell above, so that interpolation stays valid.
vec4 applyJacobi(Evaluation evaluation, float weight) {
    vec4 next =
        evaluation.pressure - weight * evaluation.residual / max(evaluation.diagonal, 1.0e-12);
    next = clamp(next, -kMaxPressure, kMaxPressure);
    bvec4 isOpen = greaterThan(evaluation.diagonal, vec4(0.0));
    next.w = isOpen.w ? next.w : evaluation.above;
    next.z = isOpen.z ? next.z : next.w;
    next.y = isOpen.y ? next.y : next.z;
    next.x = isOpen.x ? next.x : next.y;
    return next;
}

#endif
