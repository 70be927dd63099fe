// Extends the gas upwards and downwind into plumes.
#version 460
#include "render/fire/bricks.glsl"

layout(local_size_x = 2, local_size_y = 2, local_size_z = 2) in;
layout(binding = kFirstOwnBinding) readonly buffer GasBricks WORK_LIST gasBricks;
layout(binding = 48, rgba8) writeonly uniform image3D gas;

// Moves `links` to the block `end`, unless a barrier lies on the way.
bool walkTo(inout Links links, ivec3 end) {
    Links current = links;
    bool isClear;
    do {
        // In open air it takes two steps at once, and checks the second from its far end.
        ivec3 step = sign(end - current.block);
        ivec3 second = current.unconnected == 0u ? sign(end - current.block - step) : ivec3(0);
        isClear = connectsTo(current, step);
        current = loadLinks(current.block + step + second);
        isClear = isClear && connectsTo(current, -second);
    } while (isClear && current.block != end);
    if (isClear)
        links = current;
    return isClear;
}

// Whether a barrier covers a block, within the height of a room.
bool isIndoors(ivec3 block) {
    const int kMaxRoomBlocks = 5;
    bool hasRoof;
    int rise = 0;
    [[dont_unroll]] do {
        hasRoof = !connectsTo(loadLinks(clampBlock(block + ivec3(0, 0, rise))), ivec3(0, 0, 1));
    } while (!hasRoof && ++rise < kMaxRoomBlocks);
    return hasRoof;
}

void main() {
    if (getGroupIndex() >= gasBricks.count)
        return;
    ivec3 block = GET_TEXEL(gasBricks, getBrickExtent());
    vec3 centre = vec3(2 * block + 1);
    vec4 sum = vec4(0.0);
    Links links = loadLinks(block);
    [[unroll]] for (int step = 0; step < kTrailSteps; ++step) {
        // The taps spiral outwards, so that the plume widens.
        float angle = 2.4 * float(step);
        vec3 aside = vec3(cos(angle), sin(angle), 0.0) * 0.25 * float(step);
        vec3 point = centre - getTrailOffset(float(step)) + aside;
        bool isInside =
            all(greaterThan(point, vec3(0.0))) && all(lessThan(point, vec3(getAirExtent())));
        if (isInside && walkTo(links, findCell(point) >> 1)) {
            vec4 root = sampleGas(softGasTexture, links, point);
            sum += root * root * mix(0.55, 0.35, float(step) / float(kTrailSteps));
        }
    }
    // Fade out towards the volume's boundary, which would otherwise clip the plume.
    vec3 toWalls = min(centre + vec3(0.0, 0.0, kMaxDistance), vec3(getAirExtent()) - centre);
    float margin = min(8.0, float(min(getAirExtent().x, getAirExtent().y)) / 4.0);
    sum *= smoothRamp(0.5, margin, minComponent(toWalls));
    float densest = max(sum.x, sum.y);
    sum *= 1.0 / (1.0 + densest);
    // A room shows the solver's own density, which a plume would dilute. So does a single layer,
    // which hides the roofs and fills half of a block.
    if (hasRuleFlag(kIndoorSmokeFlag) && (showsOneLayer() || isIndoors(block))) {
        vec4 own = 0.8 * texelFetch(rawGasTexture, block, 0);
        sum = showsOneLayer() ? 2.0 * own : max(sum, own);
        densest = max(sum.x, sum.y);
    }
    imageStore(gas, block, sqrt(sum));
    if (densest > 0.004)
        markAround(centre, vec3(2.5), kShowsGas);
}
