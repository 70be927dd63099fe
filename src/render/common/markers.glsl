// Intersects the host's markers. Each screen bin has a list of the markers that may cover it.
#ifndef WILDFIRE_RENDER_MARKERS_GLSL
#define WILDFIRE_RENDER_MARKERS_GLSL

#include "render/common/frame_resources.glsl"

struct MarkerHit {
    float distance;
    vec3 normal;
    uint colour;
};

// Returns the distance to a sphere at the origin, or kMaxDistance for a miss.
float intersectSphere(Ray ray, float radius) {
    float speed = dot(ray.direction, ray.direction);
    float nearest = -dot(ray.origin, ray.direction) / max(speed, 1e-12);
    vec3 closest = getRayPoint(ray, nearest);
    float inside = radius * radius - dot(closest, closest);
    return inside > 0.0 && speed > 1e-12 ? nearest - sqrt(inside / speed) : kMaxDistance;
}

MarkerHit intersectCapsule(Ray ray, MarkerInstance body) {
    float radius = minComponent(body.halfSize);
    float reach = body.halfSize.z - radius;
    const vec3 kFlat = vec3(1.0, 1.0, 0.0);
    float side = intersectSphere(Ray(ray.origin * kFlat, ray.direction * kFlat), radius);
    float top = intersectSphere(Ray(ray.origin - reach * kUp, ray.direction), radius);
    float bottom = intersectSphere(Ray(ray.origin + reach * kUp, ray.direction), radius);
    float distance =
        min(abs(getRayPoint(ray, side).z) <= reach ? side : kMaxDistance, min(top, bottom));
    vec3 point = getRayPoint(ray, distance);
    vec3 normal = (point - kUp * clamp(point.z, -reach, reach)) / radius;
    return MarkerHit(distance, normal, body.colour);
}

MarkerHit intersectCuboid(Ray ray, MarkerInstance body) {
    vec2 span = intersectBox(ray, -body.halfSize, body.halfSize);
    vec3 point = getRayPoint(ray, span.x) / body.halfSize;
    vec3 normal = sign(point) * step(maxComponent(abs(point)), abs(point));
    return MarkerHit(span.x < span.y ? span.x : kMaxDistance, normal, body.colour);
}

// The hit's distance is kMaxDistance if no marker covers `pixel`.
MarkerHit findMarker(ivec2 pixel, Ray ray) {
    MarkerHit nearest = MarkerHit(kMaxDistance, kUp, 0u);
    if (frame.markerCount == 0u || isReflected())
        return nearest;
    uint binsInRow = (uint(frame.resolution.x) + kMarkerBinSide - 1u) / kMarkerBinSide;
    uint bin = uint(pixel.y) / kMarkerBinSide * binsInRow + uint(pixel.x) / kMarkerBinSide;
    uint end = markerBins[bin + 1u];
    for (uint slot = markerBins[bin]; slot < end; ++slot) {
        MarkerInstance body = markers[markerBins[slot]];
        Ray local = Ray(ray.origin - body.centre, ray.direction);
        MarkerHit hit =
            body.isCapsule != 0u ? intersectCapsule(local, body) : intersectCuboid(local, body);
        if (hit.distance > 0.0 && hit.distance < nearest.distance)
            nearest = hit;
    }
    return nearest;
}

#endif
