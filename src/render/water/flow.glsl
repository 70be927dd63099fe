// The vertices of flowing water and its ground, which flow_mesh.cpp builds.
#ifndef WILDFIRE_RENDER_WATER_FLOW_GLSL
#define WILDFIRE_RENDER_WATER_FLOW_GLSL

#include "render/water/meshes.glsl"

layout(binding = kFirstWaterBinding + 3u) readonly buffer FlowVertices {
    FlowVertex flowVertices[];
};

ivec2 getLastFlowVertex(uint mesh) {
    return ivec2(meshes[mesh].vertexColumns, meshes[mesh].vertexRows) - 1;
}

vec2 getFlowSpacing(uint mesh) {
    return 2.0 * getHalfSize(mesh) / vec2(getLastFlowVertex(mesh));
}

// From the camera's x and y to vertex coordinates.
vec2 toFlowGrid(uint mesh, vec2 position) {
    return (position - meshes[mesh].centre.xy + getHalfSize(mesh)) / getFlowSpacing(mesh);
}

// Clamps `vertex` to the mesh.
uint getFlowVertexIndex(uint mesh, ivec2 vertex) {
    uvec2 inside = uvec2(clamp(vertex, ivec2(0), getLastFlowVertex(mesh)));
    return meshes[mesh].firstVertex + inside.y * meshes[mesh].vertexColumns + inside.x;
}

struct FlowSample {
    vec2 heights; // Of the ground and of the water.
    vec2 groundSlope;
    vec2 levelSlope;
    vec2 velocity;
    vec4 fractions; // As in FlowVertex.
};

// Filters the nine vertices around `position` with a quadratic B-spline.
FlowSample sampleFlow(uint mesh, vec2 position) {
    vec2 onGrid = toFlowGrid(mesh, position) + 0.5;
    mat3x2 weights = getSplineWeights(fract(onGrid));
    mat3x2 rates = getSplineRates(fract(onGrid));
    FlowSample sum = FlowSample(vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0), vec4(0.0));
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            FlowVertex vertex = flowVertices[getFlowVertexIndex(mesh, ivec2(floor(onGrid)) +
                                                                          ivec2(column, row) - 1)];
            float weight = weights[column].x * weights[row].y;
            vec2 rate = vec2(rates[column].x * weights[row].y, weights[column].x * rates[row].y);
            sum.heights += weight * vec2(vertex.ground, vertex.level);
            sum.groundSlope += rate * vertex.ground;
            sum.levelSlope += rate * vertex.level;
            sum.velocity += weight * unpackHalf2x16(vertex.velocity);
            sum.fractions += weight * unpackUnorm4x8(vertex.fractions);
        }
    }
    sum.groundSlope /= getFlowSpacing(mesh);
    sum.levelSlope /= getFlowSpacing(mesh);
    return sum;
}

#endif
