// Stackless traversal of the props' bounding volume hierarchy, which prop_tree.cpp builds.
#ifndef WILDFIRE_RENDER_WATER_PROPS_GLSL
#define WILDFIRE_RENDER_WATER_PROPS_GLSL

#include "render/water/meshes.glsl"

layout(binding = 59) uniform usamplerBuffer propTexels;

const uint kMaxPropVisits = 2000u; // Per ray; lavapipe silently ends longer loops.

// Its shape is centred, and a cylinder stands along y.
struct Prop {
    mat3 toLocal;
    vec3 centre;
    uint shape;
    vec3 halfSize;
    uint finish;
    uint colour;
    uint firstPlane;
    uint planeCount;
    vec3 cavityScale; // As in props.hpp.
    float flooded;
};

struct PropHit {
    float distance;
    vec3 normal; // In the prop's own axes.
    uint prop;   // Its first texel.
};

struct PropNode {
    vec3 minCorner;
    uint next; // The node after all of this one's descendants.
    vec3 maxCorner;
    uint prop; // 0 unless it is a leaf.
};

vec4 loadPropFloats(uint texel) {
    return uintBitsToFloat(texelFetch(propTexels, int(texel)));
}

PropNode loadNode(uint texel) {
    uvec4 minCorner = texelFetch(propTexels, int(texel));
    uvec4 maxCorner = texelFetch(propTexels, int(texel) + 1);
    return PropNode(uintBitsToFloat(minCorner.xyz), minCorner.w, uintBitsToFloat(maxCorner.xyz),
                    maxCorner.w);
}

Prop loadProp(uint texel) {
    uvec4 x = texelFetch(propTexels, int(texel));
    uvec4 y = texelFetch(propTexels, int(texel) + 1);
    uvec4 z = texelFetch(propTexels, int(texel) + 2);
    uvec4 centre = texelFetch(propTexels, int(texel) + 3);
    uvec4 halfSize = texelFetch(propTexels, int(texel) + 4);
    mat3 axes = mat3(uintBitsToFloat(x.xyz), uintBitsToFloat(y.xyz), uintBitsToFloat(z.xyz));
    vec4 cavity = constants.hasOpenHulls != 0u ? loadPropFloats(texel + 5u) : vec4(0.0);
    return Prop(transpose(axes), uintBitsToFloat(centre.xyz), centre.w,
                uintBitsToFloat(halfSize.xyz), halfSize.w, x.w, y.w, z.w, cavity.xyz, cavity.w);
}

vec3 toPropSpace(Prop prop, vec3 point) {
    return prop.toLocal * (point - prop.centre);
}

// Maps a point in the cavity of an open hull to the same point of the whole shape.
vec3 fromCavity(Prop prop, vec3 point) {
    vec3 top = vec3(0.0, prop.halfSize.y, 0.0);
    return (point - top) / prop.cavityScale + top;
}

// A cavity has no deck: the faces that are within 45 degrees of facing +y, as in the solver.
bool isDeck(vec3 normal) {
    return normal.y > length(normal.xz);
}

// Returns the entry and exit distances for the unit sphere. The ray misses unless entry < exit.
vec2 intersectUnitSphere(vec3 origin, vec3 direction) {
    float speed = max(dot(direction, direction), 1e-12);
    float nearest = -dot(origin, direction) / speed;
    vec3 closest = origin + direction * nearest;
    float inside = 1.0 - dot(closest, closest);
    return inside > 0.0 ? nearest + vec2(-1.0, 1.0) * sqrt(inside / speed)
                        : vec2(kMaxDistance, -kMaxDistance);
}

// Returns the entry and exit distances of a ray in the prop's own axes, and the normal at the
// entry. Every shape is its box, cut down by a ball, a tube or planes.
vec2 intersectShape(Prop prop, Ray ray, bool hasDeck, out vec3 normal) {
    vec3 inverse = invertDirection(ray.direction);
    vec3 toMin = (-prop.halfSize - ray.origin) * inverse;
    vec3 toMax = (prop.halfSize * vec3(1.0, hasDeck ? 1.0 : 2.0, 1.0) - ray.origin) * inverse;
    vec3 entries = min(toMin, toMax);
    vec2 span = vec2(maxComponent(entries), minComponent(max(toMin, toMax)));
    normal = -sign(inverse) * step(span.x, entries);

    if (prop.shape == kBallProp || prop.shape == kCylinderProp) {
        vec3 scale = vec3(1.0, prop.shape == kBallProp, 1.0) / prop.halfSize;
        vec2 curved = intersectUnitSphere(ray.origin * scale, ray.direction * scale);
        normal = curved.x >= span.x ? getRayPoint(ray, curved.x) * scale * scale : normal;
        span = vec2(max(span.x, curved.x), min(span.y, curved.y));
    }
    for (uint index = 0u; index < prop.planeCount; ++index) {
        vec4 plane = loadPropFloats(prop.firstPlane + index);
        if (!hasDeck && isDeck(plane.xyz))
            continue;
        float approach = dot(plane.xyz, ray.direction);
        float crossing = (plane.w - dot(plane.xyz, ray.origin)) / (approach + 1e-20);
        normal = approach < 0.0 && crossing >= span.x ? plane.xyz : normal;
        span = approach < 0.0 ? vec2(max(span.x, crossing), span.y)
                              : vec2(span.x, min(span.y, crossing));
    }
    return span;
}

PropHit intersectProp(Ray worldRay, uint texel) {
    Prop prop = loadProp(texel);
    Ray ray = Ray(toPropSpace(prop, worldRay.origin), prop.toLocal * worldRay.direction);
    vec3 normal;
    vec2 span = intersectShape(prop, ray, true, normal);
    if (prop.cavityScale.y > 0.0 && span.x < span.y) {
        // The reversed ray enters the cavity where the ray leaves it, and meets its wall.
        Ray reversed = Ray(fromCavity(prop, ray.origin), -ray.direction / prop.cavityScale);
        vec3 outward;
        vec2 cavity = -intersectShape(prop, reversed, false, outward).yx;
        float start = max(span.x, 0.0);
        if (cavity.x < start && start < cavity.y) {
            span.x = cavity.y;
            normal = -outward / prop.cavityScale;
        }
    }
    return PropHit(span.x > 0.0 && span.x < span.y ? span.x : kMaxDistance, normal, texel);
}

// The distance is kMaxDistance if no hit is nearer than `limit`. Shadow rays accept any hit.
PropHit traceProps(Ray ray, float limit, bool findsNearest) {
    PropHit nearest = PropHit(limit, kUp, 0u);
    uint texel = 0u;
    uint visits = 0u;
    while (texel < constants.propNodesEnd && visits < kMaxPropVisits) {
        uint leaf = 0u;
        for (; leaf == 0u && texel < constants.propNodesEnd; ++visits) {
            PropNode node = loadNode(texel);
            vec2 span = intersectBox(ray, node.minCorner, node.maxCorner);
            bool isHit = span.x <= min(span.y, nearest.distance);
            leaf = isHit ? node.prop : 0u;
            texel = isHit ? texel + kPropNodeTexels : node.next;
        }
        if (leaf == 0u)
            break;
        PropHit hit = intersectProp(ray, leaf);
        if (hit.distance < nearest.distance) {
            nearest = hit;
            texel = findsNearest ? texel : constants.propNodesEnd;
        }
    }
    nearest.distance = nearest.prop == 0u ? kMaxDistance : nearest.distance;
    return nearest;
}

bool isShadedByProps(vec3 point, vec3 toSun) {
    return traceProps(Ray(point, toSun), kMaxDistance, false).prop != 0u;
}

// Returns an approximate signed distance, negative inside. `point` is in the prop's local space.
float getShapeDistance(Prop prop, vec3 point, bool hasDeck) {
    vec3 beyond =
        vec3(abs(point.x), hasDeck ? abs(point.y) : -point.y, abs(point.z)) - prop.halfSize;
    if (prop.shape == kBallProp || prop.shape == kCylinderProp) {
        vec3 scale = vec3(1.0, prop.shape == kBallProp, 1.0) / prop.halfSize;
        float scaled = length(point * scale) + 1e-6;
        float curved = (scaled - 1.0) * scaled / (length(point * scale * scale) + 1e-6);
        beyond = vec3(curved, prop.shape == kBallProp ? -kMaxDistance : beyond.y, -kMaxDistance);
    }
    float distance = length(max(beyond, 0.0)) + min(maxComponent(beyond), 0.0);
    for (uint index = 0u; index < prop.planeCount; ++index) {
        vec4 plane = loadPropFloats(prop.firstPlane + index);
        if (hasDeck || !isDeck(plane.xyz))
            distance = max(distance, dot(plane.xyz, point) - plane.w);
    }
    return distance;
}

// The same for an open hull's cavity, or kMaxDistance if the prop has none.
float getCavityDistance(Prop prop, vec3 point) {
    return prop.cavityScale.y > 0.0 ? getShapeDistance(prop, fromCavity(prop, point), false)
                                    : kMaxDistance;
}

float getPropDistance(Prop prop, vec3 point) {
    return max(getShapeDistance(prop, point, true), -getCavityDistance(prop, point));
}

// Whether a point is in the part of an open hull that holds air. The water aboard is drawn at the
// level outside, once it has nearly risen to that.
bool isInDryCavity(Prop prop, vec3 point) {
    const float kNearlyLevel = 0.75;
    float height = 0.5 + 0.5 * fromCavity(prop, point).y / prop.halfSize.y;
    return getCavityDistance(prop, point) < 0.0 && getShapeDistance(prop, point, true) < 0.0 &&
           prop.flooded <= kNearlyLevel * height;
}

struct PropsNear {
    float moving; // The distance to the nearest of each kind, or kMaxDistance.
    float fixture;
    uint movingProp;
    uint fixtureProp;
    bool isInDryHull;
};

// Considers only the props whose bounds are within `reach` of `point`.
PropsNear findPropsNear(vec3 point, vec3 reach) {
    PropsNear near = PropsNear(kMaxDistance, kMaxDistance, 0u, 0u, false);
    uint texel = 0u;
    uint visits = 0u;
    while (texel < constants.propNodesEnd && visits < kMaxPropVisits) {
        uint leaf = 0u;
        for (; leaf == 0u && texel < constants.propNodesEnd; ++visits) {
            PropNode node = loadNode(texel);
            bool isHit =
                maxComponent(max(node.minCorner - point, point - node.maxCorner) - reach) <= 0.0;
            leaf = isHit ? node.prop : 0u;
            texel = isHit ? texel + kPropNodeTexels : node.next;
        }
        if (leaf == 0u)
            break;
        Prop prop = loadProp(leaf);
        vec3 local = toPropSpace(prop, point);
        float distance = getPropDistance(prop, local);
        bool isFixture = (prop.finish & kFixedProp) != 0u;
        if (isFixture && distance < near.fixture) {
            near.fixture = distance;
            near.fixtureProp = leaf;
        }
        if (!isFixture && distance < near.moving) {
            near.moving = distance;
            near.movingProp = leaf;
        }
        near.isInDryHull =
            near.isInDryHull || (prop.cavityScale.y > 0.0 && isInDryCavity(prop, local));
    }
    return near;
}

// Whether an open hull keeps the water away from a point of its surface.
bool isInDryHull(vec3 point) {
    return constants.hasOpenHulls != 0u && findPropsNear(point, vec3(0.0)).isInDryHull;
}

#endif
