// Spatial queries for the 2D view, which lies in the plane z = 0.
#ifndef WILDFIRE_RENDER_WATER_PLANAR_GLSL
#define WILDFIRE_RENDER_WATER_PLANAR_GLSL

#include "render/water/props.glsl"
#include "render/water/waves.glsl"

vec2 getPlanarPosition(Ray ray) {
    return getRayPoint(ray, -ray.origin.z / ray.direction.z).xy;
}

// Returns the last mesh that contains `position`, or else the nearest whose waves might reach it.
uint findPlanarMesh(vec2 position) {
    uint found = kNoMesh;
    float nearest = kMaxDistance;
    for (uint mesh = 0u; mesh < constants.meshCount; ++mesh) {
        WaterBody body = waterBody(meshes[mesh].body);
        float outside = max(getOutlineDistance(mesh, vec3(position, 0.0)), 0.0);
        bool isOver = waterCovers(body, vec2(position.x, 0.0)) &&
                      position.y > restHeight(body.footprint, position.x, 0.0) - 0.01;
        if ((outside == 0.0 || isOver) && outside <= nearest) {
            found = mesh;
            nearest = outside;
        }
    }
    return found;
}

// Floaters are in front of solids. 0 if there is neither.
uint getFrontProp(PropsNear near) {
    return near.moving < 0.0 ? near.movingProp : (near.fixture < 0.0 ? near.fixtureProp : 0u);
}

#endif
