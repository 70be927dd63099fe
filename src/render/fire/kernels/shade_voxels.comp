// Traces each pixel's ray, and shades the surface that it hits.
#version 460
#include "render/fire/textures.glsl"

#define FRAME_BINDING 8
#define SAMPLE_INFO constants.sampleInfo
#include "render/fire/lighting.glsl"
#include "render/fire/materials.glsl"

#include "render/common/markers.glsl"

#include "render/common/compositing.glsl"
#include "render/common/still_water.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

const vec3 kBackdrop = HEX(0x2c3542);

float sampleSolidity(vec3 point) {
    bool isOutside =
        any(lessThan(point.xy, vec2(0.0))) || any(greaterThan(point.xy, vec2(fireSize())));
    return isOutside ? 0.0 : sampleCells(sourceTexture, point).a;
}

float sampleCoarseSolidity(vec3 point) {
    vec2 beyond = max(-point.xy, point.xy - vec2(fireSize()));
    return sampleAir(bodyTexture, point).b * smoothRamp(2.0, -1.0, max(beyond.x, beyond.y));
}

// Returns the normal of the surface with its voxels smoothed.
vec3 getSmoothNormal(vec3 point, vec3 face) {
    vec3 slope = vec3(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        vec3 offset = vec3(corner & 1, corner >> 1, (corner ^ corner >> 1) & 1) * 2.0 - 1.0;
        slope -= offset * sampleCells(sourceTexture, point + 0.7 * offset).a;
    }
    return normalize(slope + 0.21 * face);
}

// Returns the unoccluded fraction of the sky at `point`.
float getSkyVisibility(vec3 point, vec3 normal) {
    float near = sampleSolidity(point + 0.5 * normal);
    float centre = sampleCoarseSolidity(point + 1.8 * normal + 0.6 * kUp);
    float far = sampleCoarseSolidity(point + 2.0 * normal + 3.5 * kUp);
    return (1.0 - 0.8 * near) * (1.0 - 0.75 * centre) * (1.0 - 0.6 * far);
}

float getWaterDepth(vec3 point, vec3 direction) {
    vec3 bent = normalize(vec3(direction.xy * 0.6, -1.0));
    float depth = 0.0;
    float clear = 1.0;
    int step = 0;
    [[dont_unroll]] do {
        vec3 here = point + bent * (0.3 + 0.9 * float(step));
        clear *= 1.0 - sampleCells(sourceTexture, here).a;
        depth += clear * 0.9;
    } while (++step < 4);
    return depth;
}

vec3 shadeSurface(ivec2 pixel, vec3 point, vec3 face, SurfaceMaterial surfaceMaterial, float haze) {
    float softness = surfaceMaterial.softness;
    Daylight day = frame.daylight;
    vec3 normal = normalize(mix(face, getSmoothNormal(point, face), softness));
    float skyVisibility = getSkyVisibility(point, normal);

    Ray toSun = Ray(point + face * (0.01 + 0.25 * softness), sampleSunDirection(pixel));
    float throughSmoke = getSunTransmittance(toSun);
    float facing = saturate((dot(normal, day.toSun) + 0.15 * softness) / (1.0 + 0.15 * softness));
    float sun = isBlocked(toSun, facing > 0.0 ? kMaxDistance : 0.0) ? 0.0 : facing * throughSmoke;
    vec3 sunlit = surfaceMaterial.albedo * day.sunlight * sun * mix(skyVisibility, 1.0, 0.7);
    float sky = skyVisibility * mix(throughSmoke, 1.0, 0.7);
    storeReceiver(pixel, Receiver(surfaceMaterial.albedo, normal, sunlit, sky), haze);

    vec3 firelight = getSurfaceFirelight(point, face, normal) * mix(skyVisibility, 1.0, 0.35);
    return sunlit + surfaceMaterial.albedo * getSkylight(normal) * sky +
           getFirelightAlbedo(surfaceMaterial.albedo) * firelight + surfaceMaterial.glow;
}

// Ash may lie on the bottom of the grid.
vec3 getFloorColour(vec3 point) {
    ivec3 position = getFloorCell(point);
    if (!isVisible(position) || position.z > 0)
        return kBackdrop;
    float patchiness = hashToUnorm4(ivec3(point.xy * float(kVoxelsInCell), 0), 25u).x;
    uvec2 words = uvec2(fireTransportBefore(position), fireTransport(position));
    return blendAsh(kBackdrop, words, getAshLevel(words), patchiness);
}

void main() {
    ivec2 pixel;
    if (!findPixel(pixel))
        return;
    Ray ray = getPixelRay(pixel);
    MarkerHit marker = findMarker(pixel, ray);
    Hit hit = traceFromEye(ray, marker.distance);
    float distance = min(min(hit.distance, marker.distance), intersectFloor(ray));
    if (distance == kMaxDistance) {
        storeSurface(pixel, getSkyColour(ray.direction), kMaxDistance);
        return;
    }

    vec3 point = getRayPoint(ray, distance);
    vec3 face = kUp;
    SurfaceMaterial surfaceMaterial = SurfaceMaterial(getFloorColour(point), vec3(0.0), 0.0);
    Reflection reflection = Reflection(kUp, 0.0);
    if (distance == hit.distance) {
        SurfacePoint surface = getSurfacePoint(hit);
        face = vec3(hit.face);
        surfaceMaterial = getSurfaceMaterial(surface, ramp(0.6, 0.15, distance * frame.pixelAngle));
        if (surface.cellInfo.kind == kWater) {
            uint contamination =
                getMaterialContamination(surface.cellInfo.material, kSourceContaminationShift);
            reflection = reflectOffWater(point, face, ray.direction);
            vec3 colour =
                getWaterColour(getWaterDepth(point, ray.direction), float(contamination) / 7.0);
            surfaceMaterial = SurfaceMaterial(colour * (1.0 - reflection.fraction), vec3(0.0), 0.0);
        }
    } else if (distance == marker.distance) {
        face = marker.normal;
        surfaceMaterial.albedo = fromSrgb(unpackUnorm4x8(marker.colour).rgb);
    }

    float haze = getHaze(distance);
    vec3 light = shadeSurface(pixel, point, face, surfaceMaterial, haze);
    light +=
        canReflect() ? vec3(0.0) : getClearSkyColour(reflection.direction) * reflection.fraction;
    storeSurface(pixel, mix(light, getClearSkyColour(ray.direction), haze), distance);
    if (reflection.fraction > 0.0 && canReflect())
        requestReflection(pixel, reflection.direction, reflection.fraction * (1.0 - haze));
}
