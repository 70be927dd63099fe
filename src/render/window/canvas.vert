// The vertex shader for a DrawList.
#version 460

struct Vertex {
    float x;
    float y;
    float u;
    float v;
    uint tint;
};

layout(push_constant) uniform Constants {
    vec2 windowSize;
};
layout(binding = 0) readonly buffer Vertices {
    Vertex vertices[];
};
layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 tint;

void main() {
    Vertex vertex = vertices[gl_VertexIndex];
    uv = vec2(vertex.u, vertex.v);
    tint = unpackUnorm4x8(vertex.tint);
    gl_Position = vec4(2.0 * vec2(vertex.x, vertex.y) / windowSize - 1.0, 0.0, 1.0);
}
