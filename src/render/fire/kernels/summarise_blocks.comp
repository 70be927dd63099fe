// Stores the flame source and ash of each cell in a listed brick, and the totals of each block.
#version 460
#include "render/fire/block_words.glsl"
#include "render/fire/bricks.glsl"

layout(local_size_x = 2, local_size_y = 2, local_size_z = 2) in;
layout(binding = kFirstOwnBinding) readonly buffer SummaryBricks WORK_LIST summaryBricks;
layout(binding = 48, rgba8) writeonly uniform image3D sources;
layout(binding = 49, rgba8) writeonly uniform image3D ashes;
layout(binding = 50, rgba8) writeonly uniform image3D bodies;
layout(binding = 51, rgba8) writeonly uniform image3D rawGas;

// A layer of 2x2 cells. Its bit sets start at bit 0.
struct Layer {
    LayerRows rows;
    uvec2 transportBefore;
    uvec2 transport;
    uint barrierCorners;
    uint closedCorners;
    uint kinds;
};

struct Totals {
    vec4 source;
    vec4 gas;
    bool hasVoxels;
    bool hasParticles;
};

// `layer` runs from -1, the top of the block below, to 2. `cells` is of the block that holds it.
Layer loadLayer(ivec3 block, int layer, BlockCells cells, bool isNeeded) {
    LayerRows rows = locateLayer(2 * block + ivec3(0, 0, layer));
    int first = 4 * (layer & 1);
    return Layer(rows, LOAD_LAYER(fireTransportPairsBefore, rows, isNeeded && hasTransport()),
                 LOAD_LAYER(fireTransportPairs, rows, isNeeded && hasTransport()),
                 cells.barrierCorners >> first, cells.closedCorners >> first,
                 cells.kinds >> 4 * first);
}

// Returns the words of the previous tick and the last.
uvec2 getTransport(Layer layer, int corner) {
    return uvec2(getLayerWord(layer.transportBefore, corner),
                 getLayerWord(layer.transport, corner));
}

uvec2 unpackAshes(uvec2 transport) {
    return uvec2(unpackAsh(transport.x), unpackAsh(transport.y));
}

// Returns a cell's gas in the channels of rawGasTexture; 1 is a full cell.
vec4 unpackGas(uvec2 transport) {
    vec2 smoke = vec2(ivec2(transport >> kSmokeShift & kGasMax));
    vec2 contamination = vec2(ivec2(transport >> kSmokeContaminationShift & kContaminationMax));
    // Water expands as it boils, so steam is scaled up relative to smoke.
    vec2 steam = 2.5 * vec2(ivec2(transport >> kSteamShift & kGasMax));
    return vec4(smoke + steam, 0.5 * (steam.x + steam.y),
                0.5 * dot(smoke, sqrt(contamination / 7.0))) /
           7.0;
}

float getBurnStrength(uint cell) {
    float heat = float(unpackHeat(cell));
    float dying = mix(0.45, 1.0, ramp(0.0, 4.0, float(unpackFuel(cell))));
    float strength = isHotAir(cell)
                         ? 0.45 * ramp(float(kMinAirFlameHeat - 1u), float(kHeatMax), heat)
                         : dying * mix(0.7, 1.0, ramp(8.0, 14.0, heat));
    return hasFlame(cell) ? strength : 0.0;
}

// Returns the height in cells, for a wide fire.
float getFlameHeight(uint kind, uint heat) {
    // A material's heat is 11 to 15. Flame in hot air stays close to its own cell.
    if (hasRuleFlag(kMaterialSpreadFlag))
        return kind == kAir ? 2.2 : mix(3.0, 5.0, ramp(11.0, 15.0, float(heat)));
    if (kind == kGrass)
        return 4.6;
    return kind == kBrush || kind == kCrop ? 5.6 : kMaxFlameHeight;
}

void summariseLayer(ivec3 first, bool mayBurn, Layer below, Layer own, Layer above,
                    inout Totals totals) {
    uvec2 wordsBefore = LOAD_LAYER(fireCellPairsBefore, own.rows, mayBurn);
    uvec2 words = LOAD_LAYER(fireCellPairs, own.rows, mayBurn);
    [[unroll]] for (int corner = 0; corner < 4; ++corner) {
        ivec3 position = first + getCornerOffset(corner);
        uint before = getLayerWord(wordsBefore, corner);
        uint cell = getLayerWord(words, corner);
        uint kind = own.kinds >> 4 * corner & 15u;
        uvec4 shape = texelFetch(shapeTexture, position, 0);
        int voxelCount = bitCount(shape.x | shape.y << 16u) + bitCount(shape.z | shape.w << 16u);

        vec2 burning = vec2(getBurnStrength(before), getBurnStrength(cell));
        uint heat = max(unpackHeat(before), unpackHeat(cell));
        float height = max(burning.x, burning.y) * getFlameHeight(kind, heat) / kMaxFlameHeight;
        vec4 source = vec4(burning, height, isOpen(kind) ? 0.0 : float(voxelCount) / 64.0);
        imageStore(sources, position, source);

        uvec2 transport = getTransport(own, corner);
        uvec2 ownAsh = unpackAshes(transport);
        vec2 ash = vec2(max(ownAsh, unpackAshes(getTransport(above, corner)))) / float(kAshMax);
        bool isSurface = !isOpen(kind) && isOpen(above.kinds >> 4 * corner & 15u);
        imageStore(ashes, position, isSurface ? vec4(ash, ash.x + ash.y > 0.0, 1.0) : vec4(0.0));

        // A burning barrier holds the smoke that it has just made, which shows above it.
        uvec2 risen = getTransport(below, corner) * (below.barrierCorners >> corner & 1u);
        if ((own.closedCorners >> corner & 1u) == 0u)
            totals.gas += unpackGas(transport) + unpackGas(risen);
        totals.source += source;
        totals.hasVoxels = totals.hasVoxels || voxelCount != 0;
        totals.hasParticles = totals.hasParticles || hasEmber(before) || hasEmber(cell) ||
                              (ownAsh.y > 0u && transport.x != transport.y);
    }
}

void main() {
    if (getGroupIndex() >= summaryBricks.count)
        return;
    ivec3 block = GET_TEXEL(summaryBricks, getBrickExtent());
    BlockCells cells = loadBlockCells(block);
    BlockCells cellsBelow = loadBlockCells(block - ivec3(0, 0, 1));
    Layer below = loadLayer(block, -1, cellsBelow, cellsBelow.barrierCorners >> 4u != 0u);
    Layer lower = loadLayer(block, 0, cells, true);
    Layer upper = loadLayer(block, 1, cells, true);
    Layer above = loadLayer(block, 2, loadBlockCells(block + ivec3(0, 0, 1)), upper.kinds != 0u);
    // Cell words give flames, and under some rules embers.
    bool mayBurn = cells.burningCorners != 0u || hasRuleFlag(kMaterialSpreadFlag);
    Totals totals = Totals(vec4(0.0), vec4(0.0), false, false);
    summariseLayer(2 * block, mayBurn, below, lower, upper, totals);
    summariseLayer(2 * block + ivec3(0, 0, 1), mayBurn, lower, upper, above, totals);

    vec4 mean = totals.source / 8.0;
    float solidity = totals.hasVoxels ? max(mean.a, 1.0 / 255.0) : 0.0;
    imageStore(bodies, block,
               vec4(mean.rg, solidity, totals.hasParticles || cells.burningCorners != 0u));
    // A plume sums the gas of several layers, so a shallower grid is scaled up.
    const float kLayersOfPlume = 4.0;
    imageStore(rawGas, block, totals.gas / 8.0 * max(kLayersOfPlume / float(fireSize().z), 1.0));
}
