// Brick marks and work lists for the kernels that update the textures after a tick.
// They skip work by lists and `do` loops, which lavapipe needs; see docs/contributing.md.
#ifndef WILDFIRE_RENDER_FIRE_BRICKS_GLSL
#define WILDFIRE_RENDER_FIRE_BRICKS_GLSL

#include "render/fire/barriers.glsl"

#include "render/common/work_list.glsl"

layout(binding = 8) buffer Marks {
    uint marks[]; // A word a brick.
};

// The solver's step when the current update listed its changes, and when the previous one did.
struct UpdateProgress {
    uint startedStep;
    uint finishedStep;
};

// The flame, gas and light textures are zero outside the bricks that have these marks.
const uint kInFlameReach = 1u;
const uint kInGasReach = 2u;
const uint kInLightReach = 4u;
const uint kReachMarks = 7u;
const uint kPreviousReachShift = 3u; // Where the same marks of the previous update are.

const uint kHasVoxels = 1u << 6u;
const uint kShowsFlame = 1u << 7u;
const uint kShowsGas = 1u << 8u;
const uint kBurns = 1u << 9u;

const uint kListedForSummary = 1u << 10u;
const uint kListedForLinks = 1u << 11u;
const uint kListedForShapesShift = 12u; // A bit for each block.

// In bricks. Filtering carries the glow one brick further.
const int kGlowRadius = 6;
const uint kMaxGap = uint(kGlowRadius) + 2u;

// Smoke is drawn with a trail, so that plumes tower over a grid that is only a few cells deep.
const int kTrailSteps = 9;

vec3 getTrailOffset(float step) {
    return vec3(constants.wind * (1.5 + 0.16 * step), 2.3) * step;
}

// The cells by which a flame has risen from its base, `drop` layers above its source.
float getFlameRise(int drop) {
    return max(float(drop) - 0.7, 0.0);
}

// Returns the point from which a flame reaches `point`, `drop` layers below it and upwind.
vec3 getFlameRoot(vec3 point, int drop) {
    return point - vec3(getFlameLean() * getFlameRise(drop), drop);
}

bool isBrick(ivec3 brick) {
    return all(lessThan(uvec3(brick), uvec3(getBrickExtent())));
}

uint getBrickIndex(ivec3 brick) {
    return toLinearIndex(brick, getBrickExtent());
}

void markBrick(ivec3 brick, uint mark) {
    if (isBrick(brick))
        atomicOr(marks[getBrickIndex(brick)], mark);
}

// Sets the bits of `mark`, and returns those of them that this invocation was the first to set.
uint claimMarks(ivec3 brick, uint mark) {
    return isBrick(brick) ? mark & ~atomicOr(marks[getBrickIndex(brick)], mark) : 0u;
}

// Marks the bricks within `reach` of a point, which must span at most two along each axis.
void markAround(vec3 point, vec3 reach, uint mark) {
    ivec3 first = ivec3(floor((point - reach) / float(kBrickSide)));
    int axes = getCorner(ivec3(floor((point + reach) / float(kBrickSide))) - first);
    int corner = 0;
    do {
        markBrick(first + getCornerOffset(corner), mark);
        corner = (corner - axes) & axes; // The next subset of `axes`.
    } while (corner != 0);
}

// Whether a brick with `brickMarks` had `reachMark` in the previous update, and has lost it.
bool hasLeftReach(uint brickMarks, uint reachMark) {
    return (brickMarks >> kPreviousReachShift & ~brickMarks & reachMark) != 0u;
}

// Zeroes a brick of an image that has 2^`shift` texels along a brick's side.
#define CLEAR_BRICK(image, brick, shift)                                                           \
    {                                                                                              \
        int texel = 0;                                                                             \
        [[dont_unroll]] do {                                                                       \
            ivec3 offset = ivec3(texel) >> ivec3(0, 1, 2) * (shift) & (1 << (shift)) - 1;          \
            imageStore(image, ((brick) << (shift)) + offset, vec4(0.0));                           \
        } while (++texel < 1 << 3 * (shift));                                                      \
    }

// This invocation's texel, in a group of 2x2x2 that covers one item of a list: a block for a list
// of bricks, and a cell for a list of blocks.
#define GET_TEXEL(list, extent)                                                                    \
    (2 * fromLinearIndex(list.items[getGroupIndex()], extent) + ivec3(gl_LocalInvocationID))

#endif
