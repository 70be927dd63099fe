// Positions flowing water or its ground. An instance is the strip between two rows of vertices, and
// an extra ring of vertices forms the sides.
#version 460
#include "render/common/raster.glsl"
#include "render/water/flow.glsl"

layout(binding = 0) readonly buffer FrameBuffer {
    Frame frame;
};

layout(location = 0) out vec3 fromEye;
layout(location = 1) out float coverage;
layout(location = 2) out float downSide;

void main() {
    const float kSideInset = 0.01; // In spacings, so that the water's side is inside the ground's.
    uint mesh = constants.item;
    bool isGround = constants.drawsGround != 0u;
    ivec2 vertex = ivec2(gl_VertexIndex / 2, gl_InstanceIndex + gl_VertexIndex % 2) - 1;
    ivec2 last = getLastFlowVertex(mesh);
    bool isLow = vertex != clamp(vertex, ivec2(0), last);
    float inset = isGround ? 0.0 : kSideInset;
    vec2 onGrid = clamp(vec2(vertex), vec2(inset), vec2(last) - inset);

    FlowVertex data = flowVertices[getFlowVertexIndex(mesh, vertex)];
    float top = isGround ? data.ground : data.level;
    float bottom = isGround ? meshes[mesh].centre.z : data.ground;
    vec3 point = vec3(meshes[mesh].centre.xy - getHalfSize(mesh) + onGrid * getFlowSpacing(mesh),
                      isLow ? bottom : top);
    fromEye = point - frame.eye;
    coverage = isGround ? 1.0 : unpackUnorm4x8(data.fractions).x;
    downSide = float(isLow);
    gl_Position = toClipSpace(point, frame, constants.sampleInfo);
}
