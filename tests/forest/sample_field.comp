#version 460
// Samples a field at the centre of each texel, as a host's renderer would.
layout(binding = 0) writeonly buffer Samples {
    vec4 samples[];
};
layout(binding = 32) uniform sampler3D field;

void main() {
    uvec3 texel = gl_WorkGroupID;
    uvec3 size = gl_NumWorkGroups;
    samples[texel.x + size.x * (texel.y + size.y * texel.z)] =
        textureLod(field, (vec3(texel) + 0.5) / vec3(size), 0.0);
}
