// Shades the height map under flowing water, where it is nearer than the existing surface.
#version 460
#include "render/water/flow.glsl"
#include "render/water/gbuffer.glsl"
#include "render/water/solid_lighting.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

// Returns the fraction of the sun that the height map leaves at `point`.
float getSunFraction(uint mesh, vec3 point, float dither) {
    const int kSteps = 12;
    float spacing = getFlowSpacing(mesh).x;
    float fraction = 1.0;
    for (int step = 0; step < kSteps; ++step) {
        float distance = spacing * 1.5 * pow(1.35, float(step) + dither);
        vec3 here = point + frame.daylight.toSun * distance;
        ivec2 vertex = ivec2(round(toFlowGrid(mesh, here.xy)));
        float clearance = here.z - flowVertices[getFlowVertexIndex(mesh, vertex)].ground;
        if (getOutlineDistance(mesh, here) < 0.0)
            fraction = min(fraction, smoothRamp(-0.25, 0.1, clearance / distance));
    }
    return fraction;
}

vec3 getSideNormal(uint mesh, vec3 point) {
    vec2 outward = (point.xy - meshes[mesh].centre.xy) / getHalfSize(mesh);
    return vec3(sign(outward) * step(abs(outward.yx), abs(outward)), 0.0);
}

// Grass on gentle slopes and rock on steep ones. Water leaves both dark and shiny.
SurfaceMaterial getGroundMaterial(SurfacePoint surface, bool isSide, float dampness) {
    SurfaceMaterial material = getEarthMaterial(surface);
    SurfaceMaterial stone = getStoneMaterial(surface, HEX(0x8a857c));
    float stoniness = isSide ? 0.0 : smoothRamp(0.8, 0.62, surface.normal.z);
    material.albedo = mix(material.albedo, stone.albedo, stoniness);
    material.albedo = mix(material.albedo, 0.3 * material.albedo + 0.3 * kSoil, dampness);
    material.bump = mix(material.bump, stone.bump, stoniness);
    material.gloss = 0.6 * dampness;
    return material;
}

void main() {
    const float kDryHeight = 100.0; // Over the nearest water, so that no beach is drawn.
    ivec2 pixel;
    if (!findPixel(pixel))
        return;
    GBufferSample gBuffer = loadGBuffer(pixel);
    if (gBuffer.distance >= loadSurface(pixel).w)
        return;

    uint mesh = gBuffer.chunk;
    Ray ray = getPrimaryRay(pixel);
    vec3 point = getRayPoint(ray, gBuffer.distance);
    FlowSample flow = sampleFlow(mesh, point.xy);
    vec3 normal =
        normalize(gBuffer.isSide ? getSideNormal(mesh, point) : vec3(-flow.groundSlope, 1.0));
    SurfacePoint surface =
        SurfacePoint(point, normal, kDryHeight, gBuffer.distance * frame.pixelAngle);
    float dampness = gBuffer.isSide ? 0.0 : smoothRamp(0.1, 0.7, flow.fractions.z);
    SurfaceMaterial material = getGroundMaterial(surface, gBuffer.isSide, dampness);

    float sun = getSunFraction(mesh, point, getDither(pixel, constants.sampleInfo.index));
    float haze = getHaze(gBuffer.distance);
    vec3 light = shadePoint(pixel, surface, material, -ray.direction, true, sun, haze);
    storeSurface(pixel, mix(light, getClearSkyColour(ray.direction), haze), gBuffer.distance);
}
