// The buffer of a LandMap. Define LAND_MAP_BINDING first.
#ifndef WILDFIRE_RENDER_WATER_LAND_MAP_GLSL
#define WILDFIRE_RENDER_WATER_LAND_MAP_GLSL

layout(binding = LAND_MAP_BINDING) readonly buffer LandMap {
    vec3 origin; // Of the grid, in the camera's space.
    float cellSize;
    vec2 size;       // In columns.
    float heights[]; // In the camera's space.
}
landMap;

// Whether land reaches a point, which is in cells from the grid's origin.
bool isInLand(vec3 point) {
    if (any(lessThan(point.xy, vec2(0.0))) || any(greaterThanEqual(point.xy, landMap.size)))
        return false;
    float height = landMap.heights[int(point.x) + int(point.y) * int(landMap.size.x)];
    return height >= landMap.origin.z + point.z * landMap.cellSize;
}

#endif
