// The fragment shader for a DrawList.
#version 460

layout(binding = 32) uniform sampler2D source; // gpu::kFirstSampledBinding
layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 tint;
layout(location = 0) out vec4 colour;

void main() {
    colour = tint * textureLod(source, uv, 0.0);
}
