// Indexing and sampling of the air grid. In cell space, cell centres have integer coordinates.
#ifndef WILDFIRE_FOREST_AIR_GLSL
#define WILDFIRE_FOREST_AIR_GLSL

const float kWindHeight = 10.0; // Metres above the ground at which the wind is given.
const float kWindShear = 0.2;   // The exponent of its profile.

ivec3 getAirGrid() {
    return ivec3(params.cellsX, params.cellsY, params.cellsZ);
}

vec3 getAirOrigin() {
    return vec3(params.originX, params.originY, params.originZ);
}

vec3 toCellSpace(vec3 position) {
    return (position - getAirOrigin()) / params.cellSize - 0.5;
}

uint cellIndex(ivec3 cell) {
    return flattenIndex(getAirGrid(), cell);
}

uint findNearestCell(vec3 position) {
    return cellIndex(ivec3(floor(toCellSpace(position) + 0.5)));
}

uint cornerIndex(ivec3 corner) {
    return flattenIndex(getAirGrid() + 1, corner);
}

// The eight samples of a trilinear interpolation.
struct Stencil {
    uint first;
    uvec3 strides;
    vec3 weight; // Of the higher sample, along each axis.
};

// `position` is clamped to [0, last].
Stencil makeStencil(ivec3 size, ivec3 last, vec3 position) {
    position = clamp(position, vec3(0.0), vec3(last));
    ivec3 low = min(ivec3(position), last - 1);
    uvec3 strides = uvec3(1, size.x, size.x * size.y);
    return Stencil(uint(low.x) + uint(low.y) * strides.y + uint(low.z) * strides.z, strides,
                   position - vec3(low));
}

Stencil makeCellStencil(vec3 position) {
    return makeStencil(getAirGrid(), getAirGrid() - 1, position);
}

vec4 interpolateRow(usamplerBuffer texels, uint first, Stencil stencil) {
    return mix(fetch(texels, first), fetch(texels, first + 1u), stencil.weight.x);
}

vec4 interpolateLayer(usamplerBuffer texels, uint first, Stencil stencil) {
    return mix(interpolateRow(texels, first, stencil),
               interpolateRow(texels, first + stencil.strides.y, stencil), stencil.weight.y);
}

vec4 interpolate(usamplerBuffer texels, uint start, Stencil stencil) {
    uint first = start + stencil.first;
    return mix(interpolateLayer(texels, first, stencil),
               interpolateLayer(texels, first + stencil.strides.z, stencil), stencil.weight.z);
}

// 0 within the samples, rising to 1 one cell outside them, where the air is ambient. It stays 0
// below them, where the ground is.
float getAmbientWeight(ivec3 last, vec3 position) {
    vec3 overshoot = max(position - vec3(last), vec3(-position.x, 0.0, -position.z));
    return clamp(max(overshoot.x, max(overshoot.y, overshoot.z)), 0.0, 1.0);
}

// The ground height in the column of `cell`, in cells above the grid's base.
float getGroundHeight(ivec3 cell) {
    ivec3 columns = ivec3(params.cellsX, 1, params.cellsZ);
    return fetch(pressureTexels, 2u * flattenIndex(columns, cell) + 1u).x;
}

// The fraction of each of a cell's low faces that is above the ground. `corner` may be one past the
// last cell.
vec3 getOpenFaces(ivec3 corner) {
    float groundHeight = getGroundHeight(corner);
    float towardsX = max(groundHeight, getGroundHeight(corner - kAxisX));
    float towardsZ = max(groundHeight, getGroundHeight(corner - kAxisZ));
    float y = float(corner.y);
    return clamp(vec3(y + 1.0 - towardsX, 2.0 * (y - groundHeight), y + 1.0 - towardsZ), 0.0, 1.0);
}

// The speeds through a cell's three low faces and its three high ones.
struct FaceSpeeds {
    vec3 low;
    vec3 high;
};

FaceSpeeds getFaceSpeeds(ivec3 cell) {
    vec3 low = fetch(velocityTexels, cornerIndex(cell)).xyz;
    vec3 high = vec3(fetch(velocityTexels, cornerIndex(cell + kAxisX)).x,
                     fetch(velocityTexels, cornerIndex(cell + kAxisY)).y,
                     fetch(velocityTexels, cornerIndex(cell + kAxisZ)).z);
    return FaceSpeeds(low, high);
}

vec3 getCellVelocity(ivec3 cell) {
    FaceSpeeds faces = getFaceSpeeds(cell);
    return 0.5 * (faces.low + faces.high);
}

// 1 for each of the faces at `corner` that carries flow, and 0 for one that is buried or outside
// the grid.
vec3 getFaceMask(ivec3 corner) {
    bvec3 isInside = lessThan(corner, getAirGrid());
    bvec3 exists =
        bvec3(isInside.y && isInside.z, isInside.x && isInside.z, isInside.x && isInside.y);
    return vec3(exists) * vec3(greaterThan(getOpenFaces(corner), vec3(0.0)));
}

// The conditions that fuel in a cell is exposed to.
struct Exposure {
    float temperature; // Of the gas in contact with the fuel.
    float radiation;   // W/m2, summed over all directions.
    float speed;
};

Exposure unpackExposure(vec4 texel) {
    return Exposure(params.ambientTemperature + texel.x, texel.y, texel.z);
}

#endif
