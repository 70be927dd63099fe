// Sun transmittance and firelight from the grid's smoke and flames.
#ifndef WILDFIRE_RENDER_FIRE_LIGHTING_GLSL
#define WILDFIRE_RENDER_FIRE_LIGHTING_GLSL

#include "render/fire/barriers.glsl"

#include "render/common/frame_resources.glsl"

const vec3 kSurfaceFirelight = vec3(1.7, 0.53, 0.08);

// Smoke also shadows the backdrop, so sample where the sun ray enters the air volume.
float getSunTransmittance(Ray toSun) {
    vec2 inExtent = intersectBox(toSun, vec3(0.0), vec3(getAirExtent()));
    return inExtent.x < inExtent.y
               ? blendTicks(sampleAir(sunTexture, getRayPoint(toSun, inExtent.x)).rg)
               : 1.0;
}

float getFirelight(vec4 light) {
    float root = min(blendTicks(light.rg), 0.9);
    return kMaxGlow * root * root / (1.0 - root * root);
}

bool isClosedAt(ivec3 cell) {
    return isClosed(loadLinks(cell >> 1), cell);
}

// The open cell from which a surface is lit. Rounded edges lie within their own, closed, cells.
ivec3 findCellInFront(vec3 point, vec3 face) {
    ivec3 cell = findCell(point + 0.01 * face);
    if (!isClosedAt(cell))
        return cell;
    ivec3 next = findCell(point + 0.99 * face);
    if (isClosedAt(cell + ivec3(0, 0, 1)) && !isClosedAt(next))
        return next;
    // The volume's top layers are always open.
    while (isClosedAt(cell))
        ++cell.z;
    return cell;
}

// `face` is the direction of the surface itself, and `normal` the one that it is shaded by.
vec3 getSurfaceFirelight(vec3 point, vec3 face, vec3 normal) {
    // The light's direction is estimated from its gradient along the normal.
    float ahead = getFirelight(sampleAir(lightTexture, point + 1.5 * normal));
    if (ahead > 0.0) {
        Links links = loadLinks(findCellInFront(point, face) >> 1);
        ahead =
            min(ahead, getFirelight(sampleConnected(lightTexture, links, point + 1.5 * normal)));
    }
    float behind = getFirelight(sampleAir(lightTexture, point - 1.5 * normal));
    vec3 beyond = max(-point, point - vec3(fireSize().xy, getAirExtent().z));
    // The exponent compresses the range: near surfaces would saturate and far ones vanish.
    float fire = 0.9 * pow(ahead, 0.7) *
                 saturate(0.55 + 1.6 * (ahead - behind) / (ahead + behind + 1e-4)) *
                 exp(-0.25 * max(maxComponent(beyond), 0.0));
    return kSurfaceFirelight * frame.daylight.firelight * fire;
}

#endif
