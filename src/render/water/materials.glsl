// The colours of props and of the ground.
#ifndef WILDFIRE_RENDER_WATER_MATERIALS_GLSL
#define WILDFIRE_RENDER_WATER_MATERIALS_GLSL

#include "render/common/noise.glsl"
#include "render/water/props.glsl"

const vec3 kSand = HEX(0xd9c29a);
const vec3 kSoil = HEX(0x6b5140);
const vec3 kIron = HEX(0x3b3a3c);

struct SurfaceMaterial {
    vec3 albedo;
    vec3 bump; // Added to the normal.
    float gloss;
};

// A point on a surface.
struct SurfacePoint {
    vec3 point;
    vec3 normal;
    float height;    // Above the nearest water.
    float footprint; // The width of a pixel there.
};

// 1 on a line and 0 off it. It fades as it gets thinner than a pixel.
float getLineCoverage(float offset, float halfWidth, float footprint) {
    return saturate((halfWidth - abs(offset)) / footprint + 0.5) *
           saturate(2.0 * halfWidth / footprint);
}

// Returns noise with features of about `size`, faded out before it would alias.
vec4 sampleGrain(SurfacePoint surface, float size) {
    return samplePerlinNoise(surface.point / (8.0 * size)) *
           ramp(size, 0.25 * size, surface.footprint);
}

SurfaceMaterial getStoneMaterial(SurfacePoint surface, vec3 colour) {
    vec4 broad = sampleGrain(surface, 2.3);
    vec4 medium = sampleGrain(surface, 0.6);
    vec4 fine = sampleGrain(surface, 0.13);
    float crack = getLineCoverage(broad.y + 0.2 * medium.y, 0.012, 0.7 * surface.footprint + 0.01);
    vec3 albedo = colour * (1.0 + 0.3 * broad.x + 0.25 * medium.x + 0.2 * fine.x - 0.3 * crack);
    float moss = smoothRamp(0.75, 1.0, surface.normal.z + 0.35 * medium.w + 0.3 * broad.w) *
                 smoothRamp(0.6, 1.5, surface.height);
    albedo = mix(albedo, HEX(0x5f7238) * (1.0 + 0.5 * fine.w), 0.6 * moss);
    return SurfaceMaterial(albedo, 0.3 * broad.yzw + 0.3 * medium.yzw + 0.16 * fine.yzw, 0.05);
}

// Sand by the water, grass above it, and layers of soil where it is steep.
SurfaceMaterial getEarthMaterial(SurfacePoint surface) {
    vec4 vast = sampleGrain(surface, 41.0);
    vec4 broad = sampleGrain(surface, 7.0);
    vec4 medium = sampleGrain(surface, 1.3);
    vec4 fine = sampleGrain(surface, 0.19);

    float ridges = sin(dot(surface.point.xy, vec2(9.0, 5.0)) + 7.0 * medium.x) *
                   ramp(0.2, 0.05, surface.footprint) * smoothRamp(0.1, -0.2, surface.height);
    vec3 sand = kSand * (0.86 + 0.12 * broad.x + 0.08 * fine.x + 0.05 * ridges);
    float weed = smoothRamp(0.2, 0.4, broad.z + 0.35 * medium.z + 0.2 * fine.z);
    sand = mix(sand, HEX(0x4f6340), 0.6 * weed * smoothRamp(-0.6, -2.0, surface.height));

    vec3 grass = mix(HEX(0x4f7a30), HEX(0x93a047), saturate(0.45 + vast.x + 0.5 * broad.y));
    grass *= 0.9 + 0.25 * medium.y + 0.35 * fine.y;
    float beach = 0.35 + 0.03 * constants.shelf + constants.maxWaveHeight;
    float lush = surface.height / beach + 0.5 * broad.w + 0.25 * medium.w + 0.15 * fine.w;
    vec3 level = mix(sand, grass, smoothRamp(0.9, 1.1, lush));

    float layer =
        samplePerlinNoise(vec3(0.004 * surface.point.xy, 0.2 * surface.point.z + 0.02 * medium.x))
            .x;
    vec3 soil = mix(kSoil, kSand * 0.6, saturate(0.3 + layer)) * (1.0 + 0.3 * fine.x);
    vec3 albedo = mix(soil, level, smoothRamp(0.3, 0.55, surface.normal.z + 0.1 * medium.y));
    return SurfaceMaterial(albedo, 0.1 * medium.yzw + 0.12 * fine.yzw + 0.06 * broad.yzw, 0.0);
}

// Boards side by side. `position` is in boards, with x along them.
float getBoardShade(vec2 position, float footprint, uint salt) {
    vec4 random = hashToUnorm4(ivec3(floor(position.y), salt, 0), 9u);
    float grain = samplePerlinNoise(vec3(position * vec2(0.025, 0.6), random.y)).x *
                  ramp(0.4, 0.1, footprint);
    float gap = getLineCoverage(fract(position.y + 0.5) - 0.5, 0.045, footprint);
    return (0.8 + 0.3 * random.x + 0.3 * grain) * (1.0 - 0.7 * gap);
}

// Boards in a frame, with a brace from corner to corner. `position` is from the face's centre.
float getCrateShade(vec2 position, vec2 halfFace, float footprint) {
    float board = 0.34 * min(min(halfFace.x, halfFace.y), 0.75);
    vec2 inset = halfFace - abs(position);
    vec2 diagonal = normalize(halfFace);
    float offDiagonal = dot(position, vec2(-diagonal.y, diagonal.x));
    bool isBraced = max(diagonal.x, diagonal.y) < 0.88;
    float beyondFrame = min(inset.x, inset.y) - board;
    float sunk = min(beyondFrame, isBraced ? abs(offDiagonal) - 0.5 * board : kMaxDistance);

    vec2 onFrame = inset.x < inset.y ? vec2(position.y, inset.x) : vec2(position.x, inset.y);
    vec2 onBrace = vec2(dot(position, diagonal), offDiagonal + 0.5 * board);
    vec2 onBoard = sunk > 0.0 ? position * 0.8 : (beyondFrame < 0.0 ? onFrame : onBrace);
    float shade = sunk > 0.0 ? mix(0.4, 0.85, smoothRamp(0.0, 0.5 * board, sunk)) : 1.15;
    return shade * getBoardShade(onBoard / board, footprint / board, uint(sunk > 0.0));
}

// The point and normal are in the prop's own axes.
vec3 getWoodColour(Prop prop, SurfacePoint surface, vec3 colour) {
    vec3 side = abs(surface.normal);
    vec3 point = surface.point;
    bool isTop = side.y >= max(side.x, side.z);
    vec2 position = isTop ? point.xz : (side.x > side.z ? point.zy : point.xy);
    vec2 halfFace =
        isTop ? prop.halfSize.xz : (side.x > side.z ? prop.halfSize.zy : prop.halfSize.xy);
    if (prop.shape == kBoxProp)
        return colour * getCrateShade(position, halfFace, surface.footprint);

    const float kStaves = 18.0;
    bool isStave = prop.shape == kCylinderProp && !isTop;
    float board = min(prop.halfSize.x * kTau / kStaves, 0.3);
    vec2 onStave = vec2(point.y / board, atan(point.z, point.x) * kStaves / kTau);
    colour *= getBoardShade(isStave ? onStave : position / board, surface.footprint / board, 2u);
    float up = abs(point.y) / prop.halfSize.y;
    float hoop = getLineCoverage(abs(up - 0.62) - 0.26, 0.065, surface.footprint / prop.halfSize.y);
    return mix(colour, kIron, isStave ? hoop : 0.0);
}

// A pale band makes a round prop's rotation visible.
vec3 getPaintColour(Prop prop, SurfacePoint surface, vec3 colour) {
    bool isRound = prop.shape == kBallProp || prop.shape == kCylinderProp;
    float band = getLineCoverage(surface.point.y, 0.24 * prop.halfSize.y, surface.footprint);
    return mix(colour, HEX(0xf2efe6), isRound ? band : 0.0);
}

// Pale walls with a row of windows, under a roof of the hull's colour.
vec3 getCabinColour(Prop prop, SurfacePoint surface, vec3 colour) {
    vec3 position = surface.point / prop.halfSize;
    float blur = surface.footprint / prop.halfSize.y;
    float along = abs(surface.normal.x) > abs(surface.normal.z) ? position.z : position.x;
    float pane = getLineCoverage(position.y - 0.15, 0.33, blur) *
                 getLineCoverage(abs(along) - 0.43, 0.33, blur);
    vec3 wall = mix(HEX(0xf2efe6), HEX(0x24323e), pane);
    return mix(wall, colour, saturate((position.y - 0.76) / blur + 0.5));
}

// A hull's normal, shared with the faces that are within about `radius`.
vec3 getSmoothNormal(Prop prop, SurfacePoint surface, float radius) {
    vec3 sum = 1e-3 * surface.normal;
    for (uint index = 0u; index < prop.planeCount; ++index) {
        vec4 plane = loadPropFloats(prop.firstPlane + index);
        sum += plane.xyz * exp(min(dot(plane.xyz, surface.point) - plane.w, 0.0) / radius);
    }
    return normalize(sum);
}

// What to add to a prop's normal, to round its edges.
vec3 getBevel(Prop prop, SurfacePoint surface) {
    bool isEarth = (prop.finish & ~kFixedProp) == kEarthFinish;
    vec3 soft =
        getSmoothNormal(prop, surface, (isEarth ? 0.05 : 0.02) * minComponent(prop.halfSize));
    float radius = min(0.12 * minComponent(prop.halfSize), 0.2);
    vec3 leaning =
        sign(surface.point) * max(abs(surface.point) - prop.halfSize + radius, 0.0) / radius;
    vec3 edges = prop.shape == kBoxProp ? vec3(1.0) : vec3(0.0, prop.shape == kCylinderProp, 0.0);
    return leaning * edges * (1.0 - abs(surface.normal)) + soft - surface.normal;
}

// Earth gets only its bevel; getEarthMaterial() does the rest.
SurfaceMaterial getPropMaterial(Prop prop, SurfacePoint surface) {
    vec3 colour = fromSrgb(unpackUnorm4x8(prop.colour).rgb);
    SurfacePoint local = SurfacePoint(toPropSpace(prop, surface.point),
                                      prop.toLocal * surface.normal, 0.0, surface.footprint);
    vec3 bevel = getBevel(prop, local) * prop.toLocal;
    uint finish = prop.finish & ~kFixedProp;
    if (finish == kWoodFinish)
        return SurfaceMaterial(getWoodColour(prop, local, colour), bevel, 0.15);
    if (finish == kCabinFinish)
        return SurfaceMaterial(getCabinColour(prop, local, colour), bevel, 1.0);
    if (finish != kStoneFinish)
        return SurfaceMaterial(getPaintColour(prop, local, colour), bevel, 1.0);

    // The pattern of a moving stone goes with it.
    surface.point = (prop.finish & kFixedProp) != 0u ? surface.point : local.point;
    SurfaceMaterial material = getStoneMaterial(surface, colour);
    return SurfaceMaterial(material.albedo, material.bump + bevel, material.gloss);
}

#endif
