// Traces each pixel's ray against props, markers and ground, and shades the hit.
#version 460
#include "render/water/solid_lighting.glsl"
#include "render/water/trees.glsl"

#include "render/common/markers.glsl"

layout(local_size_x = kGroupSide, local_size_y = kGroupSide) in;

// Water casts no shadow, so the floor takes none, and darkens towards a cutaway instead.
vec3 getFloorColour(NearestMesh water) {
    return HEX(0x55606e) * (1.0 - 0.75 * exp(-0.7 * max(water.distance, 0.0) / constants.shelf));
}

float intersectFloor(Ray ray) {
    float distance = (constants.ground - ray.origin.z) * invertDirection(ray.direction).z;
    bool isHit = constants.surroundings == kCutaway && ray.direction.z < 0.0 && distance > 0.0;
    return isHit ? min(distance, kMaxDistance) : kMaxDistance;
}

void main() {
    ivec2 pixel;
    if (!findPixel(pixel))
        return;
    Ray ray = getPixelRay(pixel);
    bool hasEarlierPass = constants.hasEarlierPass != 0u;
    float earlier = hasEarlierPass ? loadSurface(pixel).w : kMaxDistance;
    MarkerHit marker = findMarker(pixel, ray);
    PropHit hit = traceProps(ray, earlier, true);
    float distance = min(hit.distance, marker.distance);
    bool isLandscape = constants.surroundings == kLandscape;
    TreeHit tree = TreeHit(kMaxDistance, kUp, vec3(0.0));
    if (isLandscape) {
        LandHit land = intersectLand(ray, distance);
        tree = intersectTrees(ray, land.toTrees, min(distance, land.distance));
        distance = min(distance, min(land.distance, tree.distance));
    }
    distance = min(distance, intersectFloor(ray));
    if (distance >= earlier) {
        if (!hasEarlierPass)
            storeSurface(pixel, getSkyColour(ray.direction), kMaxDistance);
        return;
    }

    vec3 point = getRayPoint(ray, distance);
    float travelled = distance + length(ray.origin - frame.eye);
    NearestMesh water = findNearestMesh(point);
    bool isByWater = isLandscape || water.distance < 0.0;
    SurfacePoint surface = SurfacePoint(point, kUp, water.height, travelled * frame.pixelAngle);
    SurfaceMaterial material = SurfaceMaterial(getFloorColour(water), vec3(0.0), 0.0);
    bool isEarth = false;
    if (distance == hit.distance) {
        Prop prop = loadProp(hit.prop);
        surface.normal = normalize(hit.normal * prop.toLocal);
        material = getPropMaterial(prop, surface);
        isEarth = (prop.finish & ~kFixedProp) == kEarthFinish;
    } else if (distance == marker.distance) {
        surface.normal = marker.normal;
        material.albedo = fromSrgb(unpackUnorm4x8(marker.colour).rgb);
    } else if (distance == tree.distance) {
        surface.normal = tree.normal;
        material = getFirMaterial(surface, tree.colour);
    } else if (isLandscape) {
        surface.normal = getLandNormal(point.xy);
        isEarth = true;
    }
    if (isEarth) {
        SurfacePoint rounded = surface;
        rounded.normal = normalize(surface.normal + material.bump);
        material = getEarthMaterial(rounded);
        material.bump += rounded.normal - surface.normal;
        material.albedo *=
            isLandscape && distance != hit.distance ? getTreeShade(point) : vec3(1.0);
    }

    surface.height = isByWater ? surface.height : kMaxDistance;
    float haze = getHaze(travelled);
    bool takesShadows = isLandscape || point.z > constants.ground + surface.footprint;
    vec3 light = shadePoint(pixel, surface, material, -ray.direction, takesShadows, 1.0, haze);
    storeSurface(pixel, mix(light, getClearSkyColour(ray.direction), haze), distance);
}
