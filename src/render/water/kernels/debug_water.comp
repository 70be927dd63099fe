// Draws the wireframe of debugged water bodies, coloured by each chunk's stride.
#version 460
#include "render/water/gbuffer.glsl"
#include "render/water/waves.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

// The lattice's x, y and their difference, along which the triangles' edges run.
vec3 getEdgeCoordinates(vec2 inStrides) {
    return vec3(inStrides, inStrides.x - inStrides.y);
}

// Returns the point of the lattice that a pixel shows, by inverting toUnitPosition().
vec2 findLatticePoint(ivec2 pixel, WaterChunk chunk) {
    vec3 point = getRayPoint(getPrimaryRay(pixel), loadGBuffer(pixel).distance);
    vec2 unit = toMeshSpace(chunk.mesh, point).xy / getHalfSize(chunk.mesh);
    vec2 middle = 2.0 + unit * unit - unit.yx * unit.yx;
    vec2 square = 0.5 * (sqrt(max(middle + sqrt(8.0) * unit, 0.0)) -
                         sqrt(max(middle - sqrt(8.0) * unit, 0.0)));
    return (0.5 + 0.5 * (meshes[chunk.mesh].isRound != 0u ? square : unit)) *
           vec2(chunk.latticeSize);
}

// Returns the lattice's derivative per pixel. Taking the smaller difference ignores silhouettes.
vec2 getLatticeDerivative(ivec2 pixel, ivec2 step, WaterChunk chunk, vec2 here) {
    ivec2 last = frame.resolution - 1;
    vec2 ahead = findLatticePoint(min(pixel + step, last), chunk) - here;
    vec2 behind = here - findLatticePoint(max(pixel - step, 0), chunk);
    return length(ahead) < length(behind) ? ahead : behind;
}

// 1 on an edge of a mesh with these strides, along each of the three directions.
vec3 getEdgeCoverage(vec2 here, mat2 perPixel, vec2 stride, float pixels) {
    vec3 width = abs(getEdgeCoordinates(perPixel[0] / stride)) +
                 abs(getEdgeCoordinates(perPixel[1] / stride));
    vec3 offset = abs(fract(getEdgeCoordinates(here / stride) + 0.5) - 0.5);
    return clamp(pixels - offset / (width + 1e-6), 0.0, 1.0) * (1.0 - smoothstep(0.2, 0.6, width));
}

void main() {
    ivec2 pixel;
    if (!findPixel(pixel))
        return;
    GBufferSample gBuffer = loadGBuffer(pixel);
    if (gBuffer.distance >= imageLoad(surfaces, pixel).w)
        return;
    WaterChunk chunk = chunks[gBuffer.chunk];
    if (meshes[chunk.mesh].isDebugged == 0u)
        return;

    float coarseness = float(findMSB(max(chunk.stride.x, chunk.stride.y)));
    vec3 plain = 0.3 + 0.13 * cos(1.9 * coarseness + vec3(0.0, 2.1, 4.2));
    bool isFar = gBuffer.distance * frame.pixelAngle >= kFarFootprint;
    WaveSample wave =
        sampleWaves(chunk.mesh, getRayPoint(getPrimaryRay(pixel), gBuffer.distance).xy);
    vec3 colour = getDebugTint(wave, isFar ? 0.4 * plain : plain);

    vec2 here = findLatticePoint(pixel, chunk);
    mat2 perPixel = mat2(getLatticeDerivative(pixel, ivec2(1, 0), chunk, here),
                         getLatticeDerivative(pixel, ivec2(0, 1), chunk, here));
    colour *= 1.0 - 0.8 * maxComponent(getEdgeCoverage(here, perPixel, vec2(chunk.stride), 0.8));
    vec3 borders = getEdgeCoverage(here, perPixel, vec2(kChunkSpan), 1.3);
    colour = mix(colour, vec3(1.5), max(borders.x, borders.y));
    storeWaterResult(pixel, gBuffer.isSide ? 0.3 * plain : colour, gBuffer.distance);
    cancelReflection(pixel);
}
