// A run's term of the digest.

#include "fire/rule/digest.glsl"

// Every word of a run, after the tick.
struct RunWords {
    Lanes cells;
    Lanes transport;
    Lanes materialLow;
    Lanes materialHigh;
};

RunWords loadRunWords(uint run, bool hasTransport) {
    RunWords words =
        RunWords(texelFetch(newCellRuns, int(run)), kZeroLanes, kZeroLanes, kZeroLanes);
    if (hasTransport) {
        words.transport = texelFetch(newTransportRuns, int(run));
        words.materialLow = texelFetch(materialLowRuns, int(run));
        words.materialHigh = texelFetch(materialHighRuns, int(run));
    }
    return words;
}

// `cellsLeft` counts from the run's start to the end of its row.
uvec2 hashRun(RunWords run, uint firstIndex, uint cellsLeft) {
    uvec2 sum = uvec2(0u);
    for (uint lane = 0u; lane < kRunCells; ++lane) {
        uint words = extractLane(run.cells, lane) | (extractLane(run.transport, lane) << 16u);
        uint material =
            extractLane(run.materialLow, lane) | (extractLane(run.materialHigh, lane) << 16u);
        DigestTerm term = hashCellWords(firstIndex + lane, words, material);
        sum += lane < cellsLeft ? uvec2(term.low, term.high) : uvec2(0u);
    }
    return sum;
}
