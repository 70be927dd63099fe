// The steps of a multigrid cycle, each for one run of cells.
#ifndef WILDFIRE_FOREST_MULTIGRID_GLSL
#define WILDFIRE_FOREST_MULTIGRID_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "forest/kernels/pressure.glsl"

void relax(Equation equation, uint side, float weight) {
    writeRun(pressureStart(equation.level, 1u - side) + equation.index,
             applyJacobi(evaluate(equation, side), weight));
}

// Stores the residual in side 1, which is unused during the coarse correction.
void storeResidual(Equation equation) {
    writeRun(pressureStart(equation.level, 1u) + equation.index, evaluate(equation, 0u).residual);
}

// A dispatch recomputes eight residuals per thread. That is too slow in a single workgroup, which
// reads the stored ones.
vec4 getResidual(Level level, ivec3 run) {
#ifdef SINGLE_WORKGROUP
    uint texel = pressureStart(level, 1u) + flattenIndex(getRunGrid(level), run);
    return texel < sharedStart ? fetch(pressureTexels, texel) : readRun(texel);
#else
    return evaluate(makeEquation(level, run), 0u).residual;
#endif
}

// Summed over the four columns, and over pairs of layers.
vec2 sumFineResiduals(Level level, ivec3 firstRun) {
    vec4 sum = vec4(0.0);
    [[unroll]] for (int column = 0; column < 4; ++column) {
        ivec3 run = firstRun + ivec3(column & 1, 0, column >> 1);
        ivec3 clamped = min(run, getRunGrid(level) - 1);
        sum += float(run == clamped) * getResidual(level, clamped);
    }
    return sum.xz + sum.yw;
}

// Restricts the residual to a run of the next coarser level, and runs its first sweep.
void restrictResidual(Level level, inout Equation coarser) {
    ivec3 firstRun = 2 * coarser.run;
    // The mean of eight cells, for cells twice as far apart.
    coarser.divergence =
        0.5 * vec4(sumFineResiduals(level, firstRun), sumFineResiduals(level, firstRun + kAxisY));
    Evaluation zeroGuess = Evaluation(vec4(0.0), 0.0, coarser.diagonal, coarser.divergence);
    writeRun(pressureStart(coarser.level, 1u) + coarser.index,
             applyJacobi(zeroGuess, kFirstWeight));
}

// The correction in one coarse column, at the heights of a fine run's cells. Beyond an open side it
// is mirrored with the opposite sign, which makes it 0 on that side.
vec4 sampleCoarseColumn(Level coarser, ivec2 column, int fineRun) {
    ivec2 clamped = clamp(column, ivec2(0), getRunGrid(coarser).xz - 1);
    ivec3 run = ivec3(clamped.x, fineRun / 2, clamped.y);
    bool isUpper = (fineRun & 1) == 1;
    vec4 values = readPressure(coarser, 0u, run);
    vec4 next = readPressure(coarser, 0u, isUpper ? run + kAxisY : run - kAxisY);
    vec4 samples =
        isUpper ? vec4(values.yzw, next.x) : vec4(fineRun == 0 ? values.x : next.w, values.xyz);

    int top = int(coarser.cellsY) - 2 * fineRun;
    samples.z = top == 1 ? -samples.y : samples.z;
    samples.w = top == 2 ? -samples.z : samples.w;
    vec2 signs = mix(vec2(-1.0), vec2(1.0), equal(column, clamped));
    return signs.x * signs.y * (0.75 * samples.yyzz + 0.25 * samples.xzyw);
}

vec4 getCorrection(Level level, Level coarser, ivec3 run) {
    ivec2 near = run.xz >> 1;
    ivec2 far = near + 2 * (run.xz & 1) - 1;
    vec4 nearRow = mix(sampleCoarseColumn(coarser, near, run.y),
                       sampleCoarseColumn(coarser, ivec2(far.x, near.y), run.y), 0.25);
    vec4 farRow = mix(sampleCoarseColumn(coarser, ivec2(near.x, far.y), run.y),
                      sampleCoarseColumn(coarser, far, run.y), 0.25);
    vec4 inGrid = step(getLayers(run) + 1.0, vec4(level.cellsY));
    return inGrid * mix(nearRow, farRow, 0.25);
}

void prolongCorrection(Level level, Level coarser, ivec3 run) {
    writeRun(pressureStart(level, 0u) + flattenIndex(getRunGrid(level), run),
             readPressure(level, 0u, run) + getCorrection(level, coarser, run));
}

#endif
