// One substep of flowing water. The three stages pass their results through shared memory, so each
// cell is read and written once.
#version 450
#extension GL_EXT_control_flow_attributes : require

#include "water/flow/gpu/dispatch.h"
#include "water/gpu/lanes.glsl"

#define WATER_FUNCTION
#define WATER_IN(Type) Type

layout(local_size_x = kGroupThreads) in;

layout(push_constant) uniform Push {
    StepConstants constants;
};

layout(binding = 0) restrict readonly buffer Cells {
    ivec4 cellQuads[];
};
layout(binding = 1) restrict writeonly buffer NextCells {
    int nextCells[];
};
layout(binding = 2) restrict readonly buffer Ground {
    ivec4 groundQuads[];
};
layout(binding = 3) restrict readonly buffer AwakeTiles {
    int awakeTiles[]; // The row in the high half, and the column in the low.
};
layout(binding = 4) restrict buffer Results {
    int tileResults[];
};

const int kPitch = kTileSide + kWindowMargin;
const int kWindowCells = kPitch * (kPatchRows + kWindowMargin);

shared int windowFields[kWindowFields * kWindowCells];
shared int groupResult[kResultWords];

// There is only one window.
#define Window int
const Window kWindow = 0;

int loadField(Window window, int field, int index) {
    return windowFields[field * kWindowCells + index];
}

void storeField(int field, int index, int value) {
    windowFields[field * kWindowCells + index] = value;
}

int getStride(Window window, int axis) {
    return axis == 0 ? 1 : kPitch;
}

#include "water/flow/rule/arithmetic.h"
#include "water/flow/rule/face.h"
#include "water/flow/rule/step.h"

// The index of a cell's tile, and that of the cell in the tile.
uvec2 locateCell(uvec2 position) {
    uvec2 tile = position / uint(kTileSide);
    uvec2 inTile = position % uint(kTileSide);
    return uvec2(tile.y * uint(constants.tileColumns) + tile.x,
                 inTile.y * uint(kTileSide) + inTile.x);
}

// Of the cell's first word. The others follow at a stride of kTileCells.
uint getWordIndex(uvec2 cell) {
    return cell.x * kCellWords * kTileCells + cell.y;
}

// Loads the quad at `offset` from the window's corner, and stores those of its cells that are
// inside.
void copyQuadToWindow(uvec2 corner, ivec2 offset) {
    // A position before the grid wraps to one far past it.
    uvec2 position = corner + uvec2(offset) - 1u;
    ivec4 ground = ivec4(kMaxSurface);
    ivec4 words[kCellWords] = ivec4[](ivec4(0), ivec4(0), ivec4(0), ivec4(0));
    if (all(lessThan(position / uint(kTileSide),
                     uvec2(constants.tileColumns, constants.tileRows)))) {
        uvec2 cell = locateCell(position);
        ground = groundQuads[(cell.x * kTileCells + cell.y) / kQuadCells];
        [[unroll]] for (int word = 0; word < kCellWords; ++word)
            words[word] =
                cellQuads[getWordIndex(cell) / kQuadCells + word * kTileCells / kQuadCells];
    }
    [[unroll]] for (int lane = 0; lane < kQuadCells; ++lane) {
        if (uint(offset.x + lane) >= uint(kPitch))
            continue;
        int index = offset.y * kPitch + offset.x + lane;
        storeField(kGroundField, index, ground[lane]);
        storeField(kSurfaceField, index, ground[lane] + words[kDepthWord][lane]);
        storeField(kVelocityField, index, words[kVelocityXWord][lane]);
        storeField(kVelocityField + 1, index, words[kVelocityZWord][lane]);
        storeField(kContaminationField, index, words[kContaminationWord][lane]);
    }
}

// A thread has one quad, so it waits for memory only once.
void copyToWindow(uvec2 corner, uint thread) {
    ivec2 quad = ivec2(thread % kRowQuads, thread / kRowQuads);
    if (thread < kWindowQuads)
        copyQuadToWindow(corner, ivec2(kQuadCells * (quad.x - 1) + 1, quad.y));
}

void addToResult(int word, int term) {
    if (term != 0)
        atomicAdd(groupResult[word], term & 0xffff);
    if (term > 0xffff)
        atomicAdd(groupResult[word + 1], term >> 16);
}

// Writes the next words of the cell at `index` in the window, and returns its flags.
int finishCell(FlowParams params, int index, ivec2 velocity, uint wordIndex) {
    int surface = loadField(kWindow, kNextSurfaceField, index);
    int depth = surface - loadField(kWindow, kGroundField, index);
    int contamination = computeContamination(params, kWindow, index);
    nextCells[wordIndex + kDepthWord * kTileCells] = depth;
    nextCells[wordIndex + kVelocityXWord * kTileCells] = velocity.x;
    nextCells[wordIndex + kVelocityZWord * kTileCells] = velocity.y;
    nextCells[wordIndex + kContaminationWord * kTileCells] = contamination;

    if (mayExchange(params, kWindow, index)) {
        Exchange exchange = getExchange(params, kWindow, index);
        addToResult(kGainResult, exchange.gain);
        addToResult(kLossResult, exchange.loss);
    }
    int changes = (surface ^ loadField(kWindow, kSurfaceField, index)) |
                  (velocity.x ^ loadField(kWindow, kVelocityField, index)) |
                  (velocity.y ^ loadField(kWindow, kVelocityField + 1, index)) |
                  (contamination ^ loadField(kWindow, kContaminationField, index));
    if (changes == 0 && velocity != ivec2(0))
        changes = findPossibleFlux(params, kWindow, index);
    return (changes != 0 ? kTileMoved : 0) | (depth != 0 ? kTileWet : 0);
}

ivec2 computeVelocities(FlowParams params, int index) {
    return ivec2(computeVelocity(params, kWindow, index, 0),
                 computeVelocity(params, kWindow, index, 1));
}

int getDepthSums(int index) {
    return getDepthSum(kWindow, index, 0) | getDepthSum(kWindow, index, 1);
}

// Steps the cell at `offset` in the patch and the next along z, and returns their flags. No branch
// separates their four velocities, so those share their loads and their common terms.
int stepCellPair(FlowParams params, uvec2 corner, uvec2 offset) {
    int first = int(offset.y + 1u) * kPitch + int(offset.x) + 1;
    int second = first + kPitch;
    ivec4 velocities = ivec4(0);
    if ((getDepthSums(first) | getDepthSums(second)) != 0)
        velocities = ivec4(computeVelocities(params, first), computeVelocities(params, second));
    uint wordIndex = getWordIndex(locateCell(corner)) + offset.y * kTileSide + offset.x;
    return finishCell(params, first, velocities.xy, wordIndex) |
           finishCell(params, second, velocities.zw, wordIndex + kTileSide);
}

void main() {
    FlowParams params = constants.params;
    int thread = int(gl_LocalInvocationIndex);
    uint tile = uint(awakeTiles[gl_WorkGroupID.y]);
    uvec2 corner = uvec2(tile & 0xffffu, tile >> 16u) * uint(kTileSide) +
                   uvec2(0u, gl_WorkGroupID.x * uint(kPatchRows));
    if (thread < kResultWords)
        groupResult[thread] = 0;
    copyToWindow(corner, uint(thread));
    barrier();

    const int kEnd = kWindowCells - kPitch;
    [[unroll]] for (int first = 0; first < kEnd; first += kGroupThreads) {
        int index = first + thread;
        if (index >= kEnd)
            break;
        storeField(kFluxField, index, computeFlux(params, kWindow, index, 0));
        storeField(kFluxField + 1, index, computeFlux(params, kWindow, index, 1));
    }
    barrier();

    [[unroll]] for (int first = kPitch + 1; first < kEnd; first += kGroupThreads) {
        int index = first + thread;
        if (index >= kEnd)
            break;
        storeField(kNextSurfaceField, index, computeSurface(params, kWindow, index));
    }
    barrier();

    int flags = stepCellPair(params, corner,
                             uvec2(uint(thread) % kTileSide, uint(thread) / kTileSide * 2u));
    if (flags != 0)
        atomicOr(groupResult[kFlagsResult], flags);
    barrier();
    if (thread >= kResultWords || groupResult[thread] == 0)
        return;
    int word = int(gl_WorkGroupID.y) * kResultWords + thread;
    if (thread == kFlagsResult)
        atomicOr(tileResults[word], groupResult[thread]);
    else
        atomicAdd(tileResults[word], groupResult[thread]);
}
